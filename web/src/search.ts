// Keeps an answer coming for the puzzle in hand.

import { isUnfinished } from "./draft";
import { type Program, Runner } from "./runner";
import type { Answer, Store } from "./store";
import { messageOf, type Reply, sizeOf } from "./types";

/** A board takes this many milliseconds for each million cells to hand to a worker, so a large one waits for a pause. */
const DELAY_PER_MILLION = 20;

function withReply(answer: Answer, reply: Reply): Answer {
  switch (reply.kind) {
    case "study":
      return { ...answer, studies: [...answer.studies, reply.study] };
    case "failed":
      return { ...answer, failure: reply.message };
    default:
      return { ...answer, ...reply };
  }
}

export function keepAnswering(store: Store, program: Program): void {
  const runner = new Runner(program);
  let timer: number | undefined;
  const receive = (reply: Reply): void => store.update({ answer: withReply(store.state.answer, reply) });
  const start = (): void => {
    try {
      if (!isUnfinished(store.puzzle)) runner.run({ kind: "solve", json: store.state.board.write("json") }, receive);
    } catch (error) {
      receive({ kind: "failed", message: messageOf(error) });
    }
  };
  store.listen((state, before) => {
    if (state.board === before.board) return;
    const [rows, cols] = sizeOf(state.work.puzzle);
    runner.forget();
    clearTimeout(timer);
    timer = setTimeout(start, (rows * cols * DELAY_PER_MILLION) / 1e6);
  });
  start();
}
