// The puzzle in hand and its history. The library decides what is valid.

import { Board } from "../../target/bindings/snakepath_web";
import { type Cell, messageOf, type Position, type Puzzle } from "./types";

const MOST_UNDOS = 200;

/** The library's JSON, with one spelling for goals. */
export function parse(text: string): Puzzle {
  const board = new Board(text);
  const json = board.write("json");
  board.free();
  const { goal, ...rest } = JSON.parse(json) as Puzzle & { goal?: Cell };
  return goal ? { ...rest, goals: [goal] } : rest;
}

export class Model {
  board: Board;
  private past: Puzzle[] = [];
  private future: Puzzle[] = [];
  /** What the last edit belonged to. The edits of one drag are undone together. */
  private gesture?: object;

  constructor(
    public puzzle: Puzzle,
    private readonly changed: () => void,
  ) {
    this.board = new Board(JSON.stringify(puzzle));
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Returns why the edit is refused, if it is. */
  edit(puzzle: Puzzle, gesture: object = {}): string | undefined {
    const before = this.puzzle;
    if (puzzle === before) return;
    try {
      this.take(puzzle);
    } catch (error) {
      return messageOf(error);
    }
    if (gesture !== this.gesture) this.past = [...this.past.slice(-MOST_UNDOS), before];
    this.gesture = gesture;
    this.future = [];
    this.changed();
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Throws why a move is illegal. */
  after(moves: string): Position {
    return JSON.parse(this.board.after(moves)) as Position;
  }

  private travel(from: Puzzle[], to: Puzzle[]): void {
    const puzzle = from.pop();
    if (!puzzle) return;
    to.push(this.puzzle);
    this.gesture = undefined;
    this.take(puzzle);
    this.changed();
  }

  private take(puzzle: Puzzle): void {
    const board = new Board(JSON.stringify(puzzle));
    this.board.free();
    this.board = board;
    this.puzzle = puzzle;
  }
}
