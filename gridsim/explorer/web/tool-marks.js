// The Area, Place and Link tools.

import { check, chips, note, number, segments, text } from "./controls.js";
import { h } from "./dom.js";
import { linkFields, SHOWN } from "./inspector.js";
import { drawBlock, measure } from "./painting.js";
import { latest, Palette } from "./palette.js";
import { disc, line } from "./pen.js";
import { drawPicked, frame } from "./pieces.js";
import { same } from "./sheet.js";

const cursor = (app, pen, spot) => spot.inside && drawPicked(pen, app.sheet, [spot.square]);

export function areaTool() {
  const palette = new Palette();
  const options = { terrain: null, shape: "radius", feet: 20, secret: false };
  const chosen = (app) => latest(options.terrain ?? app.catalogue.areas[0], app.catalogue.areas);
  const centre = ({ rows, columns }, spot) => [
    Math.max(0, Math.min(rows - 1, Math.round(spot.y))),
    Math.max(0, Math.min(columns - 1, Math.round(spot.x))),
    spot.floor,
  ];

  function circle(app, pen, square, feet) {
    const { x, y } = app.sheet.corner(square);
    frame(pen, disc(x, y, feet / app.sheet.squareFeet));
    measure(pen, `${feet} ft radius`, x, y);
  }

  return {
    name: "Area",
    key: "a",
    hint: () =>
      options.shape === "radius"
        ? "Click its centre, or drag out a radius"
        : "Drag from one end to the other",
    cursor: (app, pen, spot) =>
      options.shape === "radius"
        ? circle(app, pen, centre(app.sheet, spot), options.feet)
        : cursor(app, pen, spot),
    down(app, from, press) {
      if (press.other) return null;
      const { shape } = options;
      const start = shape === "radius" ? centre(app.sheet, from) : from.square;
      let [end, feet] = [start, options.feet];
      return {
        move(spot) {
          end = spot.square;
          const squares = Math.round(Math.hypot(spot.x - start[1], spot.y - start[0]));
          if (this.dragged && squares) feet = squares * app.sheet.squareFeet;
        },
        draw(pen) {
          if (shape === "radius") circle(app, pen, start, feet);
          else if (shape === "block") drawBlock(pen, app.sheet, start, end);
          else frame(pen, line(app.sheet.middle(start), app.sheet.middle(end)));
        },
        up: () =>
          app.edit({
            do: "add_area",
            words: chosen(app).words,
            secret: options.secret,
            shape,
            start,
            end,
            feet,
          }),
      };
    },
    panel(app) {
      const choose = app.setter(options, "terrain");
      const radius = app.setter(options, "feet", options.feet);
      return [
        h("h2", {}, "Areas and spells"),
        segments(
          "Shape",
          { radius: "Radius", block: "Block", line: "Line" },
          options.shape,
          app.setter(options, "shape"),
        ),
        h(
          "div.inline",
          {},
          options.shape === "radius" &&
            number("Radius, in feet", options.feet, radius, { min: 5, step: 5 }),
        ),
        palette.search(app, "Any spell or terrain", choose),
        palette.list(
          [["Lies over the ground until it is removed", app.catalogue.areas]],
          chosen(app),
          choose,
        ),
        check("Secret from the players", options.secret, app.setter(options, "secret")),
      ];
    },
  };
}

export function placeTool() {
  const options = { name: "exit", shown: "" };
  return {
    name: "Place",
    key: "p",
    hint: () => `Click a square to call it "${options.name}"`,
    cursor,
    down: (app, spot, press) => ({
      up: () =>
        spot.inside && !press.other && app.edit({ do: "add_place", ...options, at: spot.square }),
    }),
    panel: (app) => [
      h("h2", {}, "Places"),
      text("Name", options.name, app.setter(options, "name")),
      chips(
        ["exit", "start", "entrance", "prize", "lever"],
        options.name,
        app.setter(options, "name"),
      ),
      segments("Who knows of it", SHOWN, options.shown, app.setter(options, "shown")),
      note(
        "A place is a named square. A creature can make for it, and any command can ask the way to it.",
      ),
    ],
  };
}

export function linkTool() {
  const options = { name: "stairs", feet: 10, climb: null, one_way: false, secret: false };
  const USUAL = {
    stairs: { feet: 10 },
    ladder: { feet: 20 },
    rope: { feet: 20, climb: 10 },
    tunnel: { feet: 30 },
    portal: { feet: 5 },
  };
  let start = null;
  return {
    name: "Link",
    key: "l",
    hint: () => (start ? "Now click its other end, on any floor" : "Click one end, then the other"),
    taken: () => (start = null),
    /** Whether there was a first end to let go of. */
    escape() {
      const begun = start !== null;
      start = null;
      return begun;
    },
    cursor,
    draw(app, pen) {
      if (!start || !app.sheet.floors[start[2]]) return;
      drawPicked(pen, app.sheet, [start]);
      if (app.spot?.inside)
        frame(pen, line(app.sheet.middle(start), app.sheet.middle(app.spot.square)));
    },
    down(app, spot, press) {
      if (!spot.inside || press.other) return null;
      start ??= spot.square;
      app.changed();
      return {
        roams: true,
        up({ square, inside }) {
          if (!start || !inside || same(square, start)) return;
          app.edit({ do: "add_link", ...options, start, end: square });
          start = null;
        },
      };
    },
    panel(app) {
      const usual = (name) => app.set(options, { name, climb: null, ...USUAL[name] });
      return [
        h("h2", {}, "Stairs, ladders and portals"),
        text("Name", options.name, app.setter(options, "name")),
        chips(Object.keys(USUAL), options.name, usual),
        linkFields(options, (key) => app.setter(options, key)),
        note("A link joins two squares that are not neighbours, on one floor or on two."),
      ];
    },
  };
}
