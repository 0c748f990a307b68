// The shapes that cross between the page, its workers and the library.

export type Cell = readonly [row: number, col: number];
/** A cell with a rank, a damage, or the move at which it opens. */
export type Marked<Mark = number> = readonly [row: number, col: number, mark?: Mark];
/** Any of those, where only the place counts. */
export type Place = Marked<unknown>;

/** The JSON form, in rows and columns. It is never changed in place, so old ones serve for undo. */
export interface Puzzle {
  /** These two are JSON text, since JavaScript would round a long number. */
  readonly id?: string;
  readonly meta?: string;
  /** How its files write cells. */
  readonly axes: string;
  readonly map: readonly string[];
  readonly snake: readonly Cell[];
  readonly goals: readonly Cell[];
  readonly tail: "vacates" | "blocks";
  readonly food?: readonly Marked[];
  /** Each meal puts a food on the next of these. While it is being laid, there may be no food to start from. */
  readonly queue?: readonly Cell[];
  readonly growth?: number;
  /** While it is being drawn, it may have the wrong length. */
  readonly pose?: readonly Cell[];
  /** The doors alone; the rivals' bodies are not among them. */
  readonly closed?: readonly Marked<number | "never">[];
  readonly health?: number;
  readonly full_health?: number;
  readonly hazards?: readonly Marked[];
  readonly rivals?: readonly { readonly snake: readonly Cell[]; readonly health?: number }[];
  readonly ruleset?: string;
  readonly wrap?: boolean;
  readonly safe?: boolean;
}

/** What some moves leave of a puzzle. */
export interface Position {
  snake: Cell[];
  /** With owed growth. */
  length: number;
  health: number | null;
  goals: Cell[];
  food: [row: number, col: number, rank: number, isThere: boolean][];
  /** What is still to come. */
  queue: readonly Cell[];
  closed: Cell[];
  rivals: Cell[][];
  /** Where the head has been. */
  cells: Cell[];
  done: boolean;
  stuck: boolean;
}

export interface Result {
  status: "shortest" | "unreachable" | "stopped";
  summary: string;
  moves?: number;
  route?: string;
  escape?: { lead: string; loop: string };
}

/** In Battlesnake: the move to play, and the shortest route that starts with it, or else that move alone. */
export interface Advice {
  move: string;
  route: string;
  escape?: Result["escape"];
  arrives: boolean;
}

export interface Bounds {
  lower: number;
  upper: number | null;
  nodes: number;
}

export interface Study {
  engine: string;
  status: Result["status"];
  moves: number | null;
  nodes: number;
  milliseconds: number;
  looked: [row: number, col: number, times: number][];
}

export interface Plan {
  route: string;
  promise: "wins" | "survives" | "neither";
  eats: boolean;
}

/** A byte for each cell, row by row, with a bit for each exit: up, down, left, right. */
export type Streets = Uint8Array;

/** Files, or pasted text with an empty name. */
export interface Texts {
  names: string[];
  texts: string[];
}

export interface Survey {
  count: number;
  bad: number;
  errors: string[];
  first: number | null;
}

/** One case of some texts, and the names of those from `from` on. */
export interface Pick {
  from: number;
  names: string[];
  json?: string;
  unmodelled?: string[];
  error?: string;
}

export type Job =
  | { kind: "solve"; json: string }
  | { kind: "next"; json: string; withStreets: boolean }
  | { kind: "hint" | "survives"; json: string; moves: string }
  | { kind: "read" | "solveAll"; files: Texts }
  | { kind: "pick"; files: Texts; index: number };

export type Reply =
  | { kind: "bounds"; bounds: Bounds }
  | { kind: "result"; result: Result; advice?: Advice }
  | { kind: "remark"; remark: string }
  | { kind: "study"; study: Study }
  | { kind: "plan"; plan: Plan; streets?: Streets }
  | { kind: "survives"; survives?: boolean }
  | { kind: "read"; survey: Survey; pick?: Pick }
  | { kind: "pick"; pick: Pick }
  | { kind: "results"; text: string }
  | { kind: "failed"; message: string }
  | { kind: "done" };

export const same = (a: Place | undefined, b: Place | undefined): boolean => !!a && !!b && a[0] === b[0] && a[1] === b[1];
export const sizeOf = (puzzle: Puzzle): [rows: number, cols: number] => [puzzle.map.length, puzzle.map[0]?.length ?? 0];
export const openCellsOf = ({ map }: Puzzle): number => map.reduce((sum, line) => sum + line.replaceAll("#", "").length, 0);
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
export const count = (number: number, noun: string): string => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** One number for a cell, for sets and maps. */
export const keyOf = ([row, col]: Place): number => row * 8192 + col;
export const mealsOf = ({ food, queue }: Puzzle | Position): number => (food?.length ?? 0) + (queue?.length ?? 0);

/** The segments that a pose must have: those of the snake after its last meal. */
export const poseLength = (puzzle: Puzzle): number => puzzle.snake.length + mealsOf(puzzle) * (puzzle.growth ?? 1);
