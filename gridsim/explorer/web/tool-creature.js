// The Creature tool: choose one from the SRD or a pasted stat block, and click to place it.

import { button, choice, note, search } from "./controls.js";
import { h } from "./dom.js";
import { sideField } from "./inspector.js";
import { box } from "./pen.js";
import { frame } from "./pieces.js";
import { brushAt } from "./shapes.js";

const MOST_SHOWN = 60;
const CHARACTER = {
  name: "Hero",
  label: "Player character",
  facts: "Speed 30, with numbers to fill in",
  span: 1,
};

export function creatureTool() {
  const options = { words: "", chosen: CHARACTER, pasted: [], sides: {} };
  const role = () => (options.chosen === CHARACTER ? "players" : "others");
  const side = ({ sheet }) => options.sides[role()] ?? sheet.usualSides[role()];
  const square = (app, spot) => {
    const [[row, column]] = brushAt(spot, options.chosen.span);
    return [Math.max(0, row), Math.max(0, column), spot.floor];
  };

  function matches(app) {
    const words = options.words.toLowerCase().split(/\s+/).filter(Boolean);
    const all = [...options.pasted, CHARACTER, ...app.catalogue.stock[app.sheet.edition]];
    const name = (each) => (each.label ?? each.name).toLowerCase();
    const rank = (each) => (name(each).startsWith(words[0]) ? name(each).length : 999);
    const found = all.filter((each) =>
      words.every((word) => `${name(each)} ${each.facts.toLowerCase()}`.includes(word)),
    );
    return words.length ? found.sort((a, b) => rank(a) - rank(b)) : found;
  }

  return {
    name: "Creature",
    key: "c",
    hint: () =>
      `Click to place ${options.chosen.label ? "a player character" : options.chosen.name}, as often as you like`,
    /** Offer the creatures of a pasted text. */
    paste(creatures) {
      Object.assign(options, {
        words: "",
        chosen: creatures[0],
        pasted: [...creatures, ...options.pasted],
      });
    },
    cursor(app, pen, spot) {
      const { x, y } = app.sheet.corner(square(app, spot));
      if (spot.inside) frame(pen, box(x, y, options.chosen.span, options.chosen.span));
    },
    down: (app, spot, press) => ({
      async up() {
        if (!spot.inside || press.other) return;
        const { name, like, block, index } = options.chosen;
        const reply = await app.edit({
          do: "add_creature",
          name,
          like,
          block,
          index,
          side: side(app),
          at: square(app, spot),
        });
        // A character's numbers are still to be given.
        if (!reply.error && options.chosen === CHARACTER && app.tool === app.tools.creature)
          app.take(app.tools.select);
      },
    }),
    panel(app) {
      const found = matches(app);
      const choose = app.setter(options, "chosen");
      const entry = (each) =>
        choice(null, each.label ?? each.name, each.facts, each === options.chosen, () =>
          choose(each),
        );
      const first = () => {
        if (found.length) choose(found[0]);
        app.stage.element.focus({ preventScroll: true });
      };
      return [
        h("h2", {}, "Creatures"),
        search(
          `Search the ${app.sheet.edition} SRD`,
          options.words,
          app.setter(options, "words"),
          first,
        ),
        h(
          "div.list",
          {},
          found.slice(0, MOST_SHOWN).map(entry),
          found.length > MOST_SHOWN && note(`Search for any of ${found.length - MOST_SHOWN} more.`),
          !found.length && note("The SRD has none like that. Paste its stat block."),
        ),
        sideField(app, side(app), app.setter(options.sides, role())),
        button("Paste a stat block…", () => app.open("paste")),
      ];
    },
  };
}
