// One-line puzzles, in which food lies on every free cell. It is part of the floor there, and follows the walls and the snake.

import { type Cell, keyOf, mealsOf, openCellsOf, type Puzzle } from "./types";

/** With less food than this, a full board is as likely to be chance. */
const LEAST_FOOD = 4;
const known = new WeakMap<Puzzle, boolean>();

export function isOneLine(puzzle: Puzzle): boolean {
  const { food = [], tail, snake } = puzzle;
  if (tail !== "blocks" || food.length < LEAST_FOOD || mealsOf(puzzle) > food.length) return false;
  const isFull = (): boolean => {
    const taken = new Set([...snake, ...food].map(keyOf));
    const isPlain = food.every(([row, col, rank]) => !rank && puzzle.map[row]?.[col] === ".");
    return isPlain && taken.size === openCellsOf(puzzle);
  };
  if (!known.has(puzzle)) known.set(puzzle, isFull());
  return known.get(puzzle) ?? false;
}

export function asOneLine(puzzle: Puzzle): Puzzle {
  const body = new Set(puzzle.snake.map(keyOf));
  const cells = puzzle.map.flatMap((line, row) => [...line.matchAll(/\./g)].map(({ index }): Cell => [row, index]));
  const food = cells.filter((cell) => !body.has(keyOf(cell)));
  return { ...puzzle, food: food.length > 0 ? food : undefined, queue: undefined, tail: "blocks" };
}

export const withoutFood = (puzzle: Puzzle): Puzzle => ({ ...puzzle, food: undefined });

/** Makes an edit of the walls or the snake. A one-line puzzle stays one. */
export function underFood(puzzle: Puzzle, edit: (puzzle: Puzzle) => Puzzle): Puzzle {
  if (!isOneLine(puzzle)) return edit(puzzle);
  const bare = withoutFood(puzzle);
  const edited = edit(bare);
  return edited === bare ? puzzle : asOneLine(edited);
}
