// The page edits a draft, which may have parts that no puzzle can have yet. They are kept beside the puzzle.

import { type Cell, poseLength, type Puzzle, sizeOf } from "./types";

/** A pose of the wrong length, or a queue with no food to start from. */
export type Unfinished = Pick<Puzzle, "pose" | "queue">;

/** A whole draft, as links and the tab's storage hold it: a file, and what a file cannot say. */
export interface Written {
  readonly text: string;
  readonly unfinished?: Unfinished;
}

export const hasDraftPose = (draft: Puzzle): boolean => !!draft.pose && draft.pose.length !== poseLength(draft);
export const hasDraftQueue = (draft: Puzzle): boolean => !!draft.queue?.length && !draft.food?.length;
export const isUnfinished = (draft: Puzzle): boolean => hasDraftPose(draft) || hasDraftQueue(draft);

/** The length of a pose depends on the queue, so it waits for that too. */
export function partsOf(draft: Puzzle): { finished: Puzzle; unfinished?: Unfinished } {
  const { pose, queue } = draft;
  if (hasDraftQueue(draft)) return { finished: { ...draft, pose: undefined, queue: undefined }, unfinished: { pose, queue } };
  if (hasDraftPose(draft)) return { finished: { ...draft, pose: undefined }, unfinished: { pose } };
  return { finished: draft };
}

/** Undoes `partsOf`. The library never sees the unfinished parts, and a link may hold anything, so they are checked here. */
export function joined(finished: Puzzle, unfinished?: Unfinished): Puzzle {
  if (!unfinished) return finished;
  const [rows, cols] = sizeOf(finished);
  const isBelow = (number: number, end: number): boolean => Number.isInteger(number) && number >= 0 && number < end;
  const isCell = (cell: Cell): boolean => Array.isArray(cell) && isBelow(cell[0], rows) && isBelow(cell[1], cols);
  const draft = { ...finished, ...unfinished };
  const isSound = Object.values(unfinished).every((cells) => Array.isArray(cells) && cells.every(isCell));
  if (!isSound || JSON.stringify(partsOf(draft).unfinished) !== JSON.stringify(unfinished)) throw new Error("its unfinished parts are damaged");
  return draft;
}

function isEqual(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  return Array.isArray(one) && Array.isArray(other) && one.length === other.length && one.every((item, index) => isEqual(item, other[index]));
}

/** Edits share what they leave alone, so this is quick at any size. */
export function isSame(one: Puzzle, other: Puzzle): boolean {
  const fields = Object.keys({ ...one, ...other }) as (keyof Puzzle)[];
  return fields.every((field) => isEqual(one[field], other[field]));
}
