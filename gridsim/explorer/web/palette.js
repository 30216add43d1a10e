// A list of terrains to choose from, which Python searches by name.

import { choice, note, search, swatch } from "./controls.js";
import { h } from "./dom.js";

export class Palette {
  words = "";
  found = null;

  search(app, label, choose) {
    const oninput = (words) => {
      this.words = words;
      const done = (reply) => (this.found = this.words.trim() ? reply : null);
      this.searching = app.link.latest("search", { do: "terrains", words }, done);
    };
    const onenter = async () => {
      app.stage.element.focus({ preventScroll: true });
      await this.searching;
      if (this.found?.terrains?.length) this.choose(this.found.terrains[0], choose);
    };
    return search(label, this.words, oninput, onenter);
  }

  choose(terrain, choose) {
    Object.assign(this, { words: "", found: null });
    choose(terrain);
  }

  /** What was found, or else the groups given, which are [heading, terrains] pairs. */
  list(groups, chosen, choose, extra) {
    const line = (terrain) => {
      const picture = swatch(terrain.colour, [...terrain.motif, ...(terrain.badge ?? [])]);
      const entry = choice(picture, terrain.name, terrain.facts, terrain === chosen, () =>
        this.choose(terrain, choose),
      );
      return h("div.line", {}, entry, terrain === chosen && extra?.(terrain));
    };
    if (this.found)
      return h(
        "div.list",
        { key: "found" },
        this.found.error ? note(this.found.error) : this.found.terrains.map(line),
      );
    const listed = groups.some(([, terrains]) => terrains.includes(chosen));
    const group = ([heading, terrains]) =>
      terrains.length > 0 && [h("h3", {}, heading), terrains.map(line)];
    return h("div.list", {}, [["Chosen", listed ? [] : [chosen]], ...groups].map(group));
  }
}

/** A terrain as it is now listed, since an edit may have given it a symbol or other facts. */
export function latest(terrain, listed) {
  const alike = (key) => terrain[key] && listed.find((each) => each[key] === terrain[key]);
  return alike("caption") || alike("symbol") || alike("words") || terrain;
}
