// The library's boards, in the page's terms. The library decides what is valid.

import { Board } from "../../target/bindings/snakepath_web";
import { type Cell, hasDraftPose, type Position, type Puzzle } from "./types";

export { Board };

/** The board's puzzle, with one spelling for goals. */
export function puzzleOf(board: Board): Puzzle {
  const { goal, goals, ...rest } = JSON.parse(board.fields()) as Puzzle & { goal?: Cell; goals?: Cell[] };
  return { ...rest, goals: goal ? [goal] : (goals ?? []), id: board.id(), axes: board.axes() };
}

/** Reads any format, or throws the cause. */
export function parse(text: string): Puzzle {
  const board = new Board(text);
  const puzzle = puzzleOf(board);
  board.free();
  return puzzle;
}

/** The board of `puzzle`, or throws why it is none. `board` is that of `before`; only rows that differ are sent. */
export function boardOf(puzzle: Puzzle, board: Board, before: Puzzle): Board {
  const { map, id, axes, ...fields } = puzzle;
  const pose = hasDraftPose(puzzle) ? undefined : puzzle.pose;
  const growth = puzzle.food || pose ? puzzle.growth : undefined;
  const isSameSize = map.length === before.map.length && map[0]?.length === before.map[0]?.length;
  const changes = map.flatMap((line, row) => (isSameSize && line === before.map[row] ? [] : [[row, line]]));
  return board.edited(JSON.stringify({ ...fields, pose, growth }), id, axes, map.length, JSON.stringify(changes));
}

/** Throws why a move is illegal. */
export const after = (board: Board, moves: string): Position => JSON.parse(board.after(moves)) as Position;

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);
