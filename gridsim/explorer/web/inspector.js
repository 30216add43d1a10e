// The Select tool's panel: all that is on the map, or a form for the thing that is picked.

import { PARCHMENT } from "./colours.js";
import {
  button,
  check,
  chips,
  choice,
  fold,
  iconButton,
  menu,
  note,
  number,
  row,
  segments,
  swatch,
  text,
} from "./controls.js";
import { h } from "./dom.js";

export const SHOWN = { "": "GM's label", known: "Known", secret: "Secret" };

export function find({ sheet }, { kind, name }) {
  return sheet[`${kind}s`].find((each) => (kind === "area" ? each.index : each.name) === name);
}

export function remove(app, { kind, name }) {
  app.picked = null;
  return app.edit({ do: `remove_${kind}`, name });
}

export const removePicked = (app) => app.picked && find(app, app.picked) && remove(app, app.picked);

export const copyPicked = (app) =>
  app.picked?.kind === "creature" && app.edit({ do: "copy_creature", name: app.picked.name });

export function inspector(app) {
  const found = app.picked && find(app, app.picked);
  if (!found) return roster(app);
  const { kind, name } = app.picked;
  const changes = (values) => app.edit({ do: `change_${kind}`, name, changes: values });
  const change = (key) => (value) => changes({ [key]: value });
  return [
    h(
      "div.heading",
      {},
      iconButton("back", "Back to the list", () => app.pick(null)),
      h("h2", {}, found.name),
      kind === "creature" &&
        iconButton("copy", "Copy", () => copyPicked(app), {
          title: "Copy (Ctrl+D, or drag with Alt)",
        }),
      iconButton("remove", "Remove", () => removePicked(app), { title: "Remove (Delete)" }),
    ),
    h("div.form", { key: kind }, FORMS[kind](app, found, change, changes)),
  ];
}

export function sideField(app, side, change) {
  const sides = new Set([...app.sheet.sides, ...Object.values(app.sheet.usualSides)]);
  return [text("Side", side, change), chips([...sides].slice(0, 8), side, change)];
}

export const linkFields = (link, change) => [
  row(
    number("Costs, in feet", link.feet, (feet) => feet !== null && change("feet")(feet), {
      min: 0,
    }),
    number("Climb DC", link.climb, change("climb"), {
      placeholder: typeof link.climb === "string" ? link.climb : "no roll",
    }),
  ),
  check("One way", link.one_way, change("one_way")),
  check("Secret from the players", link.secret, change("secret")),
];

function roster(app) {
  const { sheet } = app;
  const { motifs } = app.catalogue;
  const entry = (kind, picture, thing, detail) =>
    choice(picture, thing.name, detail, false, () =>
      app.pick({ kind, name: kind === "area" ? thing.index : thing.name }),
    );
  const group = (heading, entries) => entries.length > 0 && [h("h3", {}, heading), entries];
  const token = (each) =>
    entry(
      "creature",
      swatch(null, each.motif),
      each,
      each.at ? each.facts : "Not on the map: click to place it",
    );
  const mark = (motif) => swatch(PARCHMENT, motif);
  const sideOf = (each) => each.values.side.toLowerCase();
  const sides = [...new Set(sheet.creatures.map(sideOf))].map((side) =>
    sheet.creatures.filter((each) => sideOf(each) === side),
  );
  const groups = [
    ...sides.map((members) => group(members[0].values.side || "No side", members.map(token))),
    group(
      "Places",
      sheet.places.map((each) => entry("place", mark(motifs.place), each, sheet.name(each.at))),
    ),
    group(
      "Links",
      sheet.links.map((each) =>
        entry(
          "link",
          mark(motifs.linkEnd),
          each,
          `${sheet.name(each.start)} to ${sheet.name(each.end)}`,
        ),
      ),
    ),
    group(
      "Areas",
      sheet.areas.map((each) => entry("area", swatch(each.colour, each.motif), each, each.facts)),
    ),
  ].filter(Boolean);
  const start = (id, label) => button(label, () => app.take(app.tools[id]));
  return [
    h("h2", {}, "On this map"),
    groups.length
      ? h("div.list", {}, groups)
      : [
          note(
            "Draw the ground, then put creatures on it. The map answers as you go: who can get where, how soon, and at what risk.",
          ),
          start("terrain", "Paint terrain"),
          start("wall", "Draw walls and doors"),
          start("creature", "Add creatures"),
        ],
  ];
}

const FORMS = {
  creature(app, creature, change, changes) {
    const { values } = creature;
    const control = ({ key, label, help, holds, range, choices, usual }) => {
      if (holds === "flag") return check(label, values[key], change(key), { title: help });
      if (choices)
        return menu(
          label,
          choices.map((each) => [each, each]),
          values[key],
          change(key),
        );
      if (!range) return text(label, values[key], change(key), { title: help });
      const step = holds === "height" || holds === "pounds" ? "any" : 1;
      return number(label, values[key], (value) => change(key)(value ?? usual), {
        title: help,
        min: range[0],
        max: range[1],
        step,
      });
    };
    const grid = (keys) =>
      h("div.grid", { class: keys[0].holds === "flag" && "flags" }, keys.map(control));
    const [[, first], ...others] = app.catalogue.form;
    const shown = values.secret ? "secret" : values.known ? "known" : "";
    const show = (how) => changes({ secret: how === "secret", known: how === "known" });
    return [
      !creature.at && h("p.callout", {}, "It is not on the map. Click a square to put it there."),
      text("Name", creature.name, change("name")),
      sideField(app, values.side, change("side")),
      aim(app, creature, changes),
      grid(first),
      menu(
        "To the players it is",
        [
          ["", "hidden, unless on their side"],
          ["known", "known"],
          ["secret", "a secret"],
        ],
        shown,
        show,
      ),
      others.map(([title, keys]) => fold(title, grid(keys))),
      values.unmodelled && note(`Not modelled: ${values.unmodelled}.`),
    ];
  },
  place: (app, place, change) => [
    text("Name", place.name, change("name")),
    segments("Who knows of it", SHOWN, place.shown, change("shown")),
    note(`At ${app.sheet.name(place.at)}. Drag it to move it.`),
  ],
  link: (app, link, change) => [
    text("Name", link.name, change("name")),
    linkFields(link, change),
    note(
      `From ${app.sheet.name(link.start)} to ${app.sheet.name(link.end)}. Drag an end to move it.`,
    ),
  ],
  area: (app, area, change) => [
    text("What it is", area.words, change("words")),
    note(
      area.facts && `Now: ${area.facts}. `,
      'Add to it after commas, as in "difficult", "damage 2d6", "slippery 13" or "secret".',
    ),
  ],
};

/** What it does when the rounds are played. */
function aim({ sheet }, { values }, changes) {
  const none = { attack: "", go: "", hold: false };
  const enemies = sheet.creatures.filter(
    (each) => each.values.side.toLowerCase() !== values.side.toLowerCase(),
  );
  const aims = [
    ["Attack any enemy", none],
    ["Hold its ground", { ...none, hold: true }],
    ...sheet.places.map(({ name }) => [`Go to ${name}`, { ...none, go: name }]),
    ...enemies.map(({ name }) => [`Attack ${name}`, { ...none, attack: name }]),
  ];
  const is = ([, aim]) =>
    Object.keys(none).every(
      (key) => String(aim[key]).toLowerCase() === String(values[key]).toLowerCase(),
    );
  let index = aims.findIndex(is);
  // One that was typed in the file may be none of these.
  if (index < 0)
    index = aims.push([values.go ? `Go to ${values.go}` : `Attack ${values.attack}`, {}]) - 1;
  const labels = aims.map(([label], n) => [n, label]);
  return menu("Aim", labels, index, (n) => changes(aims[n][1]));
}
