// The Terrain and Height tools.

import { check, iconButton, note, number, row, segments } from "./controls.js";
import { h } from "./dom.js";
import { Brush, drawBlock, measure } from "./painting.js";
import { latest, Palette } from "./palette.js";

/** A stroke of one terrain, which need not be in the legend yet. */
export function terrainStroke(app, brush, spot, press, terrain, secret = false) {
  const value = (sheet) => {
    const index = sheet.looks.findIndex((look) => look.caption === terrain.caption);
    return index < 0 ? sheet.looks.push(terrain) - 1 : index;
  };
  const message = { do: "paint", symbol: terrain.symbol ?? "", words: terrain.words, secret };
  return brush.stroke(app, spot, press, { layer: "terrain", value, message });
}

/** What a square is with nothing on it: ground, or on an upper floor air. */
export const nothing = (app, spot) =>
  app.state.map.palette.find((each) => each.symbol === (spot.floor ? "_" : "."));

export function terrainTool() {
  const [brush, palette] = [new Brush(), new Palette()];
  const options = { terrain: null, secret: false };
  const chosen = (app) => {
    const { palette: own, floors } = app.state.map;
    const rock = own[floors[0].terrain[0]]?.solid && new Set(floors[0].terrain).size === 1;
    options.terrain ??= own.find(
      (each) => each.symbol === (rock || app.state.question.floor ? "." : "#"),
    );
    return latest(options.terrain, [...own, ...app.catalogue.terrains]);
  };
  return {
    name: "Terrain",
    key: "t",
    /** For a new map or floor, the likeliest first stroke. */
    afresh() {
      options.terrain = null;
      brush.shape = "rectangle";
      return this;
    },
    hint: () => "Drag to paint · Shift for a rectangle · right button erases · Alt-click picks up",
    onKey: (app, key) => brush.onKey(app, key),
    cursor: (app, pen, spot) => brush.cursor(pen, spot),
    down(app, spot, press) {
      if (press.alt) {
        const { caption } = app.sheet.look(spot.floor, app.sheet.index(spot.square));
        const under = app.state.map.palette.find((each) => each.caption === caption);
        return app.set(options, { terrain: under ?? options.terrain });
      }
      const terrain = press.other ? nothing(app, spot) : chosen(app);
      return terrainStroke(app, brush, spot, press, terrain, options.secret && !press.other);
    },
    panel(app) {
      const choose = app.setter(options, "terrain");
      const own = app.state.map.palette;
      const more = app.catalogue.terrains.filter(
        (each) => !own.some(({ name }) => name === each.name),
      );
      const edit = (terrain) =>
        terrain.symbol &&
        iconButton("edit", "Change what it does", () => app.open("terrain", terrain));
      return [
        h("h2", {}, "Terrain"),
        brush.controls(app),
        palette.search(app, "Search: lava, ice, pit…", choose),
        palette.list(
          [
            ["On this map", own],
            ["More", more],
          ],
          chosen(app),
          choose,
          edit,
        ),
        check("Secret from the players", options.secret, app.setter(options, "secret")),
      ];
    },
  };
}

export function heightTool() {
  const brush = new Brush();
  const options = { mode: "raise", feet: 5, level: 10, low: 0, high: 10 };
  const MODES = { raise: "Raise", lower: "Lower", set: "Set", ramp: "Ramp" };

  function ramp(app, start) {
    let end = start;
    return {
      move: (spot) => (end = spot),
      up: () =>
        app.edit({
          do: "ramp",
          start: start.square,
          end: end.square,
          low: options.low,
          high: options.high,
        }),
      draw(pen) {
        drawBlock(pen, app.sheet, start.square, end.square);
        for (const [{ square }, feet] of [
          [start, options.low],
          [end, options.high],
        ]) {
          const { x, y } = app.sheet.middle(square);
          measure(pen, `${feet} ft`, x, y + 13 / pen.scale);
        }
      },
    };
  }

  return {
    name: "Height",
    key: "h",
    hint: () =>
      options.mode === "ramp"
        ? "Drag from one end of the ramp to the opposite corner"
        : "Drag to paint heights · Shift for a rectangle · right button does the opposite",
    onKey: (app, key) => brush.onKey(app, key),
    cursor: (app, pen, spot) => brush.cursor(pen, spot),
    figures({ sheet }) {
      const figures = {};
      sheet.floors.forEach(({ heights }, floor) =>
        heights.forEach((feet, index) => {
          const { solid, air } = sheet.look(floor, index);
          if (feet && !solid && !air) figures[floor * heights.length + index] = String(feet);
        }),
      );
      return figures;
    },
    down(app, spot, press) {
      if (options.mode === "ramp") return ramp(app, spot);
      const relative = options.mode !== "set";
      const sign = (options.mode === "lower") === !!press.other ? 1 : -1;
      const feet = relative ? sign * options.feet : press.other ? 0 : options.level;
      const value = (_, old) => (relative ? old + feet : feet);
      return brush.stroke(app, spot, press, {
        layer: "heights",
        value,
        message: { do: "height", feet, relative },
      });
    },
    panel(app) {
      const feet = (label, key) => number(label, options[key], app.setter(options, key, 0));
      return [
        h("h2", {}, "Height"),
        segments("Mode", MODES, options.mode, app.setter(options, "mode")),
        options.mode === "ramp"
          ? row(feet("From, in feet", "low"), feet("To, in feet", "high"))
          : [
              options.mode === "set" ? feet("To, in feet", "level") : feet("By, in feet", "feet"),
              brush.controls(app),
            ],
        note(
          `Slopes, stairs and cliffs follow from the heights: a step of more than ${app.sheet.steepest} ft is a cliff.`,
        ),
      ];
    },
  };
}
