// The mouse and fingers on the board. The mouse edits. A finger taps, swipes or pinches, and edits once it has rested.

import { button, element } from "./dom";
import type { Editor } from "./editor";
import { lensFor } from "./scene";
import { roomForBoard } from "./sight";
import type { Store } from "./store";
import { type Cell, same, sizeOf } from "./types";
import { focusBoard } from "./typing";
import { clamp, WHOLE, zoomed } from "./view";
import { isEditing } from "./words";

type Point = readonly [x: number, y: number];

const HOLD_MILLISECONDS = 350;
/** A finger that has moved fewer pixels than this is still. */
const SLOP = 8;
/** The part of a pixel that keeps a point at the far edge inside the last cell. */
const EDGE = 0.01;
const ZOOM_STEP = 1.6;
const PIXELS_PER_DOUBLING = 200;

const apart = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Pointers {
  private readonly canvas = element("board", HTMLCanvasElement);
  /** Where each pointer that is down was last. */
  private readonly down = new Map<number, Point>();
  private mode?: "undecided" | "edit" | "pan";
  private timer?: number;
  /** The cell of the press, until the pointer has left it. */
  private pressed?: Cell;

  constructor(
    private readonly store: Store,
    private readonly editor: Editor,
  ) {
    const { canvas } = this;
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.lift(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    button("zoom-in").onclick = () => this.zoom(ZOOM_STEP);
    button("zoom-out").onclick = () => this.zoom(1 / ZOOM_STEP);
    button("zoom-fit").onclick = () => store.update({ view: WHOLE });
    canvas.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (!ctrlKey && !metaKey && "+=-".includes(key)) this.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    });
  }

  private isOnBoard([x, y]: Point): boolean {
    const { left, right, top, bottom } = this.canvas.getBoundingClientRect();
    return left <= x && x < right && top <= y && y < bottom;
  }

  /** The nearest cell in sight. */
  private cellAt([x, y]: Point): Cell {
    const [box, lens] = [this.canvas.getBoundingClientRect(), lensFor(this.store.state)];
    const along = (corner: number, pixel: number, pixels: number): number => Math.floor(corner + clamp(pixel, 0, pixels - EDGE) / lens.cell);
    return [along(lens.top, y - box.top, lens.height), along(lens.left, x - box.left, lens.width)];
  }

  private press(event: PointerEvent): void {
    const point = [event.clientX, event.clientY] as const;
    const cell = this.cellAt(point);
    // A number that is being typed counts first. It may resize the board, and an edit would wipe what is said of it.
    const isQuiet = focusBoard(this.store);
    this.canvas.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, point);
    clearTimeout(this.timer);
    // A second finger shows that the first was no edit. A drag by the keyboard is simply over.
    if (this.down.size > 1) this.editor.abandon();
    else this.editor.release();
    const [rows, cols] = sizeOf(this.store.puzzle);
    const edits = isQuiet && this.down.size === 1 && event.button === 0 && isEditing(this.store.state.tool) && cell[0] < rows && cell[1] < cols;
    if (!edits) this.mode = "pan";
    else if (event.pointerType !== "touch" || this.editor.isHandle(cell)) this.edit(cell);
    else {
      this.mode = "undecided";
      this.timer = setTimeout(() => this.edit(cell), HOLD_MILLISECONDS);
    }
  }

  private edit(cell: Cell): void {
    this.mode = "edit";
    this.pressed = cell;
    this.store.update({ cursor: undefined });
    this.editor.press(cell);
  }

  private move(event: PointerEvent): void {
    const [from, to] = [this.down.get(event.pointerId), [event.clientX, event.clientY] as const];
    if (!from || (this.mode === "undecided" && apart(from, to) < SLOP)) return;
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    this.down.set(event.pointerId, to);
    if (this.mode === "edit") return this.drag(to);
    clearTimeout(this.timer);
    this.mode = "pan";
    if (other) this.zoom(apart(to, other) / (apart(from, other) || 1), other);
    else if (!this.pan(from[0] - to[0], from[1] - to[1]) && event.pointerType === "touch") scrollBy(0, from[1] - to[1]);
  }

  private drag(to: Point): void {
    const cell = this.cellAt(to);
    if (same(cell, this.pressed) && this.isOnBoard(to)) return;
    this.pressed = undefined;
    this.editor.dragTo(cell);
  }

  private lift(event: PointerEvent): void {
    const point = this.down.get(event.pointerId);
    clearTimeout(this.timer);
    this.down.delete(event.pointerId);
    if (point && this.mode === "undecided" && event.type === "pointerup") this.edit(this.cellAt(point));
    this.editor.release();
    this.mode = this.down.size > 0 ? "pan" : undefined;
  }

  /** A pinch on a touchpad comes as the wheel with Ctrl. */
  private wheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey) this.zoom(2 ** (-event.deltaY / PIXELS_PER_DOUBLING), [event.clientX, event.clientY]);
    else if (!this.pan(event.deltaX, event.deltaY)) return;
    event.preventDefault();
  }

  /** Returns whether the view had anywhere to go. */
  private pan(right: number, down: number): boolean {
    const { state } = this.store;
    const lens = lensFor(state);
    const view = lensFor({ ...state, view: { zoom: lens.zoom, top: lens.top + down / lens.cell, left: lens.left + right / lens.cell } });
    const moves = view.top !== lens.top || view.left !== lens.left;
    if (moves) this.store.update({ view });
    return moves;
  }

  private zoom(factor: number, about?: Point): void {
    const [box, lens] = [this.canvas.getBoundingClientRect(), lensFor(this.store.state)];
    // The picture may not yet have been drawn at the size of the last step.
    const left = box.left + (box.width - lens.width) / 2;
    const point: Point = about ? [about[0] - left, about[1] - box.top] : [lens.width / 2, lens.height / 2];
    this.store.update({ view: zoomed(sizeOf(this.store.puzzle), lens, roomForBoard(), factor, point) });
  }
}
