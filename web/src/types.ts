// The shapes that cross between the page, its workers and the library.

export type Cell = readonly [row: number, col: number];

/** The JSON form. It is never changed in place, so old ones serve for undo. */
export interface Puzzle {
  readonly id?: unknown;
  readonly map: readonly string[];
  readonly snake: readonly Cell[];
  readonly goals: readonly Cell[];
  readonly tail: "vacates" | "blocks";
  readonly closed?: readonly (readonly [row: number, col: number, opens: number])[];
  readonly wrap?: boolean;
  readonly safe?: boolean;
}

export interface Position {
  snake: Cell[];
  /** Two bits for each link of the body. */
  code: string[];
  /** The cells that are still closed. */
  closed: Cell[];
  /** Where the head has been. */
  cells: Cell[];
  onGoal: boolean;
  stuck: boolean;
}

export interface Result {
  status: "shortest" | "unreachable" | "stopped";
  summary: string;
  moves?: number;
  route?: string;
  escape?: { lead: string; loop: string };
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

export interface Listing {
  puzzles: { name: string; json: string }[];
  errors: string[];
  count: number;
}

export type Job = { kind: "solve"; json: string } | { kind: "read"; text: string } | { kind: "solveAll"; text: string };

export type Reply =
  | { kind: "bounds"; bounds: Bounds }
  | { kind: "result"; result: Result }
  | { kind: "study"; study: Study }
  | { kind: "listing"; listing: Listing }
  | { kind: "results"; text: string }
  | { kind: "failed"; message: string }
  | { kind: "done" };

export const same = (a: Cell | undefined, b: Cell | undefined): boolean => !!a && !!b && a[0] === b[0] && a[1] === b[1];
export const sizeOf = (puzzle: Puzzle): [rows: number, cols: number] => [puzzle.map.length, puzzle.map[0]?.length ?? 0];
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
