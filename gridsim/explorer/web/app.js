// The editor: what Python last said, what the user is doing, and the messages between them.

import { Answers } from "./answers.js";
import { patch } from "./dom.js";
import { blobOf } from "./files.js";
import { onKeyDown } from "./keys.js";
import { layout } from "./layout.js";
import { Link } from "./link.js";
import { same, Sheet } from "./sheet.js";
import { Stage } from "./stage.js";
import { makeTools } from "./tools.js";

const NOTICE_TIME = 7000;

export class App {
  /** `send` takes a message and promises its reply, which has `error` if it was refused. */
  constructor(host, css, send, isPage) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.shadow = host.attachShadow({ mode: "open" });
    this.shadow.adoptedStyleSheets = [sheet];
    this.isPage = this.fillsPage = isPage;
    this.link = new Link(send, () => this.render());
    this.tools = makeTools();
    this.tool = this.tools.select;
    this.answers = new Answers(this);
    this.unanswered = []; // for each stroke that Python has yet to answer, a way to draw it
    this.render();
    this.stage = new Stage(this, this.shadow.querySelector(".stage"));
    // No key that is pressed here is for JupyterLab.
    host.dataset.lmSuppressShortcuts = "true";
    host.addEventListener("keydown", (event) => onKeyDown(this, event));
    host.addEventListener("keyup", () => (this.spaceHeld = false));
    this.started = this.start();
  }

  async start() {
    await this.loadCatalogue();
    if (!this.catalogue) return;
    await this.edit({ do: "state" });
    if (this.state?.file.blank) this.open("start");
    else if (this.state?.file.lining) this.take(this.tools.art);
    if (this.fillsPage && !this.dialog) this.stage.element.focus();
  }

  /** Ask whether the map has been changed from elsewhere. */
  poll() {
    if (!this.state || this.link.edits) return;
    const done = (reply) => reply.state && this.accept(reply);
    this.link.latest("poll", { do: "state", since: this.state.version }, done, true);
  }

  /** Send a change. `preview` draws it on a sheet until Python has answered. */
  edit(message, preview) {
    if (preview) this.unanswered.push(preview);
    const reply = this.link.inOrder(message, (answer) => {
      this.unanswered = this.unanswered.filter((each) => each !== preview);
      this.accept(answer);
    });
    this.render();
    return reply;
  }

  ask(settings) {
    return this.edit({ do: "ask", settings });
  }

  accept({ state, error, notice, picked }) {
    if (error && this.dialog) this.dialog.error = error;
    else if (error || notice) this.say(error ?? notice, !!error);
    const news = state && state.version !== this.state?.version;
    if (news && !(state.version < this.state?.version)) this.state = state;
    if (picked) this.picked = picked;
    if (!this.state) return;
    this.layOut();
    if (news) {
      this.loadArt();
      if (!same(this.catalogue.coverNames, this.sheet.coverNames)) this.loadCatalogue();
      this.answers.refresh();
      this.render();
    }
  }

  layOut(resized) {
    const { state, stage, sheet: before } = this;
    const sheet = (this.sheet = new Sheet(state.map, state.question.floor, stage.aspect));
    for (const preview of this.unanswered) preview(sheet);
    stage.gesture?.preview?.(sheet);
    const moved = !before || !same([before.width, before.height], [sheet.width, sheet.height]);
    if (moved) this.spot = null;
    else if (this.spot) this.spot = this.again(this.spot);
    if (moved || (resized && stage.fitted)) stage.fit();
    else if (resized || !before.hasGroundOf(sheet)) stage.redraw();
    else stage.redraw(["middle", "top"]);
    this.render();
  }

  /** The spot that is now where an earlier one was. */
  again({ x, y, panel }) {
    return this.sheet.spot({ x: panel.x + x, y: panel.y + y });
  }

  async loadCatalogue() {
    const catalogue = await this.link.send({ do: "catalogue" });
    if (!catalogue.error) this.catalogue = catalogue;
    this.render();
  }

  async loadArt() {
    const id = this.state.map.art?.id;
    if (id === this.art?.id) return;
    const art = (this.art = { id });
    const reply = id && (await this.link.send({ do: "art" }));
    if (reply?.content) art.image = await createImageBitmap(blobOf(reply));
    this.stage.redraw();
  }

  /** The pointer, or the keyboard's cursor, is at this spot, or off the map. */
  point(spot) {
    const key = (each) => (each?.inside ? each.square : null);
    const moved = !same(key(spot), key(this.spot));
    this.spot = spot;
    if (!this.sheet) return;
    this.stage.redraw(["top"]);
    if (moved) {
      this.answers.point();
      this.render();
    }
  }

  take(tool) {
    this.stage.cancel();
    this.tool = tool;
    tool.taken?.(this);
    this.answers.point();
    this.changed();
  }

  pick(thing) {
    this.picked = thing;
    if (thing?.kind === "creature") this.ask({ creature: thing.name });
    this.changed();
  }

  /** Something that only the browser knows of has changed. */
  changed() {
    this.stage.redraw(["middle", "top"]);
    this.render();
  }

  /** Change some of a tool's or a dialog's own values. */
  set(object, changes) {
    Object.assign(object, changes);
    this.changed();
  }

  /** For a control, a function that sets one such value. An empty field gives `blank`. */
  setter(object, key, blank = null) {
    return (value) => this.set(object, { [key]: value ?? blank });
  }

  open(name, values = {}) {
    this.dialog = name && { name, ...values };
    this.render();
    if (!name) this.stage.element.focus({ preventScroll: true });
  }

  /** A notebook's cell is small, so the editor can be lifted out of it. */
  fill(on) {
    const { host } = this.shadow;
    this.fillsPage = on;
    host.popover = on ? "manual" : null;
    if (on) host.showPopover();
    this.render();
    this.stage.element.focus({ preventScroll: true });
  }

  save() {
    // A field that is being typed in gives up its value first.
    this.stage.element.focus({ preventScroll: true });
    if (this.state.file.own) this.edit({ do: "save" });
    else this.open("saveAs");
  }

  say(words, isError) {
    this.notice = words && { words, isError };
    clearTimeout(this.noticeTimer);
    if (words) this.noticeTimer = setTimeout(() => this.say(null), NOTICE_TIME + 30 * words.length);
    this.render();
  }

  /** Why Python cannot be reached, or null once it can. */
  lose(why) {
    if (why === (this.lost ?? null)) return;
    this.lost = why;
    this.render();
  }

  drawn() {
    this.shadow.firstChild.setAttribute("aria-busy", this.link.busy);
  }

  render() {
    const focused = this.shadow.activeElement;
    const update = () => patch(this.shadow, [layout(this)], this.link.edits > 0);
    update();
    if (this.answers.fit(this.shadow.querySelector(".words"))) update();
    const dialog = this.shadow.querySelector("dialog");
    if (dialog && !dialog.open) dialog.showModal();
    // Left on the page itself, the focus would send the keys to the notebook.
    if (focused && !focused.isConnected && !this.shadow.activeElement) {
      (dialog ?? this.stage.element).focus({ preventScroll: true });
    }
    const busy = !this.state || this.link.busy || this.stage.stale.size > 0;
    this.shadow.firstChild.setAttribute("aria-busy", busy);
    if (this.state && this.isPage) {
      const { name, unsaved } = this.state.file;
      document.title = `${unsaved ? "• " : ""}${name} – gridsim`;
    }
  }
}
