// Runs one job at a time. The page cancels a job by ending the worker.

import { Board, initSync, read, solveAll } from "../../target/bindings/snakepath_web";
import { type Job, type Listing, messageOf, type Reply, type Result, type Study } from "./types";

const SOLVE_SECONDS = 30;
const STUDY_SECONDS = 1;

const reply = (message: Reply): void => postMessage(message);

function run(job: Job): void {
  if (job.kind === "read") return reply({ kind: "listing", listing: JSON.parse(read(job.text)) as Listing });
  if (job.kind === "solveAll") return reply({ kind: "results", text: solveAll(job.text) });
  const board = new Board(job.json);
  reply({ kind: "result", result: JSON.parse(board.solve(SOLVE_SECONDS)) as Result });
  for (const engine of ["auto", "astar", "bfs"]) {
    reply({ kind: "study", study: JSON.parse(board.study(engine, STUDY_SECONDS)) as Study });
  }
  board.free();
}

onmessage = ({ data }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  try {
    initSync({ module: data.module });
    run(data.job);
    reply({ kind: "done" });
  } catch (error) {
    reply({ kind: "failed", message: messageOf(error) });
  }
};
