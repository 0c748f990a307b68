// A state in words.

import { hasDraftPose, hasDraftQueue } from "./draft";
import { LINES_FROM } from "./draw";
import { lensFor, movesOf, routeOf, type Scene } from "./scene";
import type { Match, State, Tool } from "./store";
import { type Advice, count, mealsOf, poseLength, type Puzzle, type Result, same, sizeOf, type Texts } from "./types";
import type { Lens } from "./view";

const KEYS = " On the keyboard, arrows move, Space clicks and Shift+arrows drag.";
const HINTS: Record<Tool, string> = {
  walls: "Drag to paint or rub out walls. Drag the snake's head, tail or middle, a goal or food, to move it.",
  snake: "Drag an end to lengthen or shorten the snake, or draw a new one from its tail.",
  goals: "Click to add or remove a goal, and drag to move one.",
  food: "Click to add food, to give it this rank, or to remove it. All must be eaten, lower ranks first.",
  queue: "Click the cells in the order that food comes to them: each meal brings the next. Click a number to remove it.",
  pose: "Draw, from the tail, how the snake must lie at the end. It takes the place of the goals.",
  steer: "Steer with the arrow keys or the buttons. Backspace takes a move back.",
  watch: "The player plays classic snake from this position. Press an arrow to take over, and Play to hand back. Streets shows the one-way moves that keep it alive.",
};
const PROMISES = {
  wins: "The player promises to fill the board.",
  survives: "The player promises to survive.",
  neither: "The player promises nothing here.",
};
const ENDINGS = {
  won: "The board is full.",
  stalled: "The snake lives, but has no safe way to the food.",
  died: "The snake is stuck.",
};

export const isEditing = (tool: Tool): boolean => tool !== "steer" && tool !== "watch";

/** What Clear takes away. */
export const layerOf = (tool: Tool): "walls" | "food" | "queue" | "pose" => (tool === "food" || tool === "queue" || tool === "pose" ? tool : "walls");

export function hintOf(tool: Tool): string {
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return HINTS[tool] + (!isEditing(tool) ? "" : isTouch ? " Hold a moment before you drag; a swipe scrolls." : KEYS);
}

function matchInWords({ moves, ending, note, promise }: Match): string {
  const standing = ending ? ENDINGS[ending] : (note ?? (promise ? PROMISES[promise] : ""));
  return ending ? `${standing} That took ${count(moves, "move")}.` : standing || "Press Play to watch the player.";
}

const sentence = (words: string): string => `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

function adviceInWords({ move, route, arrives }: Advice, result: Result, { rivals }: Puzzle): string {
  const advice = `${rivals?.length ? "Among the rivals" : "In this game"}, play ${move}`;
  const isOther = result.route && result.route.charAt(0) !== route.charAt(0);
  if (!isOther) return `${advice}. ${sentence(result.summary)}`;
  return `${advice}${arrives ? ` (${count(route.length, "move")})` : ""}. Shortest: ${result.summary}.`;
}

export function answerOf({ work: { puzzle }, answer: { result, advice, bounds, failure, remark }, match }: State): string {
  if (match) return matchInWords(match);
  if (hasDraftQueue(puzzle)) return "The queue needs a food to start from. Place one with the Food tool.";
  if (hasDraftPose(puzzle)) return `The pose has ${count(puzzle.pose?.length ?? 0, "segment")}, and needs ${poseLength(puzzle)}. Drag its head.`;
  if (result && advice) return adviceInWords(advice, result, puzzle);
  if (result) return `${sentence(result.summary)} ${remark ?? ""}`.trim();
  if (failure) return `The search failed: ${failure}.`;
  if (!bounds) return "Searching…";
  const range = bounds.upper === null ? `at least ${count(bounds.lower, "move")}` : `between ${bounds.lower} and ${count(bounds.upper, "move")}`;
  return `Searching… ${range}, after ${count(bounds.nodes, "position")}`;
}

export function clockOf({ answer, at }: State): string {
  const [meal, all] = [routeOf(answer).length, movesOf(answer).length];
  return at > meal ? `escape ${at - meal} / ${all - meal}` : `${at} / ${meal}${at === meal && all > meal ? ", then the escape" : ""}`;
}

/** Growth that the board has no room for never ends, as in Battlesnake's constrictor games. */
function lengthOf({ puzzle, position: { snake, length } }: Scene): string {
  const [rows, cols] = sizeOf(puzzle);
  return length > rows * cols ? `${snake.length.toLocaleString("en")}, always growing` : length.toLocaleString("en");
}

function streetsInWords({ streets }: Scene, lens: Lens): string | undefined {
  if (!streets) return undefined;
  if (!streets.some(Boolean)) return "no streets on this map";
  return lens.cell < LINES_FROM ? "zoom in for the streets" : undefined;
}

export function factsOf(state: State, scene: Scene): string {
  const { match } = state;
  const { puzzle, position } = scene;
  const facts = [
    `Length ${lengthOf(scene)}`,
    position.health !== null && `health ${position.health}`,
    puzzle.food && `${mealsOf(position)} of ${mealsOf(puzzle)} food left`,
    puzzle.rivals?.length && count(puzzle.rivals.length, "rival"),
    match && count(match.moves, "move"),
    streetsInWords(scene, lensFor(state)),
  ];
  return facts.filter(Boolean).join(", ");
}

export const labelOf = (scene: Scene): string => `Board of ${sizeOf(scene.puzzle).join(" by ")} with a snake of length ${lengthOf(scene)}`;

export const nameOf = ({ names: [first, ...others] }: Texts): string =>
  `The cases of ${first || "the pasted text"}${others.length > 0 ? ` and ${count(others.length, "more file")}` : ""}`;

/** How the user's attempt stands against the optimum. */
export function scoreOf({ attempt: { moves, note }, answer: { result } }: State, { puzzle, position }: Scene): string {
  if (hasDraftQueue(puzzle)) return "Give the queue a food first, or clear it.";
  if (hasDraftPose(puzzle)) return "Finish the pose first, with the Pose tool, or clear it.";
  const made = count(moves.length, "move");
  if (!position.done) return `${made}. ${note ?? (position.stuck ? "The snake is stuck." : "")}`;
  if (puzzle.safe && note !== "") return `You got there in ${made}${note ?? "…"}`;
  if (result?.status !== "shortest") return `You made it in ${made}.`;
  return `You made it in ${made}: ${moves.length === result.moves ? "the optimum!" : `the optimum is ${result.moves}.`}`;
}

export function cursorOf({ cursor, work: { puzzle } }: State): string {
  if (!cursor) return "";
  const things = [
    ["the head", puzzle.snake.slice(0, 1)],
    ["the body", puzzle.snake],
    ["a goal", puzzle.goals],
    ["food", puzzle.food],
    ["food to come", puzzle.queue],
    ["the pose", puzzle.pose],
  ] as const;
  const what = things.find(([, cells]) => cells?.some((cell) => same(cell, cursor)))?.[0];
  return `Row ${cursor[0]}, column ${cursor[1]}: ${what ?? (puzzle.map[cursor[0]]?.[cursor[1]] === "#" ? "a wall" : "open")}`;
}
