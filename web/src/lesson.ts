// The body's code, and the three engines side by side.

import { part } from "./dom";
import { draw } from "./draw";
import { positionAtStart } from "./scene";
import type { State } from "./store";
import { count, type Position, sizeOf, type Study } from "./types";
import { lensOf, WHOLE } from "./view";

const MOST_LINKS = 160;

export function showCode({ board }: State, { snake }: Position): void {
  const code = JSON.parse(board.code(JSON.stringify(snake.slice(0, MOST_LINKS + 1)))) as string[];
  const newest = Object.assign(document.createElement("b"), { textContent: code[0] ?? "" });
  const rest = code.slice(1).join(" ") + (snake.length > MOST_LINKS + 1 ? ` … ${count(2 * (snake.length - 1), "bit")} in all` : "");
  part("code").replaceChildren(`head (${snake[0]?.join(", ") ?? ""})  `, newest, ` ${rest}`);
}

function caption({ status, moves, nodes, milliseconds }: Study): string {
  const answer = status === "shortest" ? count(moves ?? 0, "move") : status === "stopped" ? "gave up" : status;
  const time = milliseconds < 1 ? `${(milliseconds * 1000).toFixed(1)} µs` : `${milliseconds.toFixed(1)} ms`;
  return `${answer}\n${count(nodes, "position")} in ${time}`;
}

export function showEngines(state: State): void {
  const scene = { puzzle: state.work.puzzle, position: positionAtStart(state), route: [] };
  for (const figure of part("engines").querySelectorAll("figure")) {
    const study = state.answer.studies.find(({ engine }) => engine === figure.dataset.engine);
    const [canvas, text] = [figure.querySelector("canvas"), figure.querySelector("figcaption")];
    const lens = lensOf(sizeOf(scene.puzzle), WHOLE, { width: figure.clientWidth, height: 300 });
    if (canvas) draw(canvas, scene, lens, { looked: study?.looked ?? [] });
    if (text) text.textContent = study ? caption(study) : "…";
  }
}
