// The library's boards, in the page's terms. The library decides what is valid.

import { Board } from "../../target/bindings/snakepath_web";
import { joined, partsOf, type Written } from "./draft";
import type { Cell, Position, Puzzle } from "./types";

export { Board };

/** The board's puzzle, with one spelling for goals. */
export function puzzleOf(board: Board): Puzzle {
  const { goal, goals, ...rest } = JSON.parse(board.fields()) as Puzzle & { goal?: Cell; goals?: Cell[] };
  // Files spell out defaults that would make another puzzle once the user took the pose, the food or `safe` away.
  const food = rest.pose && !rest.food?.length ? undefined : rest.food;
  const growth = rest.growth === 1 && (rest.food || rest.safe) ? undefined : rest.growth;
  return { ...rest, food, growth, goals: goal ? [goal] : (goals ?? []), id: board.id(), meta: board.meta(), axes: board.axes() };
}

/** Reads any format, or throws the cause. */
export function parse({ text, unfinished }: Written): Puzzle {
  const board = new Board(text);
  const puzzle = puzzleOf(board);
  board.free();
  return joined(puzzle, unfinished);
}

export const write = (draft: Puzzle, board: Board): Written => ({ text: board.write("json"), unfinished: partsOf(draft).unfinished });

/** The board of what is finished of `draft`, or throws why it is none. `board` is that of `before`; only rows that differ are sent. */
export function boardOf(draft: Puzzle, board: Board, before: Puzzle): Board {
  const { map, id, meta, axes, ...fields } = partsOf(draft).finished;
  const isSameSize = map.length === before.map.length && map[0]?.length === before.map[0]?.length;
  const changes = map.flatMap((line, row) => (isSameSize && line === before.map[row] ? [] : [[row, line]]));
  return board.edited(JSON.stringify(fields), id, meta, axes, map.length, JSON.stringify(changes));
}

/** Throws why a move is illegal. */
export const after = (board: Board, moves: string): Position => JSON.parse(board.after(moves)) as Position;

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);
