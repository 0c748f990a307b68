// The user's own attempt at the board.

import { button, count, part } from "./dom";
import type { Model } from "./model";
import { ARROWS } from "./pointer";
import { messageOf, type Result } from "./types";

export class Steering {
  moves = "";
  private refusal = "";

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
  ) {
    for (const arrow of part("steering").querySelectorAll<HTMLElement>("[data-move]")) {
      arrow.onclick = () => this.steer(arrow.dataset.move ?? "");
    }
    button("restart").onclick = () => this.restart();
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("input, select, textarea");
      const arrow = ARROWS[event.key];
      if (part("steering").hidden || isTyping || (!arrow && event.key !== "Backspace")) return;
      event.preventDefault();
      if (arrow) this.steer(arrow.letter);
      else this.restart(this.moves.slice(0, -1));
    });
  }

  restart(moves = ""): void {
    this.moves = moves;
    this.refusal = "";
    this.changed();
  }

  /** How the attempt stands against the optimum. */
  score(result?: Result): string {
    const { onGoal, stuck } = this.model.after(this.moves);
    const [made, best] = [count(this.moves.length, "move"), result?.status === "shortest" ? result.moves : undefined];
    if (!onGoal) return `${made}. ${stuck ? "The snake is stuck." : this.refusal}`;
    if (this.model.puzzle.safe) {
      const verdict = this.model.board.survives(this.moves);
      if (verdict === false) return `You ate in ${made}, but the snake cannot survive it.`;
      if (verdict === undefined) return `You ate in ${made}; it is not settled whether the snake survives.`;
    }
    if (best === undefined) return `You made it in ${made}.`;
    return `You made it in ${made}: ${this.moves.length === best ? "the optimum!" : `the optimum is ${best}.`}`;
  }

  private steer(letter: string): void {
    if (this.model.after(this.moves).onGoal) return;
    try {
      this.model.after(this.moves + letter);
      this.restart(this.moves + letter);
    } catch (error) {
      this.refusal = `That move ${messageOf(error)}.`;
      this.changed();
    }
  }
}
