// Turns the mouse, touch and the keyboard on the board into edits.

import { part, say } from "./dom";
import { isGoal, isWall, moveGoal, paint, pull, shift, toggleGoal } from "./edits";
import type { Model } from "./model";
import { type Cell, type Puzzle, same, sizeOf } from "./types";

export type Tool = "walls" | "snake" | "goals" | "steer";

/** What a drag does when it goes from one cell to the next. */
type Drag = (puzzle: Puzzle, from: Cell, to: Cell) => Puzzle;

export const ARROWS: Record<string, { letter: string; by: Cell } | undefined> = {
  ArrowUp: { letter: "U", by: [-1, 0] },
  ArrowDown: { letter: "D", by: [1, 0] },
  ArrowLeft: { letter: "L", by: [0, -1] },
  ArrowRight: { letter: "R", by: [0, 1] },
};

export class Editor {
  /** The keyboard's place on the board, once it is in use. */
  cursor?: Cell;
  private held?: { drag: Drag; at: Cell; skips: boolean; click?: () => void };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly model: Model,
    private readonly tool: () => Tool,
    private readonly redraw: () => void,
  ) {
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || tool() === "steer") return;
      canvas.setPointerCapture(event.pointerId);
      this.cursor = undefined;
      this.press(this.cellUnder(event));
    });
    canvas.addEventListener("pointermove", (event) => event.buttons && this.dragTo(this.cellUnder(event)));
    canvas.addEventListener("pointerup", () => this.release());
    canvas.addEventListener("pointercancel", () => (this.held = undefined));
    canvas.addEventListener("keydown", (event) => this.key(event));
    canvas.addEventListener("blur", () => (this.held = undefined));
  }

  private inside([row, col]: Cell): Cell {
    const [rows, cols] = sizeOf(this.model.puzzle);
    return [Math.max(0, Math.min(rows - 1, Math.floor(row))), Math.max(0, Math.min(cols - 1, Math.floor(col)))];
  }

  private cellUnder(event: PointerEvent): Cell {
    const [box, [rows, cols]] = [this.canvas.getBoundingClientRect(), sizeOf(this.model.puzzle)];
    return this.inside([((event.clientY - box.top) / box.height) * rows, ((event.clientX - box.left) / box.width) * cols]);
  }

  /** Takes hold of what is on `at`. */
  private press(at: Cell): void {
    const { puzzle } = this.model;
    const tool = this.tool();
    const end = same(at, puzzle.snake[0]) ? "head" : same(at, puzzle.snake.at(-1)) ? "tail" : undefined;
    const hold = (drag: Drag, first = puzzle, skips = false, click?: () => void): void => {
      this.held = { drag, at, skips, click };
      this.model.edit(first, this.held);
    };
    const isOnBody = puzzle.snake.some((cell) => same(cell, at));
    if (isGoal(puzzle, at) && !(end && tool === "snake")) {
      const remove = (): void => say(this.model.edit(toggleGoal(puzzle, at)) && "A puzzle needs a goal. Drag this one to move it.");
      hold(moveGoal, puzzle, true, tool === "goals" ? remove : undefined);
    } else if (tool === "goals") hold(moveGoal, toggleGoal(puzzle, at), true);
    else if (end) hold((now, _, to) => pull(now, end, to, tool === "snake"));
    else if (isOnBody) hold(shift, puzzle, true);
    else if (tool === "snake") hold((now, _, to) => pull(now, "head", to, true), { ...paint(puzzle, at, false), snake: [at] });
    else {
      const wall = !isWall(puzzle, at);
      // A stroke passes over the snake without painting it.
      const stroke: Drag = (now, _, to) => (now.snake.some((cell) => same(cell, to)) ? { ...now } : { ...paint(now, to, wall) });
      hold(stroke, paint(puzzle, at, wall));
    }
  }

  /** Goes cell by cell, since a quick pointer skips some; what `skips` jumps straight there. */
  private dragTo(target: Cell): void {
    const held = this.held;
    while (held && !same(held.at, target)) {
      const [down, right] = [target[0] - held.at[0], target[1] - held.at[1]];
      const steps: Cell[] = [
        [held.at[0] + Math.sign(down), held.at[1]],
        [held.at[0], held.at[1] + Math.sign(right)],
      ];
      const tries = held.skips ? [target] : Math.abs(down) >= Math.abs(right) ? steps : steps.reverse();
      const next = tries.find((to) => {
        const proposed = same(to, held.at) ? this.model.puzzle : held.drag(this.model.puzzle, held.at, to);
        return proposed !== this.model.puzzle && this.model.edit(proposed, held) === undefined;
      });
      held.click = undefined;
      if (!next) return;
      held.at = next;
    }
  }

  private release(): void {
    this.held?.click?.();
    this.held = undefined;
  }

  /** Arrows move the cursor. Space or Enter clicks, and an arrow with Shift drags. */
  private key(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (this.tool() === "steer" || (!arrow && event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    const from = this.inside(this.cursor ?? this.model.puzzle.snake[0] ?? [0, 0]);
    const to = arrow ? this.inside([from[0] + arrow.by[0], from[1] + arrow.by[1]]) : from;
    if (!arrow) {
      this.press(from);
      this.release();
    } else if (event.shiftKey) {
      if (!same(this.held?.at, from)) this.press(from);
      this.dragTo(to);
    } else this.held = undefined;
    const cursor = (this.cursor = this.held?.at ?? to);
    const { puzzle } = this.model;
    const segment = puzzle.snake.findIndex((cell) => same(cell, cursor));
    const what = segment === 0 ? "the head" : segment > 0 ? "the body" : isWall(puzzle, cursor) ? "a wall" : isGoal(puzzle, cursor) ? "a goal" : "open";
    part("cursor").textContent = `Row ${cursor[0]}, column ${cursor[1]}: ${what}`;
    this.redraw();
  }
}
