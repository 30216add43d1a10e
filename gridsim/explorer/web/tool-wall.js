// The Wall tool: thin walls, doors and windows.

import { ACCENT, PARCHMENT } from "./colours.js";
import { choice, segments, swatch, text } from "./controls.js";
import { h } from "./dom.js";
import { measure } from "./painting.js";
import { disc, line } from "./pen.js";
import { frame } from "./pieces.js";
import { between } from "./shapes.js";
import { same } from "./sheet.js";

const FINE = 10; // points along a square, for tracing a picture
const CLOSE = 0.3; // squares

/** Rub out each piece of wall that the pointer passes along. */
export function rubbing(app, start) {
  const { floor } = start;
  const lines = [];
  let last = start;
  const preview = (sheet) => {
    const own = sheet.floors[floor];
    if (own)
      own.walls = own.walls.filter((wall) => !lines.some((each) => same(each, wall.slice(0, 4))));
  };
  const move = (spot) => {
    for (const point of between(last, spot, 0.2)) {
      const wall = app.sheet.wallAt(point, CLOSE);
      // Only its middle counts, or a wall that the stroke merely passes the end of would go too.
      const toMiddle =
        wall && Math.hypot((wall[0] + wall[2]) / 2 - point.x, (wall[1] + wall[3]) / 2 - point.y);
      if (wall && (spot === start || toMiddle < 0.35)) lines.push(wall.slice(0, 4));
    }
    last = spot;
    preview(app.sheet);
    app.stage.redraw(["middle"]);
  };
  move(start);
  return {
    move,
    preview,
    cancel: () => app.layOut(),
    up: () => lines.length && app.edit({ do: "walls", floor, lines, items: null }, preview),
  };
}

export function outlineWall(pen, { panel }, [x, y, toX, toY], colour = ACCENT) {
  frame(
    pen,
    line({ x: panel.x + x, y: panel.y + y }, { x: panel.x + toX, y: panel.y + toY }),
    colour,
  );
}

export function wallTool() {
  const options = { shape: "line", kind: 0, more: "" };

  const corner = ({ columns, rows }, { x, y }, steps = 1) =>
    [
      [x, columns],
      [y, rows],
    ].map(([value, most]) => Math.max(0, Math.min(most, Math.round(value * steps) / steps)));

  /** The wall that is there, or else the nearest side of the square. */
  function side(sheet, spot) {
    const [row, column] = spot.square;
    const [x, y] = corner(sheet, spot);
    const nearest =
      Math.abs(spot.x - x) < Math.abs(spot.y - y)
        ? [x, row, x, row + 1]
        : [column, y, column + 1, y];
    return sheet.wallAt(spot, CLOSE)?.slice(0, 4) ?? nearest;
  }

  function lines(sheet, start, end, room, steps) {
    const [[x, y], [toX, toY]] = [corner(sheet, start, steps), corner(sheet, end, steps)];
    if (x === toX && y === toY) return [side(sheet, start)];
    if (!room || x === toX || y === toY) return [[x, y, toX, toY]];
    return [
      [x, y, toX, y],
      [toX, y, toX, toY],
      [toX, toY, x, toY],
      [x, toY, x, y],
    ];
  }

  return {
    name: "Wall",
    key: "w",
    hint: () =>
      "Drag, or click a side · Shift for a room · Alt leaves the grid · right button erases",
    onKey(app, key) {
      const door = app.catalogue.walls.findIndex((each) => each.items === "door");
      if (key === "r" || key === "b") options.shape = key === "r" ? "room" : "line";
      else if (key === "d") options.kind = options.kind === door ? 0 : door;
      else return false;
      app.changed();
      return true;
    },
    cursor(app, pen, spot) {
      pen.faded(0.6, () => outlineWall(pen, spot, side(app.sheet, spot)));
      const [x, y] = corner(app.sheet, spot);
      frame(pen, disc(spot.panel.x + x, spot.panel.y + y, 2.5 / pen.scale));
    },
    down(app, start, press) {
      if (press.other) return rubbing(app, start);
      const kind = app.catalogue.walls[options.kind];
      const room = press.shift || options.shape === "room";
      let drawn = lines(app.sheet, start, start);
      return {
        move(spot) {
          if (this.dragged) drawn = lines(app.sheet, start, spot, room, press.alt ? FINE : 1);
        },
        draw(pen) {
          for (const each of drawn) outlineWall(pen, start, each);
          const lengths = drawn
            .slice(0, 2)
            .map(([x, y, toX, toY]) =>
              Math.round(Math.hypot(toX - x, toY - y) * app.sheet.squareFeet),
            );
          const [x, y, toX, toY] = drawn[0];
          measure(
            pen,
            `${lengths.join(" × ")} ft`,
            start.panel.x + (x + toX) / 2,
            start.panel.y + (y + toY) / 2,
          );
        },
        up() {
          // A click on a one-way wall turns it round.
          const old = kind.oneWay && !this.dragged && app.sheet.wallAt(start, CLOSE);
          if (old && app.sheet.wallKinds[old[4]]?.oneWay)
            drawn = [[old[2], old[3], old[0], old[1]]];
          const preview = (sheet) =>
            sheet.floors[start.floor]?.walls.push(...drawn.map((each) => [...each, kind]));
          const items = [kind.items, options.more].filter(Boolean).join(", ");
          preview(app.sheet);
          app.stage.redraw(["middle"]);
          app.edit({ do: "walls", floor: start.floor, lines: drawn, items }, preview);
        },
      };
    },
    panel(app) {
      const entry = (kind, index) => {
        const choose = () => app.set(options, { kind: index, more: "" });
        return choice(
          swatch(PARCHMENT, kind.picture),
          kind.name,
          kind.facts,
          index === options.kind,
          choose,
        );
      };
      return [
        h("h2", {}, "Walls and doors"),
        segments(
          "Shape",
          { line: "Line", room: "Room" },
          options.shape,
          app.setter(options, "shape"),
        ),
        h("div.list", {}, app.catalogue.walls.map(entry)),
        text("Also", options.more, app.setter(options, "more"), {
          placeholder: "force 15, height 10, climb 12…",
        }),
      ];
    },
  };
}
