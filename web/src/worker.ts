// Runs one job at a time. The page cancels a job by ending the worker.

import { Board, Files, initSync } from "../../target/bindings/snakepath_web";
import { type Advice, type Job, messageOf, type Pick, type Plan, type Reply, type Result, type Study, type Survey, type Texts } from "./types";

const SOLVE_SECONDS = 30;
/** For each further question about a board. */
const ASK_SECONDS = 3;
const STUDY_SECONDS = 1;
/** A bot has about as long for its move. */
const ADVICE_SECONDS = 0.5;

const reply = (message: Reply): void => postMessage(message);

function uniqueness(board: Board): string {
  const isUnique = board.isUnique(ASK_SECONDS);
  return isUnique === undefined ? "Others may be as short." : isUnique ? "It is the only solution." : "Others are as short.";
}

function solve(board: Board): void {
  const result = JSON.parse(board.solve(SOLVE_SECONDS)) as Result;
  // They go together, so that a route which loses to a rival is never on show.
  const advice = JSON.parse(board.advice(ADVICE_SECONDS)) as Advice | null;
  reply({ kind: "result", result, advice: advice ?? undefined });
  if (!advice && result.status === "shortest") reply({ kind: "remark", remark: uniqueness(board) });
  for (const engine of ["auto", "astar", "bfs"]) {
    reply({ kind: "study", study: JSON.parse(board.study(engine, STUDY_SECONDS)) as Study });
  }
}

function runOnBoard(job: Extract<Job, { json: string }>, board: Board): void {
  if (job.kind === "solve") solve(board);
  if (job.kind === "next") reply({ kind: "plan", plan: JSON.parse(board.next()) as Plan, streets: job.withStreets ? board.streets() : undefined });
  if (job.kind === "hint") reply({ kind: "result", result: JSON.parse(board.hint(job.moves, ASK_SECONDS)) as Result });
  if (job.kind === "survives") reply({ kind: "survives", survives: board.survives(job.moves, ASK_SECONDS) });
  board.free();
}

function runOnFiles(job: Extract<Job, { files: Texts }>, files: Files): void {
  const pick = (index: number): Pick => JSON.parse(files.pick(index)) as Pick;
  if (job.kind === "solveAll") reply({ kind: "results", text: files.solveAll() });
  if (job.kind === "pick") reply({ kind: "pick", pick: pick(job.index) });
  if (job.kind === "read") {
    const survey = JSON.parse(files.survey()) as Survey;
    reply({ kind: "read", survey, pick: survey.first === null ? undefined : pick(survey.first) });
  }
  files.free();
}

onmessage = ({ data: { module, job } }: MessageEvent<{ module: WebAssembly.Module; job: Job }>) => {
  try {
    initSync({ module });
    if ("json" in job) runOnBoard(job, new Board(job.json));
    else runOnFiles(job, new Files(job.files.names, job.files.texts));
    reply({ kind: "done" });
  } catch (error) {
    reply({ kind: "failed", message: messageOf(error) });
  }
};
