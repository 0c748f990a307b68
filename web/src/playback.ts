// Play, pause, step and scrub.

import { button, input, part } from "./dom";

export class Playback {
  /** The number of moves shown as made. */
  at = 0;
  private length = 0;
  private timer?: number;

  constructor(private readonly changed: () => void) {
    button("play").onclick = () => (this.timer === undefined ? this.play() : this.pauseAt(this.at));
    button("back").onclick = () => this.pauseAt(this.at - 1);
    button("forward").onclick = () => this.pauseAt(this.at + 1);
    input("scrub").oninput = () => this.pauseAt(input("scrub").valueAsNumber);
  }

  reset(length: number): void {
    this.length = length;
    this.pauseAt(0);
  }

  /** Nothing moves until it is asked to. With reduced motion, it then moves slowly whatever the length. */
  private play(): void {
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const interval = isCalm ? 500 : Math.max(25, Math.min(200, 12_000 / this.length));
    const stride = Math.ceil((this.length * interval) / 30_000);
    const tick = (): void => (this.at + stride >= this.length ? this.pauseAt(this.length) : this.show(this.at + stride));
    this.timer = setInterval(tick, interval);
    this.show(this.at === this.length ? 0 : this.at);
  }

  private pauseAt(at: number): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.show(at);
  }

  private show(at: number): void {
    this.at = Math.max(0, Math.min(this.length, at));
    Object.assign(input("scrub"), { max: this.length, value: this.at });
    for (const control of [input("scrub"), button("play"), button("back"), button("forward")]) control.disabled = this.length === 0;
    button("play").textContent = this.timer === undefined ? "Play" : "Pause";
    part("clock").textContent = `${this.at} / ${this.length}`;
    this.changed();
  }
}
