// The one place that says what the page shows. All else changes the state here, or draws it.

import { isSame, joined, type Written } from "./draft";
import { Board, boardOf, puzzleOf } from "./library";
import { type Advice, type Bounds, type Cell, messageOf, type Plan, type Position, type Puzzle, type Result, sizeOf, type Streets, type Study, type Texts } from "./types";
import { type View, WHOLE } from "./view";

export type Tool = "walls" | "snake" | "goals" | "food" | "queue" | "pose" | "steer" | "watch";

/** Files with several cases, and the names of those from `from` on. */
export interface Listing {
  readonly files: Texts;
  readonly count: number;
  readonly from: number;
  readonly names: readonly string[];
}

/** Where a puzzle came from. All its edits share one. */
export interface Source {
  readonly example?: string;
  readonly listed?: { readonly listing: Listing; readonly index: number };
}

export interface Work {
  readonly puzzle: Puzzle;
  readonly source: Source;
  readonly isEdited?: boolean;
}

export interface Answer {
  readonly bounds?: Bounds;
  readonly result?: Result;
  readonly failure?: string;
  readonly advice?: Advice;
  readonly remark?: string;
  readonly studies: readonly Study[];
}

/** The user's own moves, those taken back, and what was last said of them. */
export interface Attempt {
  readonly moves: string;
  readonly undone?: string;
  readonly note?: string;
}

/** A game of classic snake. */
export interface Match {
  readonly puzzle: Puzzle;
  readonly position: Position;
  readonly ahead: readonly Cell[];
  readonly moves: number;
  readonly promise?: Plan["promise"];
  readonly streets?: Streets;
  readonly ending?: "won" | "stalled" | "died";
  readonly note?: string;
}

export interface State {
  readonly work: Work;
  /** The library's form of the puzzle. It is freed with the next edit. */
  readonly board: Board;
  readonly past: readonly Work[];
  readonly future: readonly Work[];
  readonly tool: Tool;
  /** The rank that the Food tool gives. */
  readonly rank: number;
  readonly view: View;
  /** The keyboard's place on the board, once it is in use. */
  readonly cursor?: Cell;
  readonly message?: string;
  readonly isSaving?: boolean;
  // The rest is about one puzzle, and goes with it.
  readonly answer: Answer;
  /** The number of the answer's moves that are shown as made. */
  readonly at: number;
  readonly isPlaying: boolean;
  readonly attempt: Attempt;
  readonly match?: Match;
}

/** Nothing is being played. The user's attempt stays for as long as its puzzle does. */
export const REWOUND = { at: 0, isPlaying: false, match: undefined };
const UNSOLVED = { ...REWOUND, answer: { studies: [] }, attempt: { moves: "" } };

/** The example that the board shows, if it is still as it came. */
export const exampleOf = ({ source, isEdited }: Work): string | undefined => (isEdited ? undefined : source.example);

/** In the user's own attempt, Undo and Redo are for moves, if there are any. */
export const undoesMoves = ({ tool, attempt }: State): boolean => tool === "steer" && !!(attempt.moves || attempt.undone);

export class Store {
  state: State;
  private readonly listeners: ((state: State, before: State) => void)[] = [];
  /** What the last edit belonged to. The edits of one drag are undone together. */
  gesture?: object;
  /** What Redo had before that gesture began. */
  private futureBefore: readonly Work[] = [];

  constructor({ text, unfinished }: Written, example?: string) {
    const board = new Board(text);
    const work = { puzzle: joined(puzzleOf(board), unfinished), source: { example } };
    this.state = { work, board, past: [], future: [], tool: "walls", rank: 0, view: WHOLE, ...UNSOLVED };
  }

  get puzzle(): Puzzle {
    return this.state.work.puzzle;
  }

  listen(listener: (state: State, before: State) => void): void {
    this.listeners.push(listener);
  }

  update(change: Partial<State>): void {
    const before = this.state;
    const state = (this.state = { ...before, ...change });
    for (const listener of this.listeners) listener(state, before);
  }

  say(message?: string): void {
    this.update({ message });
  }

  /** Returns why the edit is refused, if it is. */
  edit(puzzle: Puzzle, gesture: object = {}): string | undefined {
    return isSame(puzzle, this.puzzle) ? undefined : this.advance({ ...this.state.work, puzzle, isEdited: true }, gesture);
  }

  /** Like `edit`, for a puzzle from somewhere else. */
  load(puzzle: Puzzle, source: Source = {}): string | undefined {
    return this.advance({ puzzle, source }, {});
  }

  private advance(work: Work, gesture: object): string | undefined {
    const { past, future, work: before } = this.state;
    const isNew = gesture !== this.gesture;
    try {
      this.take(work, isNew ? [...past, before] : past, [], gesture);
      if (isNew) this.futureBefore = future;
    } catch (error) {
      return messageOf(error);
    }
  }

  undo(): void {
    const { past, work, future } = this.state;
    const earlier = past.at(-1);
    if (earlier) this.take(earlier, past.slice(0, -1), [...future, work]);
  }

  redo(): void {
    const { past, work, future } = this.state;
    const later = future.at(-1);
    if (later) this.take(later, [...past, work], future.slice(0, -1));
  }

  /** Takes back the edits of a drag that turns out to be none. */
  abandon(gesture: object): void {
    const { past } = this.state;
    const start = past.at(-1);
    if (gesture === this.gesture && start) this.take(start, past.slice(0, -1), this.futureBefore);
  }

  /** A drag that ends where it began is no step for Undo. */
  finish(gesture: object): void {
    const start = this.state.past.at(-1);
    if (gesture === this.gesture && start && isSame(start.puzzle, this.puzzle)) this.abandon(gesture);
  }

  private take(work: Work, past: readonly Work[], future: readonly Work[], gesture?: object): void {
    const before = this.state;
    const board = boardOf(work.puzzle, before.board, this.puzzle);
    const view = sizeOf(work.puzzle).join() === sizeOf(this.puzzle).join() ? before.view : WHOLE;
    this.gesture = gesture;
    this.update({ work, board, past, future, view, message: undefined, ...UNSOLVED });
    before.board.free();
  }
}
