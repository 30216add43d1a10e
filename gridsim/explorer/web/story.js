// The opening rounds: their heat map, one run played out on the map, and the report's sentences.

import { BLUE, RED } from "./colours.js";
import { iconButton, legend, lines, note, segments } from "./controls.js";
import { h } from "./dom.js";
import { drawWay } from "./overlays.js";
import { line } from "./pen.js";

const PAUSE = 350; // milliseconds without an edit before it is played again
const FIRST_RUNS = 12;
const SQUARE_TIME = 70;
const TURN_TIME = 450;

export class Story {
  played = null;
  report = null;
  heat = "fight";
  time = 0; // in turns: 2.5 is half way through the third

  constructor(app) {
    this.app = app;
  }

  get turns() {
    return (this.active && !this.stale && this.played?.turns) || [];
  }

  get turn() {
    return this.turns[Math.ceil(this.time) - 1];
  }

  refresh(active) {
    const { app } = this;
    this.active = active;
    if (!active || this.edition !== app.state.edition) {
      clearTimeout(this.timer);
      app.link.drop("play");
      Object.assign(this, { time: 0, running: false, stale: this.edition !== app.state.edition });
    }
    if (active && (this.stale || !this.report))
      this.timer = setTimeout(() => this.ask(), this.played ? PAUSE : 0);
    if (active) this.shade();
  }

  /** A few runs give a first answer soon, and the full number then take its place. */
  ask() {
    const { app } = this;
    const { edition } = app.state;
    const ask = (message, done) =>
      app.link.latest("play", message, (reply) =>
        reply.stale ? this.refresh(this.active) : done(reply),
      );
    const show = (played) => {
      Object.assign(this, { played, edition, stale: false });
      this.shade();
    };
    this.report = null;
    ask({ do: "play", runs: FIRST_RUNS }, (rough) => {
      show(rough);
      ask({ do: "report" }, (report) => {
        this.report = report;
        // The run that is being watched stays.
        if (report.played)
          show({ ...report.played, turns: this.time ? this.turns : report.played.turns });
      });
    });
    app.render();
  }

  shade() {
    this.app.answers.shading = this.stale ? null : this.played?.heat?.[this.heat];
    this.app.changed();
  }

  /** Where the tokens are at this time, for those that have moved, left or not yet come. */
  moved() {
    if (!this.time || !this.turns.length) return null;
    const points = new Map(this.played.later.map((name) => [name, null]));
    this.turns.slice(0, Math.ceil(this.time)).forEach((turn, index) => {
      const path = this.path(turn);
      const along = Math.min(1, this.time - index) * (path.length - 1);
      const [from, to] = [path[Math.floor(along)], path[Math.ceil(along)]];
      const point = {
        ...to,
        x: from.x + (to.x - from.x) * (along % 1),
        y: from.y + (to.y - from.y) * (along % 1),
      };
      points.set(turn.who, turn.gone && this.time >= index + 1 ? null : point);
    });
    return points;
  }

  path(turn) {
    return turn.path.map((square) => this.app.sheet.middle(square, turn.span));
  }

  draw(pen) {
    const { turn } = this;
    if (!turn) return;
    const { sheet } = this.app;
    const path = this.path(turn);
    drawWay(pen, path, BLUE, pen.atLeast(0.1, 2));
    const target = sheet.creatures.find((each) => each.name === turn.target);
    const at =
      target &&
      (this.moved().get(target.name) ?? (target.at && sheet.middle(target.at, target.span)));
    if (!at || this.time % 1) return;
    pen.cased(line(path.at(-1), at), RED, pen.atLeast(0.08, 2), turn.ranged ? [1.5, 2] : []);
  }

  seek(time) {
    Object.assign(this, { time, running: false });
    this.app.changed();
  }

  /** Each turn's move is shown, and then held for a moment. */
  run() {
    if (this.time >= this.turns.length) this.time = 0;
    const running = (this.running = {});
    let [index, begun] = [Math.floor(this.time), performance.now()];
    const advance = (now) => {
      const turn = this.turns[index];
      if (this.running !== running) return;
      if (!turn) return this.seek(this.turns.length);
      const moving = SQUARE_TIME * turn.path.length;
      this.time = index + Math.max(0.001, Math.min(1, (now - begun) / moving));
      if (now - begun > moving + TURN_TIME) [index, begun] = [index + 1, now];
      this.app.stage.redraw(["top"]);
      this.app.render();
      requestAnimationFrame(advance);
    };
    requestAnimationFrame(advance);
  }

  controls() {
    const { turns, turn, time } = this;
    const oninput = (event) => this.seek(Number(event.target.value));
    const heat = (kind) => {
      this.heat = kind;
      this.shade();
    };
    return h(
      "div.controls",
      {},
      segments("Heat map", { fight: "Where they fight", use: "Where they go" }, this.heat, heat),
      h(
        "div.player",
        {},
        this.running
          ? iconButton("pause", "Pause", () => this.seek(Math.ceil(time)), { class: "primary" })
          : iconButton("play", "Play a typical run", () => this.run(), {
              class: "primary",
              off: !turns.length,
            }),
        h("input", {
          type: "range",
          min: 0,
          max: turns.length,
          value: Math.ceil(time),
          oninput,
          "aria-label": "Turn",
        }),
      ),
      h(
        "p.turn",
        {},
        turn
          ? [h("b", {}, `Round ${turn.round}. `), `${turn.who} ${turn.words}`]
          : "Watch one typical run, turn by turn.",
      ),
    );
  }

  findings() {
    const { report } = this;
    if (!report)
      return note(`That is from ${FIRST_RUNS} runs. Playing more, and checking the map…`);
    if (report.error) return note(report.error);
    const items = report.sentences.map((each) => h("li", {}, each));
    return h("ul", {}, items);
  }

  words() {
    const { played } = this;
    if (this.stale || !played) return note("Playing the opening rounds…");
    return [
      legend(this.app.answers.shading),
      played.error ? note(played.error) : h("p.first", {}, played.headline),
      h("h3", {}, "From the report"),
      this.findings(),
      !played.error && [h("h3", {}, "The rounds"), lines(`\n${played.words}`)],
    ];
  }
}
