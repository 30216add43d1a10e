// The dialogs. Each keeps what is typed in it in `app.dialog`.

import {
  button,
  check,
  choice,
  field,
  iconButton,
  menu,
  note,
  number,
  row,
  segments,
  text,
} from "./controls.js";
import { h } from "./dom.js";
import { chooseFile, download, upload } from "./files.js";

export function dialog(app) {
  const own = app.dialog;
  const close = () => app.dialog === own && app.open(null);
  /** Send a message, and close unless it is refused. */
  const send = async (message) => {
    own.error = null;
    const reply = await app.edit(message);
    if (!reply.error) close();
    return reply;
  };
  const { title, body, action, submit } = DIALOGS[own.name](app, own, send);
  const onsubmit = (event) => {
    event.preventDefault();
    submit?.();
  };
  return h(
    "dialog",
    { key: own.name, class: own.name, "aria-label": title, oncancel: close, onclose: close },
    h(
      "form",
      { onsubmit },
      h("h2", {}, title),
      h("div.body", {}, body),
      h("p.problem", { role: "alert" }, own.error),
      action &&
        h(
          "div.actions",
          {},
          button("Cancel", close),
          h("button.primary", { type: "submit" }, action),
        ),
      iconButton("close", "Close", close, { class: "bare close" }),
    ),
  );
}

/** A picture goes under the map. Another tool's map takes the place of one that has no file. */
export async function openFile(app, file, afresh = app.dialog?.name === "start") {
  const picture = app.catalogue.pictures.some((end) => file.name.toLowerCase().endsWith(end));
  const reply = await upload(app, picture ? { do: "picture", afresh } : { do: "import_map" }, file);
  if (reply.error) return;
  app.open(null);
  if (picture) app.take(app.tools.art);
}

/** What follows a new map or floor, unless it was refused. */
const paint = (app) => (reply) => reply.error || app.take(app.tools.terrain.afresh());

const KEYS = [
  ["V T H W C", "Select, Terrain, Height, Wall, Creature"],
  ["A P L E I", "Area, Place, Link, Erase, Picture"],
  ["B R F", "brush, rectangle or room, fill"],
  ["[ ]", "a smaller or larger brush"],
  ["D", "with Wall, a door or a wall"],
  ["1 2 3 4", "Move, Threats, Cover, Play"],
  ["Ctrl+Z Ctrl+Y", "undo, redo"],
  ["Ctrl+S", "save"],
  ["Ctrl+D Delete", "copy or remove what is picked"],
  ["+ − 0", "zoom in, zoom out, fit; the wheel zooms too"],
  ["Space", "drag the map; so does the middle button"],
  ["PgUp PgDn", "another floor"],
  ["Arrows Enter", "point and click"],
  ["Esc", "give up a drag, put down a tool, let go of a pin"],
];

const DIALOGS = {
  start(app, own, send) {
    const { columns = 24, rows = 16, ground = "." } = own;
    const size = (label, key, value) =>
      number(label, value, app.setter(own, key), { min: 1, required: true });
    const open = (accept) => () => chooseFile(accept, (file) => openFile(app, file, true));
    const example = ([name, title]) => button(title, () => send({ do: "example", name }));
    return {
      title: app.state.file.unsaved
        ? "Start another map, in place of this unsaved one"
        : "Start a map",
      submit: () => send({ do: "blank", columns, rows, solid: ground === "#" }).then(paint(app)),
      body: [
        h(
          "section",
          {},
          h("h3", {}, "From nothing"),
          row(size("Squares across", "columns", columns), size("Squares down", "rows", rows)),
          segments(
            "Ground",
            { ".": "Open ground", "#": "Solid rock to dig" },
            ground,
            app.setter(own, "ground"),
          ),
          h("button.primary", { type: "submit", autofocus: true }, "Start drawing"),
        ),
        h(
          "section",
          {},
          h("h3", {}, "From a file"),
          choice(
            null,
            "A picture…",
            "PNG, JPEG or WebP. Its grid is found for you.",
            false,
            open(app.catalogue.pictures),
          ),
          choice(
            null,
            "Another tool's map…",
            "Dungeondraft, Foundry, donjon, Watabou, a spreadsheet",
            false,
            open([]),
          ),
          note("Or drop the file here."),
        ),
        h(
          "section.wide",
          {},
          h("h3", {}, "From an example"),
          h("div.chips", {}, app.catalogue.examples.map(example)),
        ),
      ],
    };
  },

  saveAs(app, own, send) {
    const { file } = app.state;
    own.file ??= file.suggested;
    return {
      title: "Save as",
      action: "Save",
      submit: () => send({ do: "save_as", name: own.file }),
      body: [
        text("File name", own.file, app.setter(own, "file"), { required: true }),
        note(`In ${file.folder}`),
      ],
    };
  },

  floor(app, own, send) {
    own.floor ??= app.sheet.floors.length > 1 ? `floor ${app.sheet.floors.length + 1}` : "upstairs";
    own.feet ??= app.sheet.nextFloor;
    return {
      title: "Add a floor",
      action: "Add",
      submit: () => send({ do: "add_floor", name: own.floor, feet: own.feet }).then(paint(app)),
      body: [
        row(
          text("Name", own.floor, app.setter(own, "floor"), { required: true }),
          number("Height, in feet", own.feet, app.setter(own, "feet"), { required: true }),
        ),
        note(
          "It starts as open air. Paint a storey, a balcony or a bridge on it, and join it to the ground with a link or a ramp.",
        ),
      ],
    };
  },

  map(app, own) {
    const { sheet, catalogue } = app;
    const change = (message) => {
      own.error = null;
      return app.edit(message);
    };
    const setting = (key) => (value) =>
      change({ do: "setting", key, value: value === null || value === "" ? null : String(value) });
    const choices = (key, usual, names) => [
      [null, usual],
      ...[...new Set([...names, sheet.settings[key]])].filter(Boolean).map((each) => [each, each]),
    ];
    const edge = (name, key) =>
      h(
        "div.edge",
        { class: key },
        iconButton("minus", `Remove a ${name}`, (event) =>
          change({ do: "resize", [key]: event.shiftKey ? -5 : -1 }),
        ),
        iconButton("plus", `Add a ${name}`, (event) =>
          change({ do: "resize", [key]: event.shiftKey ? 5 : 1 }),
        ),
      );
    const size = (label, value, key) =>
      number(label, value, (wanted) => wanted && change({ do: "resize", [key]: wanted - value }), {
        min: 1,
      });
    const floor = ({ name }, index) =>
      index > 0 &&
      row(
        text(`Floor ${index + 1}`, name, (to) =>
          change({ do: "rename_floor", floor: index, name: to }),
        ),
        iconButton("remove", `Remove ${name}, and all that is on it`, () =>
          change({ do: "remove_floor", floor: index }),
        ),
      );
    const onchange = (event) => change({ do: "title", notes: event.target.value });
    return {
      title: "Map",
      body: [
        h(
          "section",
          {},
          text("Title", sheet.title, (title) => change({ do: "title", title })),
          field("Notes", h("textarea", { rows: 4, value: sheet.notes, onchange })),
          row(
            menu(
              "Rules",
              choices("rules", "the default", catalogue.rules),
              sheet.settings.rules,
              setting("rules"),
            ),
            menu(
              "Diagonals",
              choices("diagonals", "as the rules say", catalogue.diagonals),
              sheet.settings.diagonals,
              setting("diagonals"),
            ),
          ),
          menu(
            "The players' side",
            choices("players", "the one named like a party", sheet.sides),
            sheet.settings.players,
            setting("players"),
          ),
          row(
            text("DC of cliffs", sheet.settings.cliff, setting("cliff"), {
              placeholder: "as the rules say",
            }),
            number("Least slope, in feet", sheet.settings.slope, setting("slope"), {
              placeholder: sheet.slope,
              min: 1,
            }),
          ),
        ),
        h(
          "section",
          {},
          h(
            "div.resize",
            {},
            edge("row at the top", "top"),
            edge("column at the left", "left"),
            h(
              "div.size",
              {},
              size("Across", sheet.columns, "right"),
              size("Down", sheet.rows, "bottom"),
            ),
            edge("column at the right", "right"),
            edge("row at the bottom", "bottom"),
          ),
          sheet.floors.map(floor),
        ),
      ],
    };
  },

  terrain(app, own, send) {
    return {
      title: `What "${own.symbol}" does`,
      action: "Change",
      submit: () => send({ do: "redefine", symbol: own.symbol, words: own.words }),
      body: [
        text(
          "Its name, then anything that the name does not say",
          own.words,
          app.setter(own, "words"),
          { required: true },
        ),
        note(
          "Such as: difficult · damage 2d6 fire · depth 20 · climb 15 · swim 12 · balance 10 · slippery 13 · half cover · door locked · force 15 · secret",
        ),
      ],
    };
  },

  paste(app, own, send) {
    const oninput = (event) => (own.block = event.target.value);
    return {
      title: "Paste a stat block",
      action: "Read it",
      async submit() {
        const { creatures } = await send({ do: "read_block", block: own.block ?? "" });
        if (creatures)
          app.tools.creature.paste(creatures.map((each) => ({ ...each, block: own.block })));
        app.changed();
      },
      body: [
        h("textarea", {
          rows: 13,
          value: own.block,
          oninput,
          required: true,
          "aria-label": "Stat block",
        }),
        note("Fifth edition (2014 or 2024), Pathfinder, a Foundry actor or a Pathbuilder export."),
      ],
    };
  },

  export(app, own) {
    const {
      players = true,
      tokens = false,
      paper = "letter",
      pixels = 70,
      floor = 0,
      saveInk = false,
    } = own;
    const make = (kind) => async () => {
      Object.assign(own, { error: null, making: kind });
      app.render();
      const reply = await app.link.send({
        do: "export",
        options: { kind, players, tokens, paper, pixels, floor, save_ink: saveInk },
      });
      Object.assign(own, { error: reply.error, making: null });
      if (!reply.error) download(reply);
      app.render();
    };
    const card = (kind, title, words, ...controls) =>
      h(
        "section",
        {},
        h("h3", {}, title),
        note(words),
        controls,
        button(own.making === kind ? "Making it…" : "Download", make(kind), {
          off: !!own.making,
          "aria-label": `Download ${title}`,
        }),
      );
    const floors = app.sheet.floors.map((_, index) => [index, app.sheet.floorName(index)]);
    return {
      title: "Export",
      body: [
        h(
          "div.row.wide",
          {},
          check(
            "Leave the secrets off the print and the picture",
            players,
            app.setter(own, "players"),
          ),
          check("Show tokens", tokens, app.setter(own, "tokens")),
        ),
        card(
          "print",
          "Print",
          "A PDF at one inch a square, over as few pages as it takes.",
          row(
            menu(
              "Paper",
              [
                ["letter", "Letter"],
                ["a4", "A4"],
              ],
              paper,
              app.setter(own, "paper"),
            ),
            check("Save ink", saveInk, app.setter(own, "saveInk")),
          ),
        ),
        card(
          "picture",
          "Tabletop picture",
          "A PNG with no margins, to line up in a virtual tabletop.",
          row(
            number("Pixels a square", pixels, app.setter(own, "pixels", 70), {
              min: 1,
            }),
            floors.length > 1 && menu("Floor", floors, floor, app.setter(own, "floor")),
          ),
        ),
        card(
          "players",
          "Players' version",
          "The map as a handout, with its key: no secrets, no enemies and no notes.",
        ),
        card("report", "Report", "One web page on whether this map will make a good fight."),
      ],
    };
  },

  keys: () => ({
    title: "Keys",
    body: KEYS.map(([keys, what]) => [
      h(
        "span",
        {},
        keys.split(" ").map((key) => h("kbd", {}, key)),
      ),
      h("span", {}, what),
    ]),
  }),
};
