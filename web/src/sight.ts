// Keeps the stage in the window: the whole answer, the board, and the controls that play it.

import { part } from "./dom";
import type { Room } from "./view";

/** In pixels: the least height that the board gets, and the gap that is left under the stage. */
const [LEAST_HEIGHT, GAP] = [200, 8];
/** A double click is over within this time. */
const DOUBLE_CLICK_MILLISECONDS = 400;

export const prefersCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** The board gets what the rest of the stage leaves of the window, when the page is scrolled to its top. */
export function roomForBoard(): Room {
  const [stage, frame] = [part("stage"), part("frame")];
  const taken = part("page").offsetTop + stage.offsetHeight - frame.offsetHeight + GAP;
  return { width: frame.clientWidth, height: Math.max(LEAST_HEIGHT, document.documentElement.clientHeight - taken) };
}

/** A text gets the lines that it needs and keeps them, so that the board does not jump to and fro under the pointer. */
export function keepLines(id: string): void {
  part(id).style.minHeight = `${part(id).getBoundingClientRect().height}px`;
}

export function revealStage(): void {
  const before = scrollY;
  part("stage").scrollIntoView({ block: "nearest" });
  if (scrollY === before) return;
  // The rest of a double click would land on whatever has come under the pointer.
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), DOUBLE_CLICK_MILLISECONDS);
}

