// Makes the page show the state. Nothing else writes to the page.

import { button, element, input, part, select, setText } from "./dom";
import { draw } from "./draw";
import { showCode, showEngines } from "./lesson";
import { lensFor, movesOf, sceneOf } from "./scene";
import { freeLines, keepLines, revealStage } from "./sight";
import { exampleOf, type Source, type State, type Store, undoesMoves } from "./store";
import { sizeOf } from "./types";
import { showNumber } from "./typing";
import { answerOf, clockOf, cursorOf, factsOf, hintOf, isEditing, labelOf, layerOf, nameOf, scoreOf } from "./words";

function showRules({ work, tool, rank }: State): void {
  const { puzzle } = work;
  showNumber("rows", sizeOf(puzzle)[0]);
  showNumber("cols", sizeOf(puzzle)[1]);
  showNumber("growth", puzzle.growth ?? 1);
  showNumber("rank", rank);
  input("blocks").checked = puzzle.tail === "blocks";
  input("wrap").checked = puzzle.wrap ?? false;
  input("safe").checked = puzzle.safe ?? false;
  select("examples").value = exampleOf(work) ?? "";
  for (const choice of part("tools").querySelectorAll("input")) choice.checked = choice.value === tool;
  part("food-options").hidden = tool !== "food";
  button("clear").textContent = `Clear ${layerOf(tool)}`;
  button("clear").hidden = !isEditing(tool);
  setText("hint", hintOf(tool));
}

function showPlay(state: State): void {
  const { tool, at, isPlaying, attempt, match } = state;
  const length = movesOf(state.answer).length;
  part("transport").hidden = !isEditing(tool);
  part("steering").hidden = isEditing(tool);
  part("attempt").hidden = part("score").hidden = tool !== "steer";
  part("watching").hidden = tool !== "watch";
  Object.assign(input("scrub"), { max: length, value: at });
  for (const control of [input("scrub"), button("play"), button("back"), button("forward")]) control.disabled = length === 0;
  for (const id of ["play", "run"]) setText(id, isPlaying ? "Pause" : "Play");
  button("run").disabled = !!match?.ending;
  button("take-back").disabled = !attempt.moves;
  button("undo").disabled = undoesMoves(state) ? !attempt.moves : state.past.length === 0;
  button("redo").disabled = undoesMoves(state) ? !attempt.undone : state.future.length === 0;
  setText("clock", clockOf(state));
}

/** A list belongs to the puzzle that came from it. The saving of its results goes on without it. */
function showListing({ work: { source, isEdited }, isSaving }: State, isNew: boolean): void {
  part("batch").hidden = !source.listed;
  button("solve-all").hidden = !source.listed && !isSaving;
  setText("solve-all", isSaving ? "Stop solving" : "Save all results");
  if (!source.listed) return;
  const { listing, index } = source.listed;
  if (isNew) {
    const options = listing.names.map((name, index) => new Option(name.slice(0, 80), String(listing.from + index)));
    select("cases").replaceChildren(...options);
  }
  select("cases").value = isEdited ? "" : String(index);
  showNumber("case", isEdited ? undefined : index + 1);
  input("case").max = String(listing.count);
  setText("case-count", `of ${listing.count.toLocaleString("en")}`);
  setText("batch-name", nameOf(listing.files));
}

/** Controls follow the state at once, and pictures with the next frame. */
export function render(store: Store): void {
  let source: Source | undefined;
  let studied: State["answer"]["studies"] | undefined;
  let [isPending, isNewScene] = [false, false];
  const paint = (): void => {
    const { state } = store;
    const scene = sceneOf(state);
    isPending = false;
    // The words come first, since the board gets the room that they leave.
    setText("facts", factsOf(state, scene));
    setText("score", state.tool === "steer" ? scoreOf(state, scene) : "");
    if (isNewScene) freeLines();
    keepLines();
    draw(element("board", HTMLCanvasElement), scene, lensFor(state), { cursor: isEditing(state.tool) ? state.cursor : undefined });
    part("board").ariaLabel = labelOf(scene);
    if (isNewScene) revealStage();
    isNewScene = false;
    showCode(state, scene.position);
    if (studied !== state.answer.studies) showEngines(state);
    studied = state.answer.studies;
  };
  const show = (): void => {
    const { state } = store;
    showRules(state);
    showPlay(state);
    showListing(state, source !== state.work.source);
    source = state.work.source;
    setText("answer", answerOf(state));
    setText("cursor", cursorOf(state));
    setText("message", state.message ?? "");
    part("toast").hidden = !state.message;
    button("zoom-out").disabled = button("zoom-fit").disabled = state.view.zoom <= 1;
    if (!isPending) requestAnimationFrame(paint);
    isPending = true;
  };
  const showAfresh = (): void => {
    studied = undefined;
    freeLines();
    show();
  };
  store.listen(({ work, tool }, before) => {
    isNewScene ||= work.source !== before.work.source || (tool !== before.tool && !isEditing(tool));
    show();
  });
  addEventListener("resize", showAfresh);
  matchMedia("(prefers-color-scheme: dark)").onchange = showAfresh;
  show();
}
