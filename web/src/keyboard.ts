// Edits by the keyboard. Arrows move the cursor. Space or Enter clicks, and an arrow with Shift drags.

import { part } from "./dom";
import type { Editor } from "./editor";
import { isWall } from "./edits";
import type { Store } from "./store";
import { type Cell, same, sizeOf } from "./types";
import { isEditing } from "./words";

export const ARROWS: Record<string, { letter: string; by: Cell } | undefined> = {
  ArrowUp: { letter: "U", by: [-1, 0] },
  ArrowDown: { letter: "D", by: [1, 0] },
  ArrowLeft: { letter: "L", by: [0, -1] },
  ArrowRight: { letter: "R", by: [0, 1] },
};

export function editByKeys(store: Store, editor: Editor): void {
  /** The cell of the last click, while the cursor is still there. A drag from it goes on with what the click began. */
  let clicked: Cell | undefined;
  const inside = ([row, col]: Cell): Cell => {
    const [rows, cols] = sizeOf(store.puzzle);
    return [Math.max(0, Math.min(rows - 1, row)), Math.max(0, Math.min(cols - 1, col))];
  };
  part("board").addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!isEditing(store.state.tool) || (!arrow && event.key !== " " && event.key !== "Enter")) return;
    event.preventDefault();
    const from = inside(store.state.cursor ?? store.puzzle.snake[0] ?? [0, 0]);
    const to = arrow ? inside([from[0] + arrow.by[0], from[1] + arrow.by[1]]) : from;
    if (!arrow) editor.press(from);
    if (!arrow || !event.shiftKey) editor.release();
    else {
      if (!same(editor.at, from)) editor.press(from, same(clicked, from) ? isWall(store.puzzle, from) : undefined);
      editor.dragTo(to);
    }
    clicked = arrow ? undefined : from;
    store.update({ cursor: editor.at ?? to });
  });
  part("board").addEventListener("blur", () => editor.release());
}
