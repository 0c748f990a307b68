// The body's code, and the three engines side by side.

import { count, part } from "./dom";
import { draw } from "./draw";
import type { Position, Puzzle, Study } from "./types";

const MOST_LINKS = 160;

export function showCode({ snake, code }: Position): void {
  const newest = document.createElement("b");
  newest.textContent = code[0] ?? "";
  const rest = code.slice(1, MOST_LINKS).join(" ") + (code.length > MOST_LINKS ? ` … ${count(2 * code.length, "bit")} in all` : "");
  part("code").replaceChildren(`head (${snake[0]?.join(", ") ?? ""})  `, newest, ` ${rest}`);
}

function caption({ status, moves, nodes, milliseconds }: Study): string {
  const answer = status === "shortest" ? count(moves ?? 0, "move") : status === "stopped" ? "gave up" : status;
  const time = milliseconds < 1 ? `${(milliseconds * 1000).toFixed(1)} µs` : `${milliseconds.toFixed(1)} ms`;
  return `${answer}\n${count(nodes, "position")} in ${time}`;
}

export function showEngines(puzzle: Puzzle, studies: readonly Study[]): void {
  for (const figure of part("engines").querySelectorAll("figure")) {
    const study = studies.find(({ engine }) => engine === figure.dataset.engine);
    const [canvas, text] = [figure.querySelector("canvas"), figure.querySelector("figcaption")];
    if (canvas) draw(canvas, { puzzle, looked: study?.looked ?? [] }, { width: figure.clientWidth, height: 300 });
    if (text) text.textContent = study ? caption(study) : "…";
  }
}
