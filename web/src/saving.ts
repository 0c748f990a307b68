// Saves the puzzle, its picture, and the results of a whole file.

import { button, select } from "./dom";
import { hasDraftPose, hasDraftQueue } from "./draft";
import { type Program, Runner } from "./runner";
import type { Store } from "./store";
import { messageOf } from "./types";

const ENDINGS: Record<string, string | undefined> = { json: "json", battlesnake: "json", svg: "svg", drawing: "txt" };

function download(name: string, text: string): void {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([text])) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function save(store: Store, format: string): void {
  const { board, answer, work } = store.state;
  try {
    if (hasDraftQueue(work.puzzle)) throw new Error("the queue has no food to start from");
    if (hasDraftPose(work.puzzle)) throw new Error("the pose is not finished");
    if (format === "svg" && !answer.result) throw new Error("the search is still running");
    download(`puzzle.${ENDINGS[format] ?? "in"}`, format === "svg" ? board.svg(JSON.stringify(answer.result)) : board.write(format));
    store.say();
  } catch (error) {
    store.say(`Not saved: ${messageOf(error)}.`);
  }
}

export function wireSaving(store: Store, program: Program): void {
  // A worker of its own, so that nothing else that the user does ends it.
  const runner = new Runner(program);
  button("save").onclick = () => save(store, select("format").value);
  button("solve-all").onclick = () => {
    const { work, isSaving } = store.state;
    const listing = work.source.listed?.listing;
    store.update({ isSaving: !isSaving, message: isSaving ? "Stopped; no results were saved." : undefined });
    if (isSaving || !listing) return runner.stop();
    runner.run({ kind: "solveAll", files: listing.files }, (reply) => {
      if (reply.kind === "results") download("results.jsonl", reply.text);
      if (reply.kind === "failed") store.say(`The results were not saved: ${reply.message}.`);
      store.update({ isSaving: false });
    });
  };
}
