// Turns presses and drags on cells into edits.

import * as edits from "./edits";
import { asOneLine, isOneLine, underFood, withoutFood } from "./line";
import type { Store } from "./store";
import { type Cell, type Puzzle, same } from "./types";

/** What a press takes hold of. */
interface Grip {
  /** The puzzle after the press. */
  first?: Puzzle;
  /** The puzzle after a click that never became a drag. */
  click?: Puzzle;
  drag: (puzzle: Puzzle, from: Cell, to: Cell) => Puzzle;
  /** Whether a drag goes straight to the pointer, and not cell by cell. */
  jumps?: boolean;
  /** Whether it goes on where it changes nothing. */
  isStroke?: boolean;
}

/** The cells from one to another, each beside the last. */
function between(from: Cell, to: Cell): Cell[] {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(right);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const rows = Math.round((Math.abs(down) * step) / (steps || 1));
    return [from[0] + Math.sign(down) * rows, from[1] + Math.sign(right) * (step - rows)];
  });
}

export class Editor {
  private held?: Grip & { at: Cell };

  constructor(private readonly store: Store) {
    // Undo, a paste or another tool ends a drag, whose grip would be on what is no longer there.
    store.listen(({ work, tool }, before) => {
      if (tool !== before.tool || (work !== before.work && store.gesture !== this.held)) this.held = undefined;
    });
  }

  /** Where the drag in progress is. */
  get at(): Cell | undefined {
    return this.held?.at;
  }

  /** Whether `at` has something small that a drag would move. */
  isHandle(at: Cell): boolean {
    const puzzle = this.isUnderFood() ? withoutFood(this.store.puzzle) : this.store.puzzle;
    const ends = [puzzle.snake[0], puzzle.snake.at(-1), this.store.state.tool === "pose" ? puzzle.pose?.[0] : undefined];
    return ends.some((end) => same(end, at)) || edits.isGoal(puzzle, at) || edits.isFood(puzzle, at) || edits.isQueued(puzzle, at);
  }

  /** While the route is being played, the snake is not where the puzzle has it, so a press only rewinds. */
  press(at: Cell, paintsWall?: boolean): void {
    const { store } = this;
    if (store.state.at > 0 || store.state.isPlaying) return store.update({ at: 0, isPlaying: false });
    this.held = { ...this.grip(at, paintsWall), at };
    this.apply(this.held.first);
  }

  /** A drag is no click, even if it gets nowhere. */
  dragTo(target: Cell): void {
    const { held, store } = this;
    if (held) held.click = undefined;
    while (held && !same(held.at, target)) {
      const [down, right] = [target[0] - held.at[0], target[1] - held.at[1]];
      const steps: Cell[] = [
        [held.at[0] + Math.sign(down), held.at[1]],
        [held.at[0], held.at[1] + Math.sign(right)],
      ];
      const tries = held.jumps ? [target] : Math.abs(down) >= Math.abs(right) ? steps : steps.reverse();
      const next = tries.find((to) => {
        const proposed = same(to, held.at) ? store.puzzle : held.drag(store.puzzle, held.at, to);
        return proposed !== store.puzzle && store.edit(proposed, held) === undefined;
      });
      if (next || held.isStroke) held.at = next ?? target;
      else return;
    }
  }

  release(): void {
    this.apply(this.held?.click);
    if (this.held) this.store.finish(this.held);
    this.held = undefined;
  }

  /** Takes back all that the drag has done. */
  abandon(): void {
    if (this.held) this.store.abandon(this.held);
    this.held = undefined;
  }

  private apply(puzzle?: Puzzle): void {
    const refusal = puzzle && this.store.edit(puzzle, this.held);
    if (refusal) this.store.say(`Not changed: ${refusal}.`);
  }

  private isUnderFood(): boolean {
    const { puzzle, state } = this.store;
    return (state.tool === "walls" || state.tool === "snake") && isOneLine(puzzle);
  }

  private grip(at: Cell, paintsWall?: boolean): Grip {
    const { puzzle } = this.store;
    if (!this.isUnderFood()) return this.gripOn(puzzle, at, paintsWall);
    const grip = this.gripOn(withoutFood(puzzle), at, paintsWall);
    return { ...grip, first: grip.first && asOneLine(grip.first), drag: (now, from, to) => underFood(now, (bare) => grip.drag(bare, from, to)) };
  }

  private gripOn(puzzle: Puzzle, at: Cell, paintsWall?: boolean): Grip {
    const { state } = this.store;
    const { tool } = state;
    const end = same(at, puzzle.snake[0]) ? "head" : same(at, puzzle.snake.at(-1)) ? "tail" : undefined;
    const [isGoal, isFood, isQueued] = [edits.isGoal(puzzle, at), edits.isFood(puzzle, at), edits.isQueued(puzzle, at)];
    if (tool === "pose") {
      return { first: same(at, puzzle.pose?.[0]) ? undefined : edits.startPose(puzzle, at), drag: (now, _, to) => edits.pullPose(now, to) };
    }
    if (tool === "goals") return { [isGoal ? "click" : "first"]: edits.toggleGoal(puzzle, at), drag: edits.moveGoal, jumps: true };
    if (tool === "food") {
      const toggled = edits.toggleFood(puzzle, at, state.rank);
      return { [isFood ? "click" : "first"]: toggled, drag: edits.moveFood, jumps: true };
    }
    if (tool === "queue") {
      const drag = isQueued || (!isFood && puzzle.food?.length) ? edits.moveQueued : edits.moveFood;
      return { [isQueued || isFood ? "click" : "first"]: edits.toggleQueued(puzzle, at), drag, jumps: true };
    }
    const move = isGoal ? edits.moveGoal : isFood ? edits.moveFood : isQueued ? edits.moveQueued : undefined;
    if (move && !(end && tool === "snake")) return { drag: move, jumps: true };
    if (end) return { drag: (now, _, to) => edits.pull(now, end, to, tool === "snake") };
    if (edits.isBody(puzzle, at)) return { drag: edits.shift, jumps: true };
    if (tool === "snake") {
      return { first: { ...edits.paint(puzzle, [at], false), snake: [at] }, drag: (now, _, to) => edits.pull(now, "head", to, true) };
    }
    const wall = paintsWall ?? !edits.isWall(puzzle, at);
    return { first: edits.paint(puzzle, [at], wall), drag: (now, from, to) => edits.paint(now, between(from, to), wall), jumps: true, isStroke: true };
  }
}
