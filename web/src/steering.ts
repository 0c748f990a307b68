// The user's own attempt at the board.

import { button, part } from "./dom";
import { isUnfinished } from "./draft";
import { ARROWS } from "./keyboard";
import { after } from "./library";
import { type Program, Runner } from "./runner";
import type { Store } from "./store";
import { count, messageOf, type Reply, type Result } from "./types";
import { isInField, needsArrows } from "./typing";
import { isEditing } from "./words";

const WAYS: Record<string, string | undefined> = { U: "up", D: "down", L: "left", R: "right" };

/** Calls `steer` with the letter of each arrow that is pressed while the snake can be steered. */
export function onArrow(store: Store, steer: (letter: string) => void): void {
  for (const arrow of part("steering").querySelectorAll<HTMLElement>("[data-move]")) {
    arrow.addEventListener("click", () => steer(arrow.dataset.move ?? ""));
  }
  addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || isEditing(store.state.tool) || needsArrows(event) || event.altKey || event.metaKey) return;
    event.preventDefault();
    steer(arrow.letter);
  });
}

function hintOf({ status, route = "" }: Result): string {
  const way = WAYS[route.charAt(0)];
  if (way) return `Go ${way}: ${status === "shortest" ? "" : "at most "}${count(route.length, "move")} to go.`;
  return status === "unreachable" ? "There is no way from here; take a move back." : "No way was found in time.";
}

/** How a sentence about reaching the end goes on; empty if the snake survives. */
function fateOf(survives?: boolean): string {
  return survives === undefined ? "; it is not settled whether the snake survives." : survives ? "" : ", but the snake cannot survive it.";
}

export class Steering {
  private readonly runner: Runner;

  constructor(
    private readonly store: Store,
    program: Program,
  ) {
    this.runner = new Runner(program);
    onArrow(store, (letter) => store.state.tool === "steer" && this.steer(letter));
    button("take-back").onclick = () => this.undo();
    button("restart").onclick = () => this.restart();
    button("advise").onclick = () => this.ask("hint");
    addEventListener("keydown", (event) => {
      if (event.key === "Backspace" && store.state.tool === "steer" && !isInField(event)) this.undo();
    });
    store.listen(({ attempt, board, tool, work }, before) => {
      if (attempt.moves === before.attempt.moves && board === before.board && tool === before.tool) return;
      this.runner.forget();
      if (tool === "steer" && work.puzzle.safe && !isUnfinished(work.puzzle) && after(board, attempt.moves).done) this.ask("survives");
    });
  }

  undo(): void {
    const { moves, undone = "" } = this.store.state.attempt;
    this.store.update({ attempt: { moves: moves.slice(0, -1), undone: moves.slice(-1) + undone } });
  }

  redo(): void {
    const { moves, undone = "" } = this.store.state.attempt;
    this.store.update({ attempt: { moves: moves + undone.slice(0, 1), undone: undone.slice(1) } });
  }

  /** Redo can still make the moves again. */
  private restart(): void {
    const { moves, undone = "" } = this.store.state.attempt;
    this.store.update({ attempt: { moves: "", undone: moves + undone } });
  }

  private canMove(): boolean {
    const { board, attempt, work } = this.store.state;
    return !isUnfinished(work.puzzle) && !after(board, attempt.moves).done;
  }

  private note(note: string): void {
    this.store.update({ attempt: { ...this.store.state.attempt, note } });
  }

  private steer(letter: string): void {
    const { board, attempt } = this.store.state;
    if (!this.canMove()) return;
    try {
      after(board, attempt.moves + letter);
      this.store.update({ attempt: { moves: attempt.moves + letter } });
    } catch (error) {
      this.note(`That move ${messageOf(error)}.`);
    }
  }

  private ask(kind: "hint" | "survives"): void {
    const { board, attempt } = this.store.state;
    if (kind === "hint" && !this.canMove()) return;
    if (kind === "hint") this.note("Looking for a way…");
    this.runner.run({ kind, json: board.write("json"), moves: attempt.moves }, (reply: Reply) => {
      if (reply.kind === "result") this.note(hintOf(reply.result));
      if (reply.kind === "survives") this.note(fateOf(reply.survives));
      if (reply.kind === "failed") this.store.say(`The search failed: ${reply.message}.`);
    });
  }
}
