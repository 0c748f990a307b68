// The walls in sight, as an image with at most one pixel for each pixel of the screen.

import type { Puzzle } from "./types";

export interface Window {
  readonly top: number;
  readonly left: number;
  readonly rows: number;
  readonly cols: number;
  /** The cells along the side of one pixel. */
  readonly step: number;
}

/** A pixel with any wall in it is at least this opaque, so that a thin wall shows on a large board. */
const FAINTEST = 110;

/** The last image of each canvas: walls take the longest to trace, and seldom change. */
const images = new WeakMap<HTMLCanvasElement, { map: Puzzle["map"]; key: string; image: HTMLCanvasElement }>();

export function wallImage(canvas: HTMLCanvasElement, map: Puzzle["map"], window: Window, colour: string): HTMLCanvasElement {
  const [known, key] = [images.get(canvas), JSON.stringify([window, colour])];
  if (known?.map === map && known.key === key) return known.image;
  const { top, left, rows, cols, step } = window;
  const [width, height] = [Math.ceil(cols / step), Math.ceil(rows / step)];
  const pixels = new ImageData(width, height);
  const share = (255 - FAINTEST) / step ** 2;
  map.slice(top, top + rows).forEach((line, row) => {
    const start = Math.floor(row / step) * width;
    for (let col = line.indexOf("#", left); col >= 0 && col < left + cols; col = line.indexOf("#", col + 1)) {
      const alpha = 4 * (start + Math.floor((col - left) / step)) + 3;
      pixels.data[alpha] = (pixels.data[alpha] || FAINTEST) + share;
    }
  });
  const image = Object.assign(document.createElement("canvas"), { width, height });
  const pen = image.getContext("2d");
  pen?.putImageData(pixels, 0, 0);
  if (pen) Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: colour }).fillRect(0, 0, width, height);
  images.set(canvas, { map, key, image });
  return image;
}
