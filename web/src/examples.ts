import classic from "../../examples/classic.txt";
import contest from "../../examples/contest-size.txt";
import courtyard from "../../examples/courtyard.txt";
import crowded from "../../examples/crowded.txt";
import coming from "../../examples/food-keeps-coming.txt";
import apples from "../../examples/four-apples.txt";
import longWay from "../../examples/long-way-round.txt";
import oneLine from "../../examples/one-line.txt";
import pocket from "../../examples/pocket.txt";
import sealed from "../../examples/sealed.txt";
import thousand from "../../examples/thousand.txt";
import trap from "../../examples/trap.txt";

export const FIRST_EXAMPLE = longWay;

export const EXAMPLES: readonly (readonly [name: string, text: string])[] = [
  ["The long way round", longWay],
  ["A contest board: 20 x 20, 8 segments", contest],
  ["Killing time in a pocket", pocket],
  ["Sealed in", sealed],
  ["The nearest meal is a trap", trap],
  ["Four apples, then the exit", apples],
  ["Each meal brings the next food", coming],
  ["One line through every cell", oneLine],
  ["Classic snake, for the player", classic],
  ["Among walls, for the player", courtyard],
  ["1,000 segments", thousand],
  ["A crowded board (a long search)", crowded],
];
