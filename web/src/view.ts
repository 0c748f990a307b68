// Which part of the board is in sight, and how large.

import type { Cell } from "./types";

export type Size = readonly [rows: number, cols: number];

export interface Room {
  readonly width: number;
  readonly height: number;
}

/** The scale over that which shows the whole board, and the top left corner in cells. */
export interface View {
  readonly zoom: number;
  readonly top: number;
  readonly left: number;
}

/** A view in some room: the pixels of a cell, and the size in pixels. Its corner is on the board. */
export interface Lens extends View, Room {
  readonly cell: number;
}

export const WHOLE: View = { zoom: 1, top: 0, left: 0 };
const LARGEST_CELL = 72;

export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

export function lensOf([rows, cols]: Size, view: View, room: Room): Lens {
  const fit = Math.min(room.width / cols, room.height / rows, LARGEST_CELL);
  const whole = fit >= 4 ? Math.floor(fit) : fit;
  const zoom = clamp(view.zoom, 1, Math.max(2, LARGEST_CELL / whole));
  const cell = whole * zoom;
  const [width, height] = [Math.min(room.width, cols * cell), Math.min(room.height, rows * cell)];
  return { zoom, cell, width, height, top: clamp(view.top, 0, rows - height / cell), left: clamp(view.left, 0, cols - width / cell) };
}

/** Zooms by `factor`, and keeps what is at `x`, `y` in its place. */
export function zoomed(size: Size, lens: Lens, room: Room, factor: number, [x, y]: readonly [number, number]): View {
  const next = lensOf(size, { ...lens, zoom: lens.zoom * factor }, room);
  // The picture is centred, so it grows to both sides.
  const left = lens.left + x / lens.cell - (x + (next.width - lens.width) / 2) / next.cell;
  return { zoom: next.zoom, top: lens.top + y / lens.cell - y / next.cell, left };
}

/** Moves no further than it takes to have `cell` well in sight. */
export function showing(lens: Lens, [row, col]: Cell): View {
  const along = (corner: number, at: number, span: number): number => clamp(corner, at + 1 - span * 0.8, at - span * 0.2);
  return { zoom: lens.zoom, top: along(lens.top, row, lens.height / lens.cell), left: along(lens.left, col, lens.width / lens.cell) };
}
