// Starts the page, and ties its parts to the store.

import init from "../../target/bindings/snakepath_web";
import { wireControls } from "./controls";
import { part } from "./dom";
import { Editor } from "./editor";
import { Opener } from "./files";
import { Keeper, restore } from "./keeping";
import { editByKeys } from "./keyboard";
import { Matches } from "./match";
import { wirePlayback } from "./playback";
import { Pointers } from "./pointer";
import { render } from "./render";
import type { Program } from "./runner";
import { wireSaving } from "./saving";
import { keepAnswering } from "./search";
import { Steering } from "./steering";
import { messageOf } from "./types";

async function fetchProgram(): Promise<Program> {
  const bytes = async (name: string): Promise<ArrayBuffer> => (await fetch(new URL(name, import.meta.url))).arrayBuffer();
  const [wasm, script] = await Promise.all([bytes("snakepath.wasm"), bytes("worker.js")]);
  return { module: await WebAssembly.compile(wasm), script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}

try {
  const program = await fetchProgram();
  await init({ module_or_path: program.module });
  const store = await restore();
  const [editor, keeper] = [new Editor(store), new Keeper(store)];
  new Pointers(store, editor);
  new Opener(store, program, (fragment) => keeper.open(fragment));
  new Matches(store, program);
  editByKeys(store, editor);
  wireControls(store, new Steering(store, program));
  wirePlayback(store);
  wireSaving(store, program);
  keepAnswering(store, program);
  render(store);
} catch (error) {
  part("answer").textContent = `The playground could not start: ${messageOf(error)}`;
}
