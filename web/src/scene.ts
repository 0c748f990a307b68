// What a state puts on the board.

import { hasDraftQueue } from "./draft";
import { after } from "./library";
import { roomForBoard } from "./sight";
import type { Answer, State } from "./store";
import { type Cell, type Position, type Puzzle, sizeOf, type Streets } from "./types";
import { type Lens, lensOf } from "./view";

export interface Scene {
  readonly puzzle: Puzzle;
  readonly position: Position;
  /** The way ahead or, for the user's own moves, behind. */
  readonly route: readonly Cell[];
  readonly isEscape?: boolean;
  readonly streets?: Streets;
}

/** The route on show. Among rivals it starts with the move to play, which the shortest may not. */
export const routeOf = ({ advice, result }: Answer): string => (advice ?? result)?.route ?? "";

/** That route and, after a safe meal, one lap of the escape. */
export function movesOf(answer: Answer): string {
  const escape = (answer.advice ?? answer.result)?.escape;
  return routeOf(answer) + (escape ? escape.lead + escape.loop : "");
}

/** Remembers its last answer, since a long snake takes a while to play and most changes leave it alone. */
function remembering(): (state: State, moves: string) => Position {
  let last: { board: State["board"]; moves: string; position: Position } | undefined;
  return ({ board, work: { puzzle } }, moves) => {
    if (last?.board !== board || last.moves !== moves) {
      const position = after(board, moves);
      last = { board, moves, position: hasDraftQueue(puzzle) ? { ...position, queue: puzzle.queue ?? [] } : position };
    }
    return last.position;
  };
}

const [positionNow, positionAtEnd] = [remembering(), remembering()];
export const positionAtStart = ((position) => (state: State) => position(state, ""))(remembering());

export function sceneOf(state: State): Scene {
  const { work, tool, match, attempt, answer, at } = state;
  if (match) return { puzzle: match.puzzle, position: match.position, route: match.ahead, streets: match.streets };
  const moves = movesOf(answer);
  const position = positionNow(state, tool === "steer" ? attempt.moves : moves.slice(0, at));
  if (tool === "steer") return { puzzle: work.puzzle, position, route: position.cells };
  const meal = routeOf(answer).length;
  const isEscape = at >= meal && moves.length > meal;
  return { puzzle: work.puzzle, position, isEscape, route: positionAtEnd(state, moves).cells.slice(at, isEscape ? undefined : meal + 1) };
}

export const lensFor = ({ work, view }: State): Lens => lensOf(sizeOf(work.puzzle), view, roomForBoard());
