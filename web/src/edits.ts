// Proposed changes to a puzzle. The library refuses those that break a rule.

import { type Cell, count, keyOf, type Marked, type Place, poseLength, type Puzzle, same, sizeOf } from "./types";

const has = (cells: readonly Place[] | undefined, cell: Cell): boolean => !!cells?.some((other) => same(other, cell));
const ranked = (cell: Cell, rank = 0): Marked => (rank > 0 ? [...cell, rank] : cell);

export const isWall = (puzzle: Puzzle, [row, col]: Cell): boolean => puzzle.map[row]?.[col] === "#";
export const isBody = (puzzle: Puzzle, cell: Cell): boolean => has(puzzle.snake, cell);
export const isGoal = (puzzle: Puzzle, cell: Cell): boolean => has(puzzle.goals, cell);
export const isFood = (puzzle: Puzzle, cell: Cell): boolean => has(puzzle.food, cell);
export const isQueued = (puzzle: Puzzle, cell: Cell): boolean => has(puzzle.queue, cell);

/** A new wall passes over all that lies on the board. */
export function paint(puzzle: Puzzle, cells: readonly Cell[], wall: boolean): Puzzle {
  const things = [puzzle.snake, puzzle.goals, puzzle.food ?? [], puzzle.queue ?? [], puzzle.pose ?? [], ...(puzzle.rivals ?? []).map(({ snake }) => snake)];
  const taken = new Set(wall ? things.flat().map(keyOf) : []);
  const changed = cells.filter((cell) => isWall(puzzle, cell) !== wall && !taken.has(keyOf(cell)));
  const map = [...puzzle.map];
  for (const [row, col] of changed) map[row] = `${map[row]?.slice(0, col)}${wall ? "#" : "."}${map[row]?.slice(col + 1)}`;
  return changed.length > 0 ? { ...puzzle, map } : puzzle;
}

export const withoutWalls = (puzzle: Puzzle): Puzzle => ({ ...puzzle, map: puzzle.map.map((line) => ".".repeat(line.length)) });

export function toggleGoal(puzzle: Puzzle, cell: Cell): Puzzle {
  const others = puzzle.goals.filter((goal) => !same(goal, cell));
  return { ...paint(puzzle, [cell], false), goals: isGoal(puzzle, cell) ? others : [...others, cell], pose: undefined };
}

/** A food of another rank gets this one, and only then does a click remove it. */
export function toggleFood(puzzle: Puzzle, cell: Cell, rank: number): Puzzle {
  const others = puzzle.food?.filter((food) => !same(food, cell)) ?? [];
  const isThere = puzzle.food?.some((food) => same(food, cell) && (food[2] ?? 0) === rank);
  const food = isThere ? others : [...others, ranked(cell, rank)];
  return { ...paint(puzzle, [cell], false), food: food.length > 0 ? food : undefined };
}

/** An empty queue stays only where food lies twice on a cell, which no other puzzle allows. */
export function withQueue(puzzle: Puzzle, queue: readonly Cell[]): Puzzle {
  const { food = [] } = puzzle;
  const isNeeded = queue.length > 0 || new Set(food.map(keyOf)).size < food.length;
  return { ...puzzle, queue: isNeeded ? queue : undefined };
}

/** Adds a cell to the end of the queue, or takes its last food out. The first of all is the food to start from. */
export function toggleQueued(puzzle: Puzzle, cell: Cell): Puzzle {
  const queue = puzzle.queue ?? [];
  const last = queue.findLastIndex((other) => same(other, cell));
  if (last >= 0) return withQueue(puzzle, queue.toSpliced(last, 1));
  if (!puzzle.food?.length) return toggleFood(puzzle, cell, 0);
  return { ...paint(puzzle, [cell], false), queue: [...queue, cell] };
}

export function moveQueued(puzzle: Puzzle, from: Cell, to: Cell): Puzzle {
  if (isWall(puzzle, to) || isQueued(puzzle, to)) return puzzle;
  return { ...puzzle, queue: puzzle.queue?.map((cell) => (same(cell, from) ? to : cell)) };
}

export function moveGoal(puzzle: Puzzle, from: Cell, to: Cell): Puzzle {
  if (isWall(puzzle, to) || isGoal(puzzle, to)) return puzzle;
  return { ...puzzle, goals: puzzle.goals.map((goal) => (same(goal, from) ? to : goal)) };
}

export function moveFood(puzzle: Puzzle, from: Cell, to: Cell): Puzzle {
  if (isWall(puzzle, to) || isFood(puzzle, to)) return puzzle;
  return { ...puzzle, food: puzzle.food?.map((food) => (same(food, from) ? ranked(to, food[2]) : food)) };
}

/** Pulls one end to `cell`. The rest follows, or with `resize` stays, and backing up then shortens the snake. */
export function pull(puzzle: Puzzle, end: "head" | "tail", cell: Cell, resize: boolean): Puzzle {
  const body = puzzle.snake.filter((segment, index) => !same(segment, puzzle.snake[index - 1]));
  const owed = puzzle.snake.length - body.length;
  const chain = end === "head" ? body : body.toReversed();
  const pulled = !resize ? [cell, ...chain.slice(0, -1)] : same(cell, chain[1]) ? chain.slice(1) : [cell, ...chain];
  const snake = end === "head" ? pulled : pulled.toReversed();
  return { ...puzzle, snake: snake.concat(Array<Cell>(owed).fill(snake.at(-1) ?? cell)) };
}

export const startPose = (puzzle: Puzzle, cell: Cell): Puzzle => ({ ...paint(puzzle, [cell], false), pose: [cell], goals: [] });

/** Pulls the pose's head to `cell`. It grows to the length that it needs, and from there the rest follows. */
export function pullPose(puzzle: Puzzle, cell: Cell): Puzzle {
  const pose = puzzle.pose ?? [];
  const rest = pose.slice(0, poseLength(puzzle) - 1);
  if (same(cell, pose[1])) return { ...puzzle, pose: pose.slice(1) };
  return isWall(puzzle, cell) || has(rest, cell) ? puzzle : { ...puzzle, pose: [cell, ...rest] };
}

export function shift(puzzle: Puzzle, from: Cell, to: Cell): Puzzle {
  return { ...puzzle, snake: puzzle.snake.map(([row, col]) => [row + to[0] - from[0], col + to[1] - from[1]]) };
}

/** Keeps what still fits, and says what does not. A snake keeps its longest piece, and a last goal moves to the edge. */
export function resize(puzzle: Puzzle, rows: number, cols: number): { resized: Puzzle; lost: string[] } {
  const [oldRows, oldCols] = sizeOf(puzzle);
  const fits = ([row, col]: Place): boolean => row < rows && col < cols;
  const pullIn = ([row, col]: Cell): Cell => [Math.min(row, rows - 1), Math.min(col, cols - 1)];
  const longestPiece = (chain: readonly Cell[]): readonly Cell[] => {
    let [start, best] = [0, { start: 0, end: 0 }];
    chain.forEach((cell, index) => {
      const [row, col] = chain[index - 1] ?? cell;
      const isTorn = (rows !== oldRows && Math.abs(row - cell[0]) > 1) || (cols !== oldCols && Math.abs(col - cell[1]) > 1);
      start = !fits(cell) ? index + 1 : isTorn ? index : start;
      if (index + 1 - start > best.end - best.start) best = { start, end: index + 1 };
    });
    return chain.slice(best.start, best.end);
  };
  const [piece, pose] = [longestPiece(puzzle.snake), longestPiece(puzzle.pose ?? [])];
  const [goals, food] = [puzzle.goals.filter(fits), puzzle.food?.filter(fits)];
  const resized: Puzzle = {
    ...puzzle,
    map: Array.from({ length: rows }, (_, row) => (puzzle.map[row] ?? "").slice(0, cols).padEnd(cols, ".")),
    snake: piece.length > 0 ? piece : puzzle.snake.slice(0, 1).map(pullIn),
    goals: goals.length > 0 ? goals : puzzle.goals.slice(0, 1).map(pullIn),
    food: food?.length ? food : undefined,
    queue: withQueue({ ...puzzle, food }, puzzle.queue?.filter(fits) ?? []).queue,
    pose: pose.length > 0 ? pose : undefined,
    closed: puzzle.closed?.filter(fits),
    hazards: puzzle.hazards?.filter(fits),
    rivals: puzzle.rivals?.filter(({ snake }) => snake.every(fits)),
  };
  const walls = ({ map }: Puzzle): number => map.reduce((sum, line) => sum + line.length - line.replaceAll("#", "").length, 0);
  const parts = [["snake", "segment"], ["goals", "goal"], ["food", "food"], ["queue", "queued food"], ["pose", "pose segment"], ["closed", "closed cell"], ["hazards", "hazard"], ["rivals", "rival"]] as const;
  const losses = parts.map(([field, noun]) => [(puzzle[field]?.length ?? 0) - (resized[field]?.length ?? 0), noun] as const);
  const lost = [...losses, [walls(puzzle) - walls(resized), "wall"] as const].filter(([number]) => number > 0).map(([number, noun]) => count(number, noun));
  const moved = [...(piece.length > 0 ? [] : resized.snake), ...(goals.length > 0 ? [] : resized.goals)];
  return { resized: paint(resized, moved, false), lost: moved.length > 0 ? [...lost, "what moved to the edge"] : lost };
}
