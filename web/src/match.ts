// A game of classic snake, which the player and the user can pass between them.

import { button, input } from "./dom";
import { after, Board, puzzleOf, randomSeed } from "./library";
import { type Program, Runner } from "./runner";
import { prefersCalm } from "./sight";
import { onArrow } from "./steering";
import type { Match, Store } from "./store";
import { messageOf, openCellsOf, type Plan, type Puzzle, sizeOf, type Streets } from "./types";

/** A player that bides its time for this many answers in a row has no meal left that it dares. */
const PATIENCE = 16;
/** Time that the page could not keep up with is not made up for past this, in seconds. */
const MOST_BEHIND = 0.1;

export class Matches {
  private readonly runner: Runner;
  /** The game at the start of the plan, the moves before that, and the answers since the last meal. */
  private game?: { board: Board; puzzle: Puzzle; cells: number; moves: number; idle: number };
  /** The player's way to the next food, and how many of its moves are made. */
  private plan?: Plan & { made: number };
  /** They come with each plan, since their direction follows the snake's. */
  private streets?: Streets;
  private isAsking = false;
  /** The moves that are due, as of the last frame. */
  private clock = { due: 0, time: 0 };

  constructor(
    private readonly store: Store,
    program: Program,
  ) {
    this.runner = new Runner(program);
    if (prefersCalm()) input("speed").value = "1";
    onArrow(store, (letter) => store.state.tool === "watch" && this.steer(letter));
    button("run").onclick = () => store.update({ isPlaying: !store.state.isPlaying });
    button("again").onclick = input("open-board").onchange = () => this.start("");
    input("streets").onchange = () => {
      this.streets = undefined;
      this.settle();
      this.show({ note: store.state.match?.note, promise: store.state.match?.promise });
      this.askForStreets();
    };
    store.listen((state, before) => {
      if (state.tool !== before.tool || state.work.source !== before.work.source) input("open-board").checked = false;
      if (state.tool !== "watch") this.dropPlan();
      // The user's own attempt is handed over as it stands.
      else if (before.tool !== "watch" || state.board !== before.board) this.start(before.tool === "steer" ? state.attempt.moves : "");
      else if (state.isPlaying && !before.isPlaying) {
        this.clock = { due: 1, time: performance.now() };
        this.advance();
      }
    });
    const frame = (): void => {
      if (store.state.isPlaying && store.state.match) this.advance();
      requestAnimationFrame(frame);
    };
    frame();
  }

  private openBoard(): Board {
    const { puzzle } = this.store;
    const [[rows, cols], { tail, wrap, growth }] = [sizeOf(puzzle), puzzle];
    const fields = { map: Array(rows).fill(".".repeat(cols)), snake: [[rows >> 1, cols >> 1]], goals: [], tail, wrap, growth };
    const empty = new Board(JSON.stringify(fields));
    const game = empty.toGame("", randomSeed());
    empty.free();
    return game;
  }

  /** Starts from the position after these moves, or on an open board if that is asked for. */
  private start(moves: string): void {
    this.dropPlan();
    try {
      const board = input("open-board").checked ? this.openBoard() : this.store.state.board.toGame(moves, randomSeed());
      const puzzle = puzzleOf(board);
      this.game?.board.free();
      this.game = { board, puzzle, cells: openCellsOf(puzzle), moves: 0, idle: 0 };
      this.streets = undefined;
      this.store.update({ isPlaying: false });
      this.show();
      this.askForStreets();
    } catch (error) {
      this.store.say(`No game can start here: ${messageOf(error)}.`);
    }
  }

  private dropPlan(): void {
    this.runner.forget();
    [this.plan, this.isAsking] = [undefined, false];
  }

  /** Makes moves for good; new food follows a meal. Throws why one is illegal. */
  private commit(moves: string): void {
    const { game } = this;
    if (!game || !moves) return;
    const board = game.board.play(moves, randomSeed());
    game.board.free();
    this.game = { ...game, board, moves: game.moves + moves.length };
  }

  /** Keeps the moves of the plan that are made, and drops the rest. */
  private settle(): void {
    this.commit(this.plan?.route.slice(0, this.plan.made) ?? "");
    this.dropPlan();
  }

  private steer(letter: string): void {
    let note = "You are steering. Press Play to hand the game back.";
    if (!this.game || this.store.state.match?.ending === "won") return;
    this.settle();
    try {
      this.commit(letter);
      this.game.idle = 0;
    } catch (error) {
      note = `That move ${messageOf(error)}.`;
    }
    this.store.update({ isPlaying: false });
    this.show({ note });
    this.askForStreets();
  }

  /** Makes the moves that are due, and asks for the next plan when one is used up. */
  private advance(): void {
    const [{ plan, game, clock }, time, speed] = [this, performance.now(), 2 ** input("speed").valueAsNumber];
    this.clock = { time, due: Math.min(clock.due + (speed * (time - clock.time)) / 1000, 1 + speed * MOST_BEHIND) };
    const moves = Math.min(Math.floor(this.clock.due), (plan?.route.length ?? 0) - (plan?.made ?? 0));
    if (plan && game && moves > 0) {
      this.clock.due -= moves;
      plan.made += moves;
      if (plan.made === plan.route.length) {
        game.idle = plan.eats ? 0 : game.idle + 1;
        this.commit(plan.route);
        this.plan = undefined;
      }
      this.show({ promise: plan.promise });
    }
    if (!this.plan && !this.isAsking && this.store.state.isPlaying) this.ask();
  }

  private askForStreets(): void {
    if (input("streets").checked && !this.streets) this.ask();
  }

  private ask(): void {
    if (!this.game) return;
    this.isAsking = true;
    this.runner.run({ kind: "next", json: this.game.board.write("json"), withStreets: input("streets").checked }, (reply) => {
      if (reply.kind === "failed") {
        this.dropPlan();
        this.store.update({ isPlaying: false, message: `The player failed: ${reply.message}.` });
      } else if (reply.kind === "plan") {
        [this.plan, this.isAsking] = [{ ...reply.plan, made: 0 }, false];
        this.streets = reply.streets;
        const { isPlaying, match } = this.store.state;
        if (match && this.streets) this.store.update({ match: { ...match, streets: this.streets } });
        if (isPlaying) this.advance();
      }
    });
  }

  private show(more: Partial<Match> = {}): void {
    const { game, plan } = this;
    if (!game) return;
    const position = after(game.board, plan?.route.slice(0, plan.made) ?? "");
    const ahead = plan ? after(game.board, plan.route).cells.slice(plan.made) : [];
    const isStalled = game.idle >= PATIENCE && !plan && game.board.livesOn();
    const ending = position.snake.length === game.cells ? "won" : position.stuck ? "died" : isStalled ? "stalled" : undefined;
    const match = { puzzle: game.puzzle, position, ahead, moves: game.moves + (plan?.made ?? 0), ending, streets: this.streets, ...more } as const;
    this.store.update({ match, isPlaying: this.store.state.isPlaying && !ending });
  }
}
