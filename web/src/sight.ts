// Keeps the stage in the window: the whole answer, the board, and the controls that play it.

import { part } from "./dom";
import type { Room } from "./view";

/** In pixels: the least height that the board gets, and the gap that is left under the stage. */
const [LEAST_HEIGHT, GAP] = [200, 8];
/** A double click is over within this time. */
const DOUBLE_CLICK_MILLISECONDS = 400;

export const prefersCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The board gets what the rest of the stage leaves of the window. On a phone, the header may scroll away for it. */
export function roomForBoard(): Room {
  const [page, stage, frame] = [part("page"), part("stage"), part("frame")];
  const above = stage.offsetWidth < page.offsetWidth ? page.offsetTop : GAP;
  const taken = above + stage.offsetHeight - frame.offsetHeight + GAP;
  return { width: frame.clientWidth, height: Math.max(LEAST_HEIGHT, document.documentElement.clientHeight - taken) };
}

const TEXTS = ["answer", "facts", "score"];

/** Texts get the lines that they need and keep them, so that the board does not jump to and fro under the pointer. */
export function keepLines(): void {
  const heights = TEXTS.map((id) => [part(id), part(id).getBoundingClientRect().height] as const);
  for (const [text, height] of heights) text.style.minHeight = height > 0 ? `${height}px` : "";
}

export function freeLines(): void {
  for (const id of TEXTS) part(id).style.minHeight = "";
}

let lastClick = -Infinity;
addEventListener("pointerup", () => (lastClick = performance.now()), true);
// After any other input, the next click is meant on its own.
for (const type of ["keydown", "paste", "drop"]) addEventListener(type, () => (lastClick = -Infinity), true);

export function revealStage(): void {
  const before = scrollY;
  part("stage").scrollIntoView({ block: "nearest" });
  // The rest of a double click would land on whatever has come under the pointer.
  const rest = lastClick + DOUBLE_CLICK_MILLISECONDS - performance.now();
  if (scrollY === before || rest <= 0) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), rest);
}

