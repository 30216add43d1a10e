// The answers: which are asked for, and the panel that shows them.

import { BLUE, PINNED } from "./colours.js";
import { button, check, legend, lines, menu, note, number, row, segments } from "./controls.js";
import { h } from "./dom.js";
import { box, disc } from "./pen.js";
import { frame } from "./pieces.js";
import { same } from "./sheet.js";
import { Story } from "./story.js";

export const VIEWS = { move: "Move", threats: "Threats", cover: "Cover", play: "Play" };

const PIN = "With Select, click a square to keep its answer on show while you draw.";
const HINTS = {
  move: "Point at a square or an enemy to see the way there.",
  threats: "Point at a square to see who can attack it.",
  cover: "Point at a square or an enemy to see its cover.",
};

export class Answers {
  view = "move";
  plan = false;
  side = false; // whether threats are to all of the creature's side
  shading = null; // for the whole map
  pointed = null; // for the square under the pointer, or the pinned one

  constructor(app) {
    this.app = app;
    this.story = new Story(app);
  }

  show(view) {
    Object.assign(this, { view, shading: null, pointed: null });
    this.refresh();
    this.app.changed();
  }

  /** The map or the question has changed. */
  refresh() {
    const { app, view } = this;
    this.story.refresh(view === "play");
    if (view === "play") app.link.drop("shading");
    else {
      app.link.latest("shading", { do: "shade", view, side: this.side }, (reply) => {
        if (view !== this.view) return;
        this.shading = reply;
        app.changed();
      });
    }
    this.asked = undefined;
    this.point();
  }

  /** Ask about the square under the pointer, or with a drawing tool about the pinned one. */
  point() {
    const { app, view, plan } = this;
    const { spot, sheet } = app;
    const { question } = app.state;
    const thing = spot && sheet.thingAt(spot);
    const own = thing?.name === question.name && !question.start;
    const pointing = app.tool.asks && spot?.inside && !app.stage.gesture;
    const free = pointing && !own && !same(spot.square, question.origin);
    const at = free ? (thing?.kind === "creature" ? thing.name : spot.square) : null;
    if (same(at, this.asked)) return;
    this.asked = at;
    if (view === "play" || !(at || question.goal)) {
      this.pointed = null;
      return app.link.drop("point");
    }
    app.link.latest("point", { do: "point", view, at, plan, side: this.side }, (reply) => {
      if (view !== this.view) return;
      this.pointed = reply;
      app.stage.redraw(["top"]);
      app.render();
    });
  }

  draw(pen) {
    const { sheet } = this.app;
    const { start, goal } = this.app.state.question;
    if (this.view === "play") return this.story.draw(pen);
    if (start) {
      const { x, y } = sheet.middle(start);
      pen.cased(disc(x, y, 0.3), BLUE, pen.atLeast(0.12, 2));
    }
    if (goal) {
      const { x, y } = sheet.corner(goal);
      frame(pen, box(x + 0.04, y + 0.04, 0.92, 0.92), PINNED);
    }
  }

  panel() {
    const { app, view, shading } = this;
    const tabs = segments("Answers", VIEWS, view, (chosen) => this.show(chosen));
    const caveats = app.state.caveats.map((line) => h("p.caveat", {}, line));
    const waiting = ["shading", "point"].some((lane) => app.link.isRunning(lane));
    const words =
      view === "play"
        ? this.story.words()
        : [
            h("p.summary", {}, shading?.error ?? shading?.summary ?? "Working it out…"),
            legend(shading),
            h("div.pointed", {}, this.words()),
          ];
    return [
      h("div.tabs", {}, tabs),
      view === "play" ? this.story.controls() : this.controls(),
      h(
        "div.words",
        { key: view, tabindex: 0, class: waiting && view !== "play" && "waiting" },
        words,
        caveats,
      ),
    ];
  }

  words() {
    const { pointed, shading } = this;
    const whole = shading?.words && lines(`\n${shading.words}`);
    if (!pointed?.words && !pointed?.error)
      return [whole, shading?.shades && note(this.app.tool.asks ? HINTS[this.view] : PIN)];
    if (!pointed.brief) return [lines(pointed.error ?? pointed.words), whole];
    if (!pointed.tooLong || !this.asked) return lines(pointed.words);
    return [lines(pointed.brief), note("Click to pin it, and read every step.")];
  }

  /** Words that run out of the panel cannot be scrolled while the pointer is on the map. */
  fit(panel) {
    const { pointed } = this;
    if (!pointed?.brief || pointed.tooLong || !this.asked) return false;
    return (pointed.tooLong = panel.scrollHeight > panel.clientHeight);
  }

  controls() {
    const { app, view } = this;
    const { question } = app.state;
    const ask = (key, usual) => (value) => app.ask({ [key]: value ?? usual });
    const choose = (index) => {
      const name = question.creatures[index];
      const creature = app.sheet.creatures.find((each) => each.name === name);
      // One with no square is picked as well, so that a click places it.
      if (creature && !creature.at) app.take(app.tools.select);
      if (creature && (!creature.at || app.picked)) app.picked = { kind: "creature", name };
      app.edit({ do: "choose", index });
    };
    const percent = {
      min: 0,
      max: 100,
      step: "any",
      title: "The greatest chance of failing a roll to accept",
    };
    const risk = number(
      "Risk %",
      Math.round(question.risk * 1000) / 10,
      (value) => ask("risk")((value ?? 0) / 100),
      percent,
    );
    const pin = (key, words) =>
      question[key] &&
      button(`${words} ${app.sheet.name(question[key])}  ×`, () => app.ask({ [key]: null }), {
        "aria-pressed": true,
        title: "Let go (Escape)",
      });
    const rules = button(`Rules: ${question.rules}`, () => app.open("map"), {
      title: "Change the rules",
    });
    const set = (key, value) => {
      this[key] = value;
      this.refresh();
      app.render();
    };
    return h(
      "div.controls",
      {},
      menu(
        "Creature",
        question.creatures.map((name, index) => [index, name]),
        question.chosen,
        choose,
      ),
      view === "move" && [
        row(
          number("Turns", question.turns, ask("turns", 1), { min: 0, max: question.mostTurns }),
          risk,
          number("Damage", question.damage, ask("damage", 0), {
            min: 0,
            step: "any",
            title: "The most damage to accept from a drop or a hazard",
          }),
        ),
        row(
          check("Dash", question.dash, ask("dash"), {
            disabled: !question.canDash,
            title: question.canDash ? "" : "These rules count actions",
          }),
          segments(
            "Way",
            { route: "Route", plan: "Best play" },
            this.plan ? "plan" : "route",
            (kind) => set("plan", kind === "plan"),
          ),
        ),
      ],
      view === "threats" && check("To its whole side", this.side, (side) => set("side", side)),
      h("div.chips", {}, rules, pin("start", "From"), pin("goal", "Pinned:")),
    );
  }
}
