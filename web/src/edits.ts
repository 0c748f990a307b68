// Proposed changes to a puzzle. They know no rules: the library refuses those that break one.

import { type Cell, type Puzzle, same, sizeOf } from "./types";

export const isWall = (puzzle: Puzzle, [row, col]: Cell): boolean => puzzle.map[row]?.[col] === "#";
export const isGoal = (puzzle: Puzzle, cell: Cell): boolean => puzzle.goals.some((goal) => same(goal, cell));

export function paint(puzzle: Puzzle, cell: Cell, wall: boolean): Puzzle {
  if (isWall(puzzle, cell) === wall || (wall && isGoal(puzzle, cell))) return puzzle;
  const line = puzzle.map[cell[0]] ?? "";
  return { ...puzzle, map: puzzle.map.with(cell[0], line.slice(0, cell[1]) + (wall ? "#" : ".") + line.slice(cell[1] + 1)) };
}

export function toggleGoal(puzzle: Puzzle, cell: Cell): Puzzle {
  const others = puzzle.goals.filter((goal) => !same(goal, cell));
  return { ...paint(puzzle, cell, false), goals: isGoal(puzzle, cell) ? others : [...others, cell] };
}

export function moveGoal(puzzle: Puzzle, from: Cell, to: Cell): Puzzle {
  if (isWall(puzzle, to) || isGoal(puzzle, to)) return puzzle;
  return { ...puzzle, goals: puzzle.goals.map((goal) => (same(goal, from) ? to : goal)) };
}

/** Pulls one end to `cell`. The rest follows, or with `resize` stays, and backing up then shortens the snake. */
export function pull(puzzle: Puzzle, end: "head" | "tail", cell: Cell, resize: boolean): Puzzle {
  const body = puzzle.snake.filter((segment, index) => !same(segment, puzzle.snake[index - 1]));
  const chain = end === "head" ? body : body.toReversed();
  const pulled = !resize ? [cell, ...chain.slice(0, -1)] : same(cell, chain[1]) ? chain.slice(1) : [cell, ...chain];
  return { ...puzzle, snake: end === "head" ? pulled : pulled.toReversed() };
}

export function shift(puzzle: Puzzle, from: Cell, to: Cell): Puzzle {
  return { ...puzzle, snake: puzzle.snake.map(([row, col]) => [row + to[0] - from[0], col + to[1] - from[1]]) };
}

/** Keeps what still fits. A head or a last goal that does not moves to the edge. */
export function resize(puzzle: Puzzle, rows: number, cols: number): Puzzle {
  const fits = ([row, col]: readonly [number, number, ...number[]]): boolean => row < rows && col < cols;
  const pullIn = ([row, col]: Cell): Cell => [Math.min(row, rows - 1), Math.min(col, cols - 1)];
  const isCut = (cell: Cell, index: number): boolean => {
    const [row, col] = puzzle.snake[index - 1] ?? cell;
    const [oldRows, oldCols] = sizeOf(puzzle);
    return !fits(cell) || (rows !== oldRows && Math.abs(row - cell[0]) > 1) || (cols !== oldCols && Math.abs(col - cell[1]) > 1);
  };
  const cut = puzzle.snake.findIndex(isCut);
  const snake = cut < 0 ? puzzle.snake : puzzle.snake.slice(0, Math.max(cut, 1)).map(pullIn);
  const goals = puzzle.goals.some(fits) ? puzzle.goals.filter(fits) : puzzle.goals.slice(0, 1).map(pullIn);
  const map = Array.from({ length: rows }, (_, row) => (puzzle.map[row] ?? "").slice(0, cols).padEnd(cols, "."));
  const resized: Puzzle = { ...puzzle, map, snake, goals, closed: puzzle.closed?.filter(fits) };
  const moved = [...snake.slice(0, 1), ...goals.filter((goal) => !isGoal(puzzle, goal))];
  return moved.reduce((cleared, cell) => paint(cleared, cell, false), resized);
}
