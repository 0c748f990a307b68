// A worker whose latest job is the only one that counts.

import type { Bounds, Job, Reply } from "./types";

/** A job that is nearly done may finish, since starting a new worker takes longer. */
const GRACE_MILLISECONDS = 25;

/** All that a worker needs. It is fetched once, so that new workers start without the network. */
export interface Program {
  module: WebAssembly.Module;
  script: string;
}

export class Runner {
  private worker?: Worker;
  private listen?: (reply: Reply) => void;
  private isBusy = false;
  private next?: { job: Job; listen: (reply: Reply) => void };
  private timer?: number;

  constructor(private readonly program: Program) {}

  run(job: Job, listen: (reply: Reply) => void): void {
    this.listen = undefined;
    this.next = { job, listen };
    if (this.isBusy) this.timer ??= setTimeout(() => this.restart(), GRACE_MILLISECONDS);
    else this.startNext();
  }

  /** The job in hand no longer counts. */
  forget(): void {
    this.listen = this.next = undefined;
  }

  /** Ends the job in hand at once. */
  stop(): void {
    this.forget();
    this.restart();
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.startNext();
  }

  private startNext(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isBusy = this.next !== undefined;
    if (!this.next) return;
    this.worker ??= this.spawn();
    this.listen = this.next.listen;
    this.worker.postMessage({ module: this.program.module, job: this.next.job });
    this.next = undefined;
  }

  private spawn(): Worker {
    const worker = new Worker(this.program.script, { type: "module" });
    const receive = (reply: Reply): void => {
      if (worker !== this.worker) return;
      this.listen?.(reply);
      if (reply.kind === "failed") this.restart();
      if (reply.kind === "done") this.startNext();
    };
    // The library posts its bounds itself, as text.
    worker.onmessage = ({ data }: MessageEvent<Reply | string>) =>
      receive(typeof data === "string" ? { kind: "bounds", bounds: JSON.parse(data) as Bounds } : data);
    worker.onerror = () => receive({ kind: "failed", message: "the search could not be started" });
    return worker;
  }
}
