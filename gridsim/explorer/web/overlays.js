// Drawing Python's answers: shaded squares with their figures, and routes.

import { BLUE, GREEN, INK, RED } from "./colours.js";
import { disc, line, region } from "./pen.js";

const FIGURES_FROM = 22; // pixels a square
const PATTERNS_FROM = 12;
const MOST_LABELS = 8;

export function drawShades(pen, sheet, answer, strength) {
  for (const shade of answer.shades ?? []) {
    const corners = shown(sheet, shade.cells).map(([corner]) => corner);
    const { inside, outline } = region(corners);
    pen.faded(shade.opacity * strength, () => pen.fill(inside, shade.colour));
    if (pen.scale >= PATTERNS_FROM) {
      pen.faded(strength, () =>
        corners.forEach(({ x, y }) => pen.tile(shade.motif, x + 0.5, y + 0.5)),
      );
    }
    if (shade.opacity) pen.stroke(outline, shade.ink, pen.atLeast(0.035, 1));
  }
}

/** `figures` gives the words for some cells. */
export function drawFigures(pen, sheet, figures) {
  if (pen.scale < FIGURES_FROM) return;
  const [left, top, right, bottom] = pen.box;
  const style = { size: Math.min(12, pen.scale * 0.34), halo: "#ffffffa0", weight: 500 };
  for (const [{ x, y }, cell] of shown(sheet, Object.keys(figures).map(Number))) {
    if (x + 1 > left && x < right && y + 1 > top && y < bottom)
      pen.text(figures[cell], x + 0.5, y + 0.5, style);
  }
}

export function drawRoute(pen, sheet, answer, motifs) {
  const size = pen.atLeast(1, 24);
  const point = ([row, column, floor, span]) => sheet.middle([row, column, floor], span);
  const way = (points, colour, width, dashes) =>
    drawWay(pen, points.map(point), colour, width * size, dashes);
  for (const fallback of answer.fallbacks ?? []) way(fallback, RED, 0.07, [1.5, 2]);
  if (answer.path) way(answer.path, BLUE, 0.12);
  if (answer.sight) way(answer.sight, INK, 0.05, [2, 3]);
  const labels = [];
  for (const { at, kind, words } of answer.marks ?? []) {
    const { x, y, faint } = point(at);
    if (faint) continue;
    if (kind === "turn") badge(pen, words, x, y, size, BLUE);
    if (kind === "rank") badge(pen, words, x + 0.28, y - 0.28, 0.72 * size, GREEN);
    if (!motifs[kind]) continue;
    const aside = { check: [1, -1], attack: [-1, -1], damage: [1, 1] }[kind] ?? [0, 0];
    pen.motif(motifs[kind], x + aside[0] * 0.33 * size, y + aside[1] * 0.33 * size, size);
    if (words) labels.push({ words, x, y, colour: kind === "check" ? BLUE : "#a33f00" });
  }
  drawLabels(pen, labels.slice(0, MOST_LABELS), (answer.path ?? []).map(point), size);
}

function badge(pen, words, x, y, size, colour) {
  pen.fill(disc(x, y, 0.33 * size), "#fff");
  pen.fill(disc(x, y, 0.28 * size), colour);
  pen.text(words, x, y + 0.02, { size: 0.38 * size * pen.scale, colour: "#fff", weight: 700 });
}

/** Each goes above or below its square: as near as it can, but off the route and the others. */
function drawLabels(pen, labels, route, size) {
  const taken = [...route, ...labels].map(({ x, y, words }) => ({
    x,
    y,
    half: 0,
    cost: words ? 5 : 1,
  }));
  for (const { words, x, y, colour } of labels) {
    const half = (words.length * 3.2 + 8) / pen.scale;
    const middle = Math.max(pen.box[0] + half, Math.min(pen.box[2] - half, x));
    const covers = (at, other) =>
      Math.abs(other.x - middle) < other.half + half && Math.abs(other.y - at) < 17 / pen.scale;
    const cost = (at) =>
      taken.reduce((sum, other) => sum + other.cost * covers(at, other), Math.abs(at - y) / size);
    const heights = [-0.9, 0.8, -1.5, 1.4, -2.1, 2].map((rise) => y + rise * size);
    const best = heights.reduce((one, other) => (cost(other) < cost(one) ? other : one));
    taken.push({ x: middle, y: best, half, cost: 20 });
    pen.text(words, middle, best, { plate: "#fffffff0", colour });
  }
}

/** A step to another panel, or on a floor that is not on show, is drawn faintly. */
export function drawWay(pen, points, colour, width, dashes) {
  const [near, far] = [new Path2D(), new Path2D()];
  points.slice(1).forEach((to, index) => {
    const from = points[index];
    (from.faint || to.faint || from.panel !== to.panel ? far : near).addPath(line(from, to));
  });
  pen.faded(0.6, () => pen.stroke(far, colour, width, [1, 2]));
  pen.cased(near, colour, width, dashes);
}

/** The corners of those cells that can be seen. */
function shown(sheet, cells) {
  return cells.flatMap((cell) => {
    const square = sheet.square(cell);
    const panel = sheet.floors[square[2]] && sheet.panelOf(square[2]);
    return panel && sheet.top(panel, sheet.index(square)) === square[2]
      ? [[sheet.corner(square), cell]]
      : [];
  });
}
