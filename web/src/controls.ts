// The tools, the rules, and undo.

import { button, input, isOn, part, select } from "./dom";
import { resize, withoutWalls, withQueue } from "./edits";
import { EXAMPLES } from "./examples";
import { parse } from "./library";
import { asOneLine, isOneLine, underFood } from "./line";
import { lensFor, sceneOf } from "./scene";
import type { Steering } from "./steering";
import { REWOUND, type Store, type Tool, undoesMoves } from "./store";
import { count, openCellsOf, type Puzzle, sizeOf } from "./types";
import { isTyping, onNumber } from "./typing";
import { showing } from "./view";
import { isEditing, layerOf } from "./words";

/** The library's limit. It is checked here too, since to list the cells of a huge board would take seconds. */
const MOST_FOOD = 100_000;

function wireRules(store: Store): void {
  const change = (fields: Partial<Puzzle>): boolean => {
    const refusal = store.edit({ ...store.puzzle, ...fields });
    if (refusal) store.say(`Not changed: ${refusal}.`);
    return !refusal;
  };
  input("blocks").onchange = () => change({ tail: input("blocks").checked ? "blocks" : "vacates" });
  input("wrap").onchange = () => change({ wrap: input("wrap").checked });
  input("safe").onchange = () => change({ safe: input("safe").checked });
  // A stated growth makes the goals food, even one of 1.
  onNumber(store, "growth", "the growth", (growth) => change({ growth: growth === 1 ? undefined : growth }));
  onNumber(store, "rank", "the rank", (rank) => store.update({ rank, message: undefined }));
  const changeSize = (rows: number, cols: number): void => {
    const { resized, lost } = resize(store.puzzle, rows, cols);
    const staysOneLine = isOneLine(store.puzzle) && rows * cols <= MOST_FOOD;
    if (change(staysOneLine ? asOneLine(resized) : resized) && lost.length > 0) store.say(`This did not fit: ${lost.join(", ")}. Undo brings it back.`);
  };
  onNumber(store, "rows", "the number of rows", (rows) => changeSize(rows, sizeOf(store.puzzle)[1]));
  onNumber(store, "cols", "the number of columns", (cols) => changeSize(sizeOf(store.puzzle)[0], cols));
  button("clear").onclick = () => {
    const layer = layerOf(store.state.tool);
    if (layer === "walls") change(underFood(store.puzzle, withoutWalls));
    else change(layer === "queue" ? withQueue(store.puzzle, []) : { [layer]: undefined });
  };
  button("one-line").onclick = () => {
    if (openCellsOf(store.puzzle) > MOST_FOOD) store.say(`Not changed: a tour has at most ${count(MOST_FOOD, "food")}.`);
    else change(asOneLine(store.puzzle));
  };
  const examples = select("examples");
  examples.append(new Option("Your own board", ""), ...EXAMPLES.map(([name, text]) => new Option(name, text)));
  examples.onchange = () => (examples.value ? store.load(parse({ text: examples.value }), { example: examples.value }) : store.load(store.puzzle));
}

function wireUndo(store: Store, steering: Steering): void {
  const history = (): Store | Steering => (undoesMoves(store.state) ? steering : store);
  button("undo").onclick = () => history().undo();
  button("redo").onclick = () => history().redo();
  addEventListener("keydown", (event) => {
    if (isTyping(event) || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    button(event.shiftKey ? "redo" : "undo").click();
  });
}

function wireTools(store: Store): void {
  part("tools").onchange = ({ target }) => store.update({ ...REWOUND, tool: (target as HTMLInputElement).value as Tool, message: undefined });
  // In a game, arrows steer after any choice but one that they are making themselves.
  let isByArrow = false;
  addEventListener("keydown", ({ key }) => (isByArrow = key.startsWith("Arrow")), true);
  for (const type of ["keyup", "pointerdown"]) addEventListener(type, () => (isByArrow = false), true);
  addEventListener("change", (event) => {
    if (!isEditing(store.state.tool) && !isByArrow && !isOn(event, "[type=range], #format")) part("board").focus({ preventScroll: true });
  });
}

/** On a board that is zoomed, the view follows the cursor or the head. */
function followHead(store: Store): void {
  store.listen((state, before) => {
    const hasMoved = state.at !== before.at || state.attempt.moves !== before.attempt.moves || state.match?.position !== before.match?.position;
    if (state.view.zoom <= 1 || state.board !== before.board) return;
    const cell = state.cursor !== before.cursor ? state.cursor : hasMoved ? sceneOf(state).position.snake[0] : undefined;
    if (cell) store.update({ view: showing(lensFor(state), cell) });
  });
}

export function wireControls(store: Store, steering: Steering): void {
  wireRules(store);
  wireUndo(store, steering);
  wireTools(store);
  followHead(store);
  button("dismiss").onclick = () => store.say();
}
