// The tab's storage, which holds the draft and its latest steps of Undo and Redo over a reload.

import type { Written } from "./draft";
import { write } from "./library";
import { exampleOf, type State, Store, type Work } from "./store";
import type { Puzzle } from "./types";

const KEY = "snakepath-draft";
/** The characters for the steps of Undo, and as many for Redo. Browsers give a tab 2.5 million or more. */
const ROOM_FOR_STEPS = 1_000_000;

export interface Kept {
  readonly written: Written;
  readonly example?: string;
  /** What the address held when the tab was left. */
  readonly fragment: string;
  readonly past?: readonly Puzzle[];
  readonly future?: readonly Puzzle[];
}

function nearestThatFit(steps: readonly Work[]): Puzzle[] {
  let room = ROOM_FOR_STEPS;
  const lastLeftOut = steps.findLastIndex(({ puzzle }) => (room -= JSON.stringify(puzzle).length) < 0);
  return steps.slice(lastLeftOut + 1).map(({ puzzle }) => puzzle);
}

/** Returns whether the storage took the draft. */
export function keep({ work, board, past, future }: State, fragment: string): boolean {
  try {
    sessionStorage.removeItem(KEY);
    const kept: Kept = { written: write(work.puzzle, board), example: exampleOf(work), fragment };
    sessionStorage.setItem(KEY, JSON.stringify(kept));
    // If this is too much, the draft alone stays.
    sessionStorage.setItem(KEY, JSON.stringify({ ...kept, past: nearestThatFit(past), future: nearestThatFit(future) }));
    return true;
  } catch {
    return recall() !== undefined;
  }
}

export function recall(): Kept | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Kept | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function storeOf({ written, example, past = [], future = [] }: Kept): Store {
  const store = new Store(written, example);
  const workOf = (puzzle: Puzzle): Work => ({ ...store.state.work, puzzle, isEdited: true });
  store.update({ past: past.map(workOf), future: future.map(workOf) });
  return store;
}
