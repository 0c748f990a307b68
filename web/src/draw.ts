// Paints a board on a canvas, in units of a cell.

import { hasDraftPose } from "./draft";
import { isOneLine } from "./line";
import type { Scene } from "./scene";
import { type Cell, keyOf, type Marked, sizeOf, type Study } from "./types";
import type { Lens } from "./view";
import { wallImage } from "./walls";

type Pen = CanvasRenderingContext2D;

export interface Extras {
  looked?: Study["looked"];
  cursor?: Cell;
}

/** The pixels of a cell from which there is room for lines and streets between cells, and for numbers in them. */
export const LINES_FROM = 8;
const NUMBERS_FROM = 16;
/** Up, down, left and right. */
const WAYS: readonly Cell[] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

const styles = getComputedStyle(document.documentElement);
const colour = (name: string): string => styles.getPropertyValue(`--${name}`);

/** A line through cells. With `lanes`, each further pass through a cell is set off from the last. */
function line(pen: Pen, cells: readonly Cell[], width: number, lanes: boolean): void {
  const passes = new Map<number, number>();
  let before: Cell | undefined;
  pen.beginPath();
  for (const [row, col] of cells) {
    const pass = passes.get(keyOf([row, col])) ?? 0;
    if (lanes) passes.set(keyOf([row, col]), pass + 1);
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

function dot(pen: Pen, [row, col]: Marked, radius: number, fill: string): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(col + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
  pen.fill();
}

function fill(pen: Pen, cells: readonly Marked[], style: string): void {
  pen.fillStyle = style;
  for (const [row, col] of cells) pen.fillRect(col, row, 1, 1);
}

function inSight({ puzzle }: Scene, lens: Lens): { top: number; left: number; rows: number; cols: number } {
  const [allRows, allCols] = sizeOf(puzzle);
  const [top, left] = [Math.floor(lens.top), Math.floor(lens.left)];
  const lines = (pixels: number): number => Math.ceil(pixels / lens.cell) + 1;
  return { top, left, rows: Math.min(allRows - top, lines(lens.height)), cols: Math.min(allCols - left, lines(lens.width)) };
}

/** An arrowhead on each side by which the streets leave a cell. */
function streets(pen: Pen, scene: Scene, lens: Lens): void {
  if (!scene.streets || lens.cell < LINES_FROM) return;
  const [{ top, left, rows, cols }, [, allCols]] = [inSight(scene, lens), sizeOf(scene.puzzle)];
  pen.beginPath();
  for (let row = top; row < top + rows; row++) {
    for (let col = left; col < left + cols; col++) {
      const exits = scene.streets[row * allCols + col] ?? 0;
      for (const [down, right] of WAYS.filter((_, bit) => exits & (1 << bit))) {
        const [y, x] = [row + 0.5 + 0.36 * down, col + 0.5 + 0.36 * right];
        pen.moveTo(x + 0.24 * right, y + 0.24 * down);
        pen.lineTo(x + 0.12 * down, y + 0.12 * right);
        pen.lineTo(x - 0.12 * down, y - 0.12 * right);
      }
    }
  }
  pen.fillStyle = colour("street");
  pen.fill();
}

function ground(pen: Pen, scene: Scene, lens: Lens, looked: Study["looked"]): void {
  const { puzzle, position } = scene;
  const { top, left, rows, cols } = inSight(scene, lens);
  pen.fillStyle = colour("floor");
  pen.fillRect(left, top, cols, rows);
  fill(pen, puzzle.hazards?.filter(([, , damage = 0]) => damage > 0) ?? [], colour("hazard"));
  fill(pen, puzzle.hazards?.filter(([, , damage = 0]) => damage < 0) ?? [], colour("healing"));
  fill(pen, position.closed, colour("closed"));
  pen.fillStyle = colour("line");
  for (let row = 1; row < rows && lens.cell >= LINES_FROM; row++) pen.fillRect(left, top + row, cols, 1 / lens.cell);
  for (let col = 1; col < cols && lens.cell >= LINES_FROM; col++) pen.fillRect(left + col, top, 1 / lens.cell, rows);
  pen.fillStyle = colour("heat");
  const hottest = looked.reduce((most, [, , times]) => Math.max(most, times), 1000);
  for (const [row, col, times] of looked) {
    pen.globalAlpha = 0.25 + (0.75 * Math.log(times)) / Math.log(hottest);
    pen.fillRect(col, row, 1, 1);
  }
  const step = Math.ceil(1 / (lens.cell * devicePixelRatio));
  const walls = wallImage(pen.canvas, puzzle.map, { top, left, rows, cols, step }, colour("wall"));
  Object.assign(pen, { globalAlpha: 1, imageSmoothingEnabled: step > 1 });
  pen.drawImage(walls, left, top, walls.width * step, walls.height * step);
}

/** A disc with a number in it: filled if its food is there, and else a ring. */
function badge(pen: Pen, [row, col]: Cell, number: string, isThere: boolean): void {
  dot(pen, [row, col], 0.34, colour("food"));
  if (!isThere) dot(pen, [row, col], 0.28, colour("floor"));
  // Browsers keep a least size of font, so it is the pen that shrinks.
  pen.save();
  pen.transform(0.04, 0, 0, 0.04, col + 0.5, row + 0.52);
  Object.assign(pen, { font: "bold 10px sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: colour(isThere ? "page" : "ink") });
  pen.fillText(number, 0, 0, 12);
  pen.restore();
}

/** Food of a later rank, or in the queue, is faint. */
function food(pen: Pen, { puzzle, position }: Scene, cell: number): void {
  const [style, radius] = [colour("food"), isOneLine(puzzle) ? 0.14 : Math.max(0.3, 2 / cell)];
  pen.globalAlpha = 0.5;
  for (const place of position.queue) dot(pen, place, radius, style);
  for (const [row, col, , isThere] of position.food) {
    pen.globalAlpha = isThere ? 1 : 0.5;
    dot(pen, [row, col], radius, style);
  }
  pen.globalAlpha = 1;
}

/** Ranks, where there are several, and places in the queue: 1 is next, and "3+" has more to come after the third. */
function numbers(pen: Pen, { puzzle, position }: Scene): void {
  if (puzzle.food?.some(([, , rank]) => rank)) {
    for (const [row, col, rank, isThere] of position.food) badge(pen, [row, col], String(rank), isThere);
  }
  const served = new Set(position.food.map(([row, col]) => keyOf([row, col])));
  const places = new Map<number, { cell: Cell; first: number; more: string }>();
  position.queue.forEach((cell, index) => {
    const earlier = places.get(keyOf(cell));
    places.set(keyOf(cell), earlier ? { ...earlier, more: "+" } : { cell, first: index + 1, more: "" });
  });
  for (const [key, { cell, first, more }] of places) badge(pen, cell, `${first}${more}`, served.has(key));
}

function snake(pen: Pen, cells: readonly Cell[], width: number, [body, head]: [string, string]): void {
  pen.strokeStyle = colour(body);
  line(pen, cells, width, false);
  if (cells[0]) dot(pen, cells[0], width * 0.68, colour(head));
}

/** A queue's route crosses itself over and over, so all past the next meal is faint. */
function route(pen: Pen, { position, route: cells, isEscape }: Scene, width: number): void {
  const served = new Set(position.queue.length > 0 ? position.food.map(([row, col]) => keyOf([row, col])) : []);
  const meal = cells.findIndex((cell, moves) => moves > 0 && served.has(keyOf(cell)));
  pen.strokeStyle = colour("route");
  pen.setLineDash(isEscape ? [0.12, 0.24] : []);
  pen.globalAlpha = 0.22;
  if (meal >= 0) line(pen, cells.slice(meal), width, false);
  pen.globalAlpha = 1;
  line(pen, meal >= 0 ? cells.slice(0, meal + 1) : cells, width, true);
  pen.setLineDash([]);
}

export function draw(canvas: HTMLCanvasElement, scene: Scene, lens: Lens, { looked, cursor }: Extras): void {
  const { puzzle, position } = scene;
  const { cell } = lens;
  Object.assign(canvas.style, { width: `${lens.width}px`, height: `${lens.height}px` });
  canvas.width = Math.max(1, Math.round(lens.width * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(lens.height * devicePixelRatio));
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale((canvas.width / lens.width) * cell, (canvas.height / lens.height) * cell);
  pen.translate(-lens.left, -lens.top);
  ground(pen, scene, lens, looked ?? []);
  streets(pen, scene, lens);
  pen.globalAlpha = hasDraftPose(puzzle) ? 0.45 : 1;
  snake(pen, puzzle.pose ?? [], 0.8, ["pose", "pose-head"]);
  pen.globalAlpha = 1;
  const width = Math.max(looked ? 0.3 : 0.62, 1.5 / cell);
  for (const rival of position.rivals) snake(pen, rival, width, ["rival", position.cells.length > 1 ? "rival" : "rival-head"]);
  snake(pen, position.snake, width, ["body", "head"]);
  const goal = colour("goal");
  for (const place of position.goals) dot(pen, place, Math.max(0.32, 3 / cell), goal);
  food(pen, scene, cell);
  route(pen, scene, Math.max(0.11, 1.5 / cell));
  if (cell >= NUMBERS_FROM) numbers(pen, scene);
  if (position.snake[0]) dot(pen, position.snake[0], Math.max(looked ? 0.3 : 0.42, 3 / cell), colour("head"));
  if (cursor) {
    Object.assign(pen, { lineWidth: 3 / cell, strokeStyle: colour("ink") });
    pen.strokeRect(cursor[1] + 0.05, cursor[0] + 0.05, 0.9, 0.9);
  }
}
