// Paints a board on a canvas, in units of a cell.

import { type Cell, type Puzzle, sizeOf, type Study } from "./types";

export interface Scene {
  puzzle: Puzzle;
  snake?: readonly Cell[];
  closed?: readonly Cell[];
  route?: readonly Cell[];
  looked?: Study["looked"];
  cursor?: Cell;
}

const colour = (name: string): string => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Walls take the longest to trace, and seldom change. */
const wallPaths = new WeakMap<Puzzle["map"], Path2D>();

function walls(map: Puzzle["map"]): Path2D {
  const known = wallPaths.get(map);
  if (known) return known;
  const path = new Path2D();
  map.forEach((line, row) => {
    for (const run of line.matchAll(/#+/g)) path.rect(run.index, row, run[0].length, 1);
  });
  wallPaths.set(map, path);
  return path;
}

/** A line through cells. With `lanes`, each further pass through a cell is set off from the last. */
function line(pen: CanvasRenderingContext2D, cells: readonly Cell[], width: number, lanes: boolean): void {
  const passes = new Map<number, number>();
  let before: Cell | undefined;
  pen.beginPath();
  for (const [row, col] of cells) {
    const pass = passes.get(row * 8192 + col) ?? 0;
    if (lanes) passes.set(row * 8192 + col, pass + 1);
    const lane = [0.5, 0.7, 0.3][pass % 3] ?? 0.5;
    const [y, x] = [row + lane, col + lane];
    if (before && Math.abs(y - before[0]) + Math.abs(x - before[1]) > 1.9) {
      // Out at one edge and in at the other.
      const [down, right] = [y - before[0], x - before[1]].map((by) => (Math.abs(by) > 1.5 ? -Math.sign(by) : 0)) as [number, number];
      pen.lineTo(before[1] + right, before[0] + down);
      pen.moveTo(x - right, y - down);
    }
    pen.lineTo(x, y);
    before = [y, x];
  }
  Object.assign(pen, { lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke();
}

function dot(pen: CanvasRenderingContext2D, [row, col]: Cell, radius: number, fill: string): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(col + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
  pen.fill();
}

export function draw(canvas: HTMLCanvasElement, scene: Scene, most: { width: number; height: number }): void {
  const { puzzle, snake = puzzle.snake } = scene;
  const [rows, cols] = sizeOf(puzzle);
  const fit = Math.min(most.width / cols, most.height / rows, 72);
  const cell = fit >= 4 ? Math.floor(fit) : fit;
  canvas.style.width = `${cell * cols}px`;
  canvas.width = Math.max(1, Math.round(cell * cols * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(cell * rows * devicePixelRatio));
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(canvas.width / cols, canvas.height / rows);
  const fillCells = (cells: readonly Cell[], fill: string): void => {
    pen.fillStyle = fill;
    for (const [row, col] of cells) pen.fillRect(col, row, 1, 1);
  };

  pen.fillStyle = colour("floor");
  pen.fillRect(0, 0, cols, rows);
  fillCells(scene.closed ?? [], colour("closed"));
  pen.fillStyle = colour("line");
  for (let row = 1; row < rows && cell >= 8; row++) pen.fillRect(0, row, cols, 1 / cell);
  for (let col = 1; col < cols && cell >= 8; col++) pen.fillRect(col, 0, 1 / cell, rows);
  pen.fillStyle = colour("heat");
  const hottest = (scene.looked ?? []).reduce((most, [, , times]) => Math.max(most, times), 1000);
  for (const [row, col, times] of scene.looked ?? []) {
    pen.globalAlpha = 0.25 + (0.75 * Math.log(times)) / Math.log(hottest);
    pen.fillRect(col, row, 1, 1);
  }
  pen.globalAlpha = 1;
  pen.fillStyle = colour("wall");
  pen.fill(walls(puzzle.map));

  pen.strokeStyle = colour("body");
  line(pen, snake, scene.looked ? 0.3 : 0.62, false);
  const goal = colour("goal");
  for (const place of puzzle.goals) dot(pen, place, Math.max(0.32, 3 / cell), goal);
  pen.strokeStyle = colour("route");
  line(pen, scene.route ?? [], Math.max(0.11, 1.5 / cell), true);
  if (snake[0]) dot(pen, snake[0], Math.max(scene.looked ? 0.3 : 0.42, 3 / cell), colour("head"));
  if (scene.cursor) {
    Object.assign(pen, { lineWidth: 3 / cell, strokeStyle: colour("ink") });
    pen.strokeRect(scene.cursor[1] + 0.05, scene.cursor[0] + 0.05, 0.9, 0.9);
  }
}
