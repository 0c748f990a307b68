// Wires the parts of the page together.

import init from "../../target/bindings/snakepath_web";
import { button, count, element, input, part, say, select } from "./dom";
import { draw } from "./draw";
import { resize } from "./edits";
import { FIRST_EXAMPLE } from "./examples";
import { Files } from "./files";
import { showCode, showEngines } from "./lesson";
import { Model, parse } from "./model";
import { Playback } from "./playback";
import { Editor, type Tool } from "./pointer";
import { Runner } from "./runner";
import { Steering } from "./steering";
import { type Cell, messageOf, type Puzzle, type Reply, type Result, sizeOf, type Study } from "./types";

const KEYS = " On the keyboard, arrows move, Space clicks and Shift+arrows drag.";
const HINTS: Record<Tool, string> = {
  walls: `Drag to paint or rub out walls. Drag the snake's head, tail or middle, or a goal, to move it.${KEYS}`,
  snake: `Drag an end to lengthen or shorten the snake, or draw a new one from its tail.${KEYS}`,
  goals: `Click to add or remove a goal, and drag to move one.${KEYS}`,
  steer: "Steer with the arrow keys or the buttons. Backspace takes a move back.",
};

class Page {
  private readonly canvas = element("board", HTMLCanvasElement);
  private readonly model = new Model(parse(FIRST_EXAMPLE), () => this.edited());
  private readonly playback = new Playback(() => this.redraw());
  private readonly steering = new Steering(this.model, () => this.redraw());
  private readonly editor = new Editor(this.canvas, this.model, () => this.tool, () => this.redraw());
  private readonly runner: Runner;
  readonly files: Files;
  private result?: Result;
  /** The route and, after a safe meal, one lap of the escape; and the cells of the route. */
  private moves = "";
  private route: Cell[] = [];
  private studies: Study[] = [];
  private isDrawPending = false;
  private areEnginesStale = true;

  constructor(module: WebAssembly.Module) {
    this.runner = new Runner(module);
    this.files = new Files(module, this.model, () => this.result);
    this.wireControls();
    select("examples").value = FIRST_EXAMPLE;
    this.solve();
  }

  private get tool(): Tool {
    return (document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value ?? "walls") as Tool;
  }

  private wireControls(): void {
    const { model } = this;
    const change = (fields: (puzzle: Puzzle) => Partial<Puzzle>) => (): void => {
      const refusal = model.edit({ ...model.puzzle, ...fields(model.puzzle) });
      if (refusal) say(`Not changed: ${refusal}.`);
      this.showControls();
    };
    input("blocks").onchange = change(() => ({ tail: input("blocks").checked ? "blocks" : "vacates" }));
    input("wrap").onchange = change(() => ({ wrap: input("wrap").checked }));
    input("safe").onchange = change(() => ({ safe: input("safe").checked }));
    button("clear").onclick = change(({ map }) => ({ map: map.map((line) => ".".repeat(line.length)) }));
    const resized = change((puzzle) => resize(puzzle, input("rows").valueAsNumber, input("cols").valueAsNumber));
    for (const side of [input("rows"), input("cols")]) {
      side.onchange = () => input("rows").reportValidity() && input("cols").reportValidity() && resized();
    }
    button("undo").onclick = () => model.undo();
    button("redo").onclick = () => model.redo();
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=number]");
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      if (event.shiftKey) model.redo();
      else model.undo();
    });
    part("tools").onchange = () => {
      this.showControls();
      this.playback.reset(this.moves.length);
      this.steering.restart();
      if (this.tool === "steer") this.canvas.focus();
    };
    this.canvas.addEventListener("pointerdown", () => this.playback.reset(this.moves.length));
    addEventListener("resize", () => this.redraw(true));
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw(true);
  }

  private showControls(): void {
    const { puzzle, canUndo, canRedo } = this.model;
    [input("rows").valueAsNumber, input("cols").valueAsNumber] = sizeOf(puzzle);
    input("blocks").checked = puzzle.tail === "blocks";
    input("wrap").checked = puzzle.wrap ?? false;
    input("safe").checked = puzzle.safe ?? false;
    button("undo").disabled = !canUndo;
    button("redo").disabled = !canRedo;
    part("hint").textContent = HINTS[this.tool];
    part("steering").hidden = this.tool !== "steer";
    part("transport").hidden = this.tool === "steer";
    this.canvas.ariaLabel = `Board of ${sizeOf(puzzle).join(" by ")} with a snake of ${count(puzzle.snake.length, "segment")}`;
  }

  private edited(): void {
    say();
    this.files.edited();
    this.solve();
  }

  private solve(): void {
    this.studies = [];
    this.answer("Searching…");
    this.showControls();
    this.steering.restart();
    this.runner.run({ kind: "solve", json: JSON.stringify(this.model.puzzle) }, (reply) => this.receive(reply));
  }

  private receive(reply: Reply): void {
    if (reply.kind === "bounds") {
      const { lower, upper, nodes } = reply.bounds;
      const bounds = upper === null ? `at least ${count(lower, "move")}` : `between ${lower} and ${count(upper, "move")}`;
      part("answer").textContent = `Searching… ${bounds}, after ${count(nodes, "position")}`;
    } else if (reply.kind === "result") {
      const { summary } = reply.result;
      this.answer(`${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`, reply.result);
    } else if (reply.kind === "study") {
      this.studies.push(reply.study);
      this.redraw(true);
    } else if (reply.kind === "failed" && !this.result) this.answer(`The search failed: ${reply.message}.`);
  }

  private answer(text: string, result?: Result): void {
    part("answer").textContent = text;
    this.result = result;
    this.moves = (result?.route ?? "") + (result?.escape?.lead ?? "") + (result?.escape?.loop ?? "");
    this.route = this.model.after(result?.route ?? "").cells;
    this.playback.reset(this.moves.length);
    this.redraw(true);
  }

  private redraw(withEngines = false): void {
    this.areEnginesStale ||= withEngines;
    if (this.isDrawPending) return;
    this.isDrawPending = true;
    requestAnimationFrame(() => {
      const { puzzle } = this.model;
      const isSteering = this.tool === "steer";
      const { at } = this.playback;
      const position = this.model.after(isSteering ? this.steering.moves : this.moves.slice(0, at));
      const route = isSteering ? position.cells : this.route.slice(at);
      const scene = { puzzle, ...position, route, cursor: isSteering ? undefined : this.editor.cursor };
      draw(this.canvas, scene, { width: part("frame").clientWidth, height: Math.max(240, innerHeight - 220) });
      showCode(position);
      if (isSteering) part("score").textContent = this.steering.score(this.result);
      if (this.areEnginesStale) showEngines(puzzle, this.studies);
      this.isDrawPending = this.areEnginesStale = false;
    });
  }
}

try {
  const response = await fetch(new URL("snakepath.wasm", import.meta.url));
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  await new Page(module).files.openLink();
} catch (error) {
  part("answer").textContent = `The playground could not start: ${messageOf(error)}`;
}
