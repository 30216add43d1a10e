// Painting squares with a brush, a rectangle or a fill. A stroke shows before Python hears of it.

import { field, segments } from "./controls.js";
import { h } from "./dom.js";
import { box } from "./pen.js";
import { frame } from "./pieces.js";
import { between, brushAt, flood, rectangle } from "./shapes.js";

const SHAPES = { brush: "Brush", rectangle: "Rectangle", fill: "Fill" };
const KEYS = { b: "brush", r: "rectangle", f: "fill" };
const WIDEST = 7;

export class Brush {
  shape = "brush";
  size = 1;

  controls(app) {
    const oninput = (event) => app.set(this, { size: Number(event.target.value) });
    const slider = h("input", {
      type: "range",
      min: 1,
      max: WIDEST,
      value: this.size,
      oninput,
      "aria-label": "Size",
    });
    return [
      segments("Shape", SHAPES, this.shape, app.setter(this, "shape")),
      h("div.inline", {}, this.shape === "brush" && field(`Size ${this.size}`, slider)),
    ];
  }

  onKey(app, key) {
    if (key in KEYS) this.shape = KEYS[key];
    else if (key === "[" || key === "]")
      this.size = Math.max(1, Math.min(WIDEST, this.size + (key === "]" ? 1 : -1)));
    else return false;
    app.changed();
    return true;
  }

  cursor(pen, spot) {
    const size = this.shape === "brush" ? this.size : 1;
    const [[row, column]] = brushAt(spot, size);
    if (spot.inside) frame(pen, box(spot.panel.x + column, spot.panel.y + row, size, size));
  }

  /**
   * A gesture. `layer` is "terrain" or "heights"; `value(sheet, old)` is what a square becomes,
   * and `message` what Python is sent, with the floor and the squares.
   */
  stroke(app, start, press, { layer, value, message }) {
    const shape = press.shift ? "rectangle" : this.shape;
    const { floor, panel } = start;
    const cells = new Set();
    let [last, before] = [start, null];
    const paint = (sheet, some) => {
      const values = sheet.floors[floor]?.[layer] ?? [];
      for (const index of some) values[index] = value(sheet, before[index]);
    };
    const preview = (sheet) => {
      before = [...(sheet.floors[floor]?.[layer] ?? [])];
      paint(sheet, cells);
    };
    const extend = (spot) => {
      const { sheet } = app;
      let [added, dropped] = [[], []];
      if (shape === "brush") {
        added = between(last, spot).flatMap((point) =>
          rectangle(sheet, ...brushAt(point, this.size)),
        );
      } else if (shape === "rectangle") {
        [added, dropped] = [rectangle(sheet, start.square, spot.square), [...cells]];
        for (const index of dropped) sheet.floors[floor][layer][index] = before[index];
        cells.clear();
      } else if (!cells.size && start.inside) {
        added = flood(
          sheet,
          start.square,
          (index) => `${before[index]} ${sheet.floors[floor].terrain[index]}`,
        );
      }
      for (const index of added) cells.add(index);
      paint(sheet, added);
      last = spot;
      const changed = [...added, ...dropped];
      const layers = ["ground", layer === "heights" ? "middle" : "top"];
      if (changed.length)
        app.stage.redraw(layers, sheet.panels.length > 1 ? null : boxRound(sheet, panel, changed));
    };
    preview(app.sheet);
    extend(start);
    return {
      preview,
      move: extend,
      cancel: () => app.layOut(),
      up: () => cells.size && app.edit({ ...message, floor, cells: [...cells] }, preview),
      draw: (pen) =>
        shape === "rectangle"
          ? drawBlock(pen, app.sheet, start.square, last.square)
          : this.cursor(pen, last),
    };
  }
}

/** The outline of the block between two squares, with its size in feet. */
export function drawBlock(pen, sheet, one, other) {
  const { x, y } = sheet.corner([Math.min(one[0], other[0]), Math.min(one[1], other[1]), one[2]]);
  const [down, across] = [0, 1].map((axis) => Math.abs(one[axis] - other[axis]) + 1);
  frame(pen, box(x, y, across, down));
  measure(pen, `${across * sheet.squareFeet} × ${down * sheet.squareFeet} ft`, x + across / 2, y);
}

export const measure = (pen, words, x, y) =>
  pen.text(words, x, y - 13 / pen.scale, { colour: "#fff", plate: "#16181ce0" });

/** A box round some cells, and the neighbours whose edges they change. */
function boxRound(sheet, panel, cells) {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  for (const cell of cells) {
    const [row, column] = sheet.square(cell);
    [left, right] = [Math.min(left, column), Math.max(right, column)];
    [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
  }
  return [panel.x + left - 2, panel.y + top - 2, panel.x + right + 3, panel.y + bottom + 3];
}
