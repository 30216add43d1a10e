// Drawing what stands on the ground: thin walls, places, links, tokens, and the rulers.

import { ACCENT, INK, PURPLE } from "./colours.js";
import { box, line, region } from "./pen.js";
import { columnName } from "./sheet.js";

const NAMES_FROM = 20; // pixels a square
const FAINT = 0.3;
const LABEL = { size: 10, colour: "#fff", plate: "#26221fcc" };

export function drawWalls(pen, sheet, motifs) {
  for (const panel of sheet.panels) {
    // Those of the floor below are there to trace over.
    const below = sheet.floors[panel.floor - 1];
    if (below) pen.faded(0.18, () => walls(pen, sheet, panel, below.walls, motifs));
    for (const floor of [panel.floor, ...(panel.floor ? [] : sheet.decks)]) {
      walls(pen, sheet, panel, sheet.floors[floor].walls, motifs);
    }
  }
}

function walls(pen, sheet, panel, pieces, motifs) {
  const plain = new Path2D();
  const others = [];
  for (const [x, y, toX, toY, index] of pieces) {
    const kind = sheet.wallKinds[index] ?? index;
    const ends = [panel.x + x, panel.y + y, panel.x + toX, panel.y + toY];
    if (!kind.motif.length) {
      plain.moveTo(ends[0], ends[1]);
      plain.lineTo(ends[2], ends[3]);
    }
    if (kind.motif.length || kind.oneWay) others.push([kind, ends]);
  }
  const width = pen.atLeast(sheet.art ? 0.09 : 0.13, 1.5);
  if (sheet.art) pen.cased(plain, INK, width);
  else pen.stroke(plain, INK, width);
  for (const [kind, [x, y, toX, toY]] of others) {
    const length = Math.hypot(toX - x, toY - y);
    const [count, turn] = [
      Math.min(Math.max(1, Math.round(length)), 999),
      Math.atan2(toY - y, toX - x),
    ];
    for (let n = 0.5; n < count; n++) {
      const middle = [x + ((toX - x) * n) / count, y + ((toY - y) * n) / count];
      pen.motif(kind.motif, ...middle, 1, turn, length / count);
      pen.motif(kind.badge, ...middle);
      if (kind.oneWay) pen.motif(motifs.oneWay, ...middle, 1, turn);
    }
  }
}

export function drawFixtures(pen, sheet, motifs) {
  const size = pen.atLeast(1, 14);
  const label = (thing, { x, y }) =>
    pen.scale >= NAMES_FROM && pen.text(called(thing), x, y + 0.45 + 8 / pen.scale, LABEL);
  for (const area of sheet.areas) {
    const corners = area.cells
      .map((cell) => sheet.corner(sheet.square(cell)))
      .filter((each) => !each.faint);
    pen.stroke(region(corners).outline, "#26221fa0", pen.atLeast(0.04, 1), [2, 3]);
  }
  for (const link of sheet.links) {
    const [start, end] = [sheet.middle(link.start), sheet.middle(link.end)];
    const [across, down] = [end.x - start.x, end.y - start.y];
    const bow = {
      x: (start.x + end.x) / 2 + down * 0.15,
      y: (start.y + end.y) / 2 - across * 0.15,
    };
    const curve = line(start);
    curve.quadraticCurveTo(bow.x, bow.y, end.x, end.y);
    pen.faded(start.faint || end.faint ? FAINT : 1, () => {
      pen.stroke(curve, "#ffffff80", 0.14 * size);
      pen.stroke(curve, PURPLE, 0.07 * size, [0.8, 2]);
      const middle = [(start.x + end.x) / 4 + bow.x / 2, (start.y + end.y) / 4 + bow.y / 2];
      if (link.one_way) pen.motif(motifs.arrow, ...middle, size, Math.atan2(down, across));
    });
    const shown = [start, end].filter((point) => !point.faint);
    for (const point of shown) pen.motif(motifs.linkEnd, point.x, point.y, size);
    if (shown.length) label(link, shown[0]);
  }
  for (const place of sheet.places) {
    const point = sheet.middle(place.at);
    if (point.faint) continue;
    pen.motif(motifs.place, point.x, point.y, size);
    label(place, point);
  }
}

/** `moved` gives some of them other points, or null for none. Those `named` have labels. */
export function drawTokens(pen, sheet, moved, named) {
  const placed = [];
  for (const creature of [...sheet.creatures].sort((a, b) => b.span - a.span)) {
    const own = creature.at && sheet.middle(creature.at, creature.span);
    const point = moved?.has(creature.name) ? moved.get(creature.name) : own;
    if (!point) continue;
    const size = pen.atLeast(creature.size, 15);
    const alpha = point.faint ? FAINT : creature.secret ? 0.65 : 1;
    pen.faded(alpha, () => pen.motif(creature.motif, point.x, point.y, size));
    if (!point.faint) placed.push([creature, point, Math.max(size, creature.span)]);
  }
  for (const [creature, { x, y }, size] of placed) {
    const states = pen.scale >= NAMES_FROM && creature.states.join(", ");
    const words = named.includes(creature.name) ? called(creature) : states;
    if (words) pen.text(words, x, y + size / 2 + 7 / pen.scale, LABEL);
  }
}

export function drawPicked(pen, sheet, squares, span = 1) {
  for (const square of squares) {
    const { x, y, faint } = sheet.corner(square);
    if (!faint) frame(pen, box(x, y, span, span));
  }
}

export function frame(pen, path, colour = ACCENT) {
  pen.stroke(path, "#26221fb0", 4 / pen.scale);
  pen.stroke(path, colour, 2 / pen.scale);
}

/** Letters and numbers, which stay in sight when the map's edge does not. */
export function drawRulers(pen, sheet, pointed) {
  const [left, top, right, bottom] = pen.box;
  const pixel = 1 / pen.scale;
  const every = (pixels) => [1, 2, 5, 10, 20, 50].find((n) => n * pen.scale >= pixels) ?? 100;
  for (const panel of sheet.panels) {
    const [x, y] = [
      Math.max(panel.x - 12 * pixel, left + 11 * pixel),
      Math.max(panel.y - 9 * pixel, top + 9 * pixel),
    ];
    if (x > panel.x + sheet.columns || y > panel.y + sheet.rows) continue;
    const write = (words, at, on, over) =>
      pen.text(words, ...at, {
        size: 10,
        colour: on ? ACCENT : "#9aa0aa",
        weight: on ? 700 : 500,
        plate: over && "#16181cd0",
      });
    const [row, column] =
      pointed?.inside && pointed.panel.floor === panel.floor ? pointed.square : [];
    for (let n = 0; n < sheet.columns; n += every(sheet.columns > 26 ? 20 : 12)) {
      const along = panel.x + n + 0.5;
      if (along > x && along < right) write(columnName(n), [along, y], n === column, y > panel.y);
    }
    for (let n = every(13) - 1; n < sheet.rows; n += every(13)) {
      const along = panel.y + n + 0.5;
      if (along > y && along < bottom) write(String(n + 1), [x, along], n === row, x > panel.x);
    }
    if (sheet.panels.length > 1) {
      const style = { size: 12, colour: "#d9dce2", align: "left" };
      pen.text(sheet.floorName(panel.floor), panel.x, panel.y + sheet.rows + 11 * pixel, style);
    }
  }
}

const called = (thing) =>
  (thing.name.length > 28 ? `${thing.name.slice(0, 27)}…` : thing.name) +
  (thing.secret ? " (secret)" : "");
