// The Picture tool: lay the map over a picture, and line its squares up with the picture's.

import { button, note, number, row } from "./controls.js";
import { h } from "./dom.js";
import { chooseFile, upload } from "./files.js";
import { box } from "./pen.js";
import { frame } from "./pieces.js";

export function artTool() {
  const options = { count: 3 };
  return {
    name: "Picture",
    key: "i",
    hint: ({ sheet }) =>
      sheet.art
        ? `Drag a box round ${options.count} × ${options.count} of the picture's own squares`
        : "Choose a picture, or drop one here",
    /** The map's own grid, bright enough to compare with any picture's. */
    draw({ sheet }, pen) {
      const [{ x, y }, grid] = [sheet.panels[0], new Path2D()];
      for (let n = 0; n < sheet.columns; n += 2) grid.rect(x + n, y, 1, sheet.rows);
      for (let n = 0; n < sheet.rows; n += 2) grid.rect(x, y + n, sheet.columns, 1);
      if (sheet.art) pen.stroke(grid, "#ff3dbb90", 1 / pen.scale);
    },
    down(app, start) {
      if (!app.sheet.art) return { pans: true };
      let [left, top, side] = [start.x, start.y, 0];
      return {
        move({ x, y }) {
          side = (Math.abs(x - start.x) + Math.abs(y - start.y)) / 2;
          [left, top] = [start.x - side * (x < start.x), start.y - side * (y < start.y)];
        },
        draw(pen) {
          const [grid, each] = [new Path2D(), side / options.count];
          for (let n = 0; n < options.count ** 2; n++) {
            const [x, y] = [
              left + (n % options.count) * each,
              top + Math.floor(n / options.count) * each,
            ];
            grid.addPath(box(start.panel.x + x, start.panel.y + y, each, each));
          }
          frame(pen, grid);
        },
        up() {
          if (this.dragged)
            app.edit({ do: "line_up", x: left, y: top, side: side / options.count });
        },
      };
    },
    panel(app) {
      const { art, columns } = app.sheet;
      const choose = () =>
        chooseFile(app.catalogue.pictures, (file) => upload(app, { do: "picture" }, file));
      if (!art) {
        return [
          h("h2", {}, "Picture"),
          note(
            "Draw over a battle map. Its grid is found for you, and you trace only what matters: walls, water, heights.",
          ),
          button("Choose a picture…", choose, { class: "primary" }),
        ];
      }
      const set = (changes) =>
        app.edit({ do: "set_grid", grid: art.grid, offset: art.offset, ...changes });
      const fine = { step: "any" };
      return [
        h("h2", {}, "Line up the grid"),
        note("If the squares do not match the picture's, say how many it has:"),
        number(
          "Squares across",
          columns,
          (across) => across && app.edit({ do: "set_grid", across }),
          { min: 1 },
        ),
        note("Or zoom in, and drag a box round some of them:"),
        number("Squares along the box", options.count, app.setter(options, "count", 3), {
          min: 1,
          max: 30,
        }),
        note("Or give its pixels:"),
        number(
          "Pixels a square",
          art.grid[0],
          (pixels) => pixels && set({ grid: [pixels, pixels] }),
          { min: 1, ...fine },
        ),
        row(
          number("Left edge", art.offset[0], (x) => set({ offset: [x ?? 0, art.offset[1]] }), fine),
          number("Top edge", art.offset[1], (y) => set({ offset: [art.offset[0], y ?? 0] }), fine),
        ),
        button("It fits: trace the walls", () => app.take(app.tools.wall), { class: "primary" }),
        row(
          button("Replace…", choose),
          button("Remove", () => app.edit({ do: "remove_picture" })),
        ),
      ];
    },
  };
}
