// What a state puts on the board.

import { part } from "./dom";
import { after } from "./library";
import type { State } from "./store";
import { type Cell, type Position, type Puzzle, type Result, sizeOf } from "./types";
import { type Lens, lensOf, type Room } from "./view";

export interface Scene {
  readonly puzzle: Puzzle;
  readonly position: Position;
  /** The way ahead or, for the user's own moves, behind. */
  readonly route: readonly Cell[];
  readonly isEscape?: boolean;
}

/** The route and, after a safe meal, one lap of the escape. */
export const movesOf = (result?: Result): string => (result?.route ?? "") + (result?.escape?.lead ?? "") + (result?.escape?.loop ?? "");

/** Remembers its last answer, since a long snake takes a while to play and most changes leave it alone. */
function remembering(): (state: State, moves: string) => Position {
  let last: [State["board"], string, Position] | undefined;
  return ({ board }, moves) => (last?.[0] === board && last[1] === moves ? last : (last = [board, moves, after(board, moves)]))[2];
}

const [positionNow, positionAtEnd] = [remembering(), remembering()];
export const positionAtStart = ((position) => (state: State) => position(state, ""))(remembering());

export function sceneOf(state: State): Scene {
  const { work, tool, match, attempt, answer, at } = state;
  if (match) return { puzzle: match.puzzle, position: match.position, route: match.ahead };
  const moves = movesOf(answer.result);
  const position = positionNow(state, tool === "steer" ? attempt.moves : moves.slice(0, at));
  if (tool === "steer") return { puzzle: work.puzzle, position, route: position.cells };
  const meal = answer.result?.moves ?? 0;
  const isEscape = at >= meal && moves.length > meal;
  return { puzzle: work.puzzle, position, isEscape, route: positionAtEnd(state, moves).cells.slice(at, isEscape ? undefined : meal + 1) };
}

export const roomForBoard = (): Room => ({ width: part("frame").clientWidth, height: Math.max(240, innerHeight - 240) });
export const lensFor = ({ work, view }: State): Lens => lensOf(sizeOf(work.puzzle), view, roomForBoard());
