// The explorer's page. It knows where the pointer is and nothing about the game: every answer,
// and every picture of one, comes from Python. A point is [x, y], in squares of the sheet.

const LARGEST_FIT = 56; // pixels a square
const LARGEST_ZOOM = 72;
const TALLEST = 620; // pixels of map on show
const RULER = 26;
const HINTS = {
  start: "Click a start or a token, and hover for routes. Drag a token to move it.",
  goal: "Click a goal to keep its route on show. A right click does the same with any tool.",
  terrain: "Drag to paint. Hold Shift for a rectangle.",
  height: "Drag to paint. Hold Shift for a rectangle.",
};

/** An element. Strings among the children become text, never markup. */
function make(tag, name, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  if (name) element.className = `gs-${name}`;
  element.append(...children);
  return element;
}

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const clamp = (number, least, most) => Math.min(Math.max(number, least), most);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

function place(element, x, y, across = 1, down = across) {
  for (const [side, squares] of Object.entries({ left: x, top: y, width: across, height: down })) {
    element.style[side] = `calc(var(--gs-square) * ${squares})`;
  }
  return element;
}

function legend(keys = []) {
  return keys.map(({ name, swatch }) =>
    make("span", "key", {}, make("img", "", { src: swatch, alt: "" }), name),
  );
}

/** Asks Python one thing at a time, so that a fast pointer cannot pile up stale questions. */
class Line {
  commands = [];
  open = null;

  // `wish` gives the most urgent thing that is out of date, at the moment the line is free.
  constructor(model, wish, busy) {
    Object.assign(this, { model, wish, busy });
  }

  command(request, done) {
    this.commands.push({ request, done });
    this.next();
  }

  next() {
    if (this.open) return;
    this.open = this.commands.shift() ?? this.wish();
    this.busy(Boolean(this.open));
    if (!this.open) return;
    this.open.id = Math.random().toString(36); // other views of the widget hear the reply too
    this.model.send({ ...this.open.request, id: this.open.id });
  }

  hear = async (reply, buffers) => {
    if (!this.open || reply.id !== this.open.id) return;
    try {
      await this.open.done(reply, buffers?.[0] && new Blob([buffers[0]], { type: reply.type }));
    } finally {
      this.open = null;
      this.next();
    }
  };
}

/** A picture over part of the sheet, swapped only when the next is ready to show. */
class Layer {
  asked = null; // what it was last drawn for

  constructor(name) {
    this.element = make("div", `layer gs-${name}`);
  }

  async show(blob, view) {
    const images = blob ? [make("img", "", { src: URL.createObjectURL(blob), alt: "" })] : [];
    for (const image of images) {
      place(image, view.left, view.top, view.right - view.left, view.bottom - view.top);
      await image.decode();
    }
    for (const old of this.element.children) URL.revokeObjectURL(old.src);
    this.element.replaceChildren(...images);
  }
}

/** The two rows of controls. */
class Toolbar {
  tool = "start";
  symbol = "#";

  constructor(page) {
    const button = (name, text, onclick, title = "") =>
      make("button", name, { type: "button", onclick, title }, text);
    const setting = (key, tag, properties, read) => {
      const input = make(tag, key, properties);
      input.onchange = () => page.command({ do: "set", key, value: read(input) });
      return input;
    };
    const menu = (key) => setting(key, "select", {}, (input) => input.selectedIndex);
    const number = (key) => setting(key, "input", { type: "number", min: 0 }, (it) => +it.value);
    this.inputs = {
      creature: menu("creature"),
      turns: number("turns"),
      dash: setting("dash", "input", { type: "checkbox" }, (input) => input.checked),
      risk: setting("risk", "input", { type: "range", max: 1, step: 0.01 }, (it) => +it.value),
      damage: number("damage"),
      rules: menu("rules"),
      floor: menu("floor"),
    };
    this.percent = make("output", "percent");
    this.inputs.risk.oninput = () => this.showRisk();
    const labels = Object.entries(this.inputs).map(([key, input]) =>
      make("label", "", {}, key[0].toUpperCase() + key.slice(1), input),
    );
    this.inputs.risk.after(this.percent);
    this.inputs.risk.title = "The highest chance of failing a roll to accept";
    this.inputs.damage.title = "The average damage to accept from falls and hazards";

    this.tools = Object.keys(HINTS).map((tool) =>
      button(`tool-${tool}`, tool[0].toUpperCase() + tool.slice(1), () => this.choose(tool)),
    );
    this.brushes = make("span", "brushes");
    const ways = ["set to", "raise by", "lower by"].map((text) => new Option(text));
    this.way = make("select", "way", { ariaLabel: "What the brush does" }, ...ways);
    this.feet = make("input", "feet", { type: "number", value: 5, step: 5 });
    this.heights = make("span", "heights", {}, this.way, make("label", "", {}, this.feet, "ft"));
    this.unpin = button("unpin", "Clear goal", () => page.command({ do: "goal", at: null }));
    this.undo = button("undo", "Undo", () => page.command({ do: "undo" }), "Ctrl+Z");
    this.redo = button("redo", "Redo", () => page.command({ do: "redo" }), "Ctrl+Shift+Z");
    const out = button("zoom-out", "−", () => page.zoomBy(1 / 2), "Zoom out");
    const closer = button("zoom-in", "+", () => page.zoomBy(2), "Zoom in");
    const tools = make("span", "tools", {}, ...this.tools);
    const right = make("span", "right", {}, this.unpin, this.undo, this.redo, out, closer);
    this.rows = [
      make("div", "row", {}, ...labels),
      make("div", "row", {}, tools, this.brushes, this.heights, right),
    ];
    this.page = page;
  }

  get paints() {
    return this.tool === "terrain" || this.tool === "height";
  }

  choose(tool) {
    this.tool = tool;
    Object.keys(HINTS).forEach((each, n) => (this.tools[n].ariaPressed = each === tool));
    this.brushes.hidden = tool !== "terrain";
    this.heights.hidden = tool !== "height";
    this.page.root.dataset.tool = tool;
    this.page.hint.textContent = HINTS[tool];
  }

  /** The command that paints these points with the brush in hand. */
  stroke(points) {
    if (this.tool === "terrain") return { do: "terrain", points, symbol: this.symbol };
    const way = this.way.selectedIndex;
    const feet = this.feet.valueAsNumber * (way === 2 ? -1 : 1);
    return { do: "height", points, feet: Number.isNaN(feet) ? "" : feet, relative: way > 0 };
  }

  showRisk() {
    const risk = +this.inputs.risk.value;
    this.percent.value = risk === 1 ? "any" : `${Math.round(100 * risk)}%`;
  }

  show(state) {
    for (const [key, input] of Object.entries(this.inputs)) {
      const [menu, value] = [state.menus[key], state.settings[key]];
      if (menu && !same(menu, [...input.options].map((option) => option.textContent))) {
        input.replaceChildren(...menu.map((label) => new Option(label)));
      }
      input[menu ? "selectedIndex" : key === "dash" ? "checked" : "value"] = value;
    }
    const { dash, floor, turns } = this.inputs;
    dash.disabled = !state.canDash;
    dash.parentNode.title = state.canDash ? "" : "These rules count actions, and have no Dash";
    floor.parentNode.hidden = state.menus.floor.length <= 2;
    turns.max = state.mostTurns;
    this.unpin.hidden = !state.pinned;
    this.undo.disabled = !state.canUndo;
    this.redo.disabled = !state.canRedo;
    this.showRisk();
    this.brushes.replaceChildren(
      ...state.brushes.map(({ symbol, name, swatch }) => {
        const picture = make("img", "", { src: swatch, alt: name });
        const brush = make("button", "brush", { type: "button", title: name }, picture);
        brush.ariaPressed = symbol === this.symbol;
        brush.onclick = () => {
          this.symbol = symbol;
          for (const each of this.brushes.children) each.ariaPressed = each === brush;
          this.page.hint.textContent = `Brush: ${name}. ${HINTS.terrain}`;
        };
        return brush;
      }),
    );
  }
}

/** Hovering, clicking, dragging a token and painting, by pointer or by keyboard. */
class Pointer {
  at = null;
  drag = null;

  constructor(page) {
    this.page = page;
    this.cursor = make("div", "cursor", { hidden: true });
    const listeners = {
      pointerdown: (event) => {
        if (event.button) return;
        event.preventDefault(); // or the notebook selects text and cells
        page.sheet.focus({ preventScroll: true });
        page.sheet.setPointerCapture(event.pointerId);
        this.press(this.pointOf(event), event.shiftKey);
      },
      pointermove: (event) => this.moveTo(this.pointOf(event)),
      pointerup: () => this.release(),
      pointercancel: () => this.cancel(),
      pointerleave: () => this.moveTo(null),
      contextmenu: (event) => {
        event.preventDefault();
        event.stopPropagation();
        page.command({ do: "goal", at: this.pointOf(event) });
      },
      keydown: (event) => {
        if (this.key(event) === false) return;
        event.preventDefault();
        event.stopPropagation();
      },
    };
    for (const each of Object.entries(listeners)) page.sheet.addEventListener(...each);
  }

  pointOf(event) {
    const box = this.page.sheet.getBoundingClientRect();
    const { columns, rows } = this.page.state;
    const x = ((event.clientX - box.left) / box.width) * columns;
    return [Math.floor(x), Math.floor(((event.clientY - box.top) / box.height) * rows)];
  }

  tokenAt([x, y]) {
    const covers = (from, span, number) => from <= number && number < from + span;
    return this.page.state.tokens.findLast((t) => covers(t.x, t.span, x) && covers(t.y, t.span, y));
  }

  key({ key, ctrlKey, metaKey, shiftKey }) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
    const { columns, rows } = this.page.state;
    if (step) {
      const [x, y] = this.at ?? [0, 0];
      this.moveTo([clamp(x + step[0], 0, columns - 1), clamp(y + step[1], 0, rows - 1)]);
      this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (key === "Enter" && this.at && !shiftKey && !ctrlKey && !metaKey) {
      this.press(this.at, false);
      this.release();
    } else if (key === "Escape" && this.drag) this.cancel();
    else if (key.toLowerCase() === "z" && (ctrlKey || metaKey)) {
      this.page.command({ do: shiftKey ? "redo" : "undo" });
    } else return false;
  }

  press(point, rectangle) {
    this.cancel();
    const { paints } = this.page.toolbar;
    const token = paints ? null : this.tokenAt(point);
    const marks = make("div", "marks");
    this.page.sheet.append(marks);
    this.drag = { from: point, paints, token, rectangle, marks, points: new Map() };
    this.at = point;
    this.extend(point);
  }

  moveTo(point) {
    if (same(point, this.at) || (this.drag && !point)) return;
    if (this.drag) this.extend(point);
    this.at = point;
    this.cursor.hidden = !point;
    if (point) place(this.cursor, ...point);
    this.page.sheet.classList.toggle("gs-on-token", Boolean(point && this.tokenAt(point)));
    this.page.line.next();
  }

  /** Show what the drag will do, without asking Python. */
  extend([x, y]) {
    const { from, paints, token, rectangle, marks, points } = this.drag;
    const mark = (name, ...where) => place(make("div", name), ...where);
    if (token) {
      this.drag.to = [token.x + x - from[0], token.y + y - from[1]];
      marks.replaceChildren(mark("ghost", ...this.drag.to, token.span));
    } else if (paints && rectangle) {
      const { columns, rows } = this.page.state;
      const [left, right] = [from[0], clamp(x, 0, columns - 1)].sort((a, b) => a - b);
      const [top, bottom] = [from[1], clamp(y, 0, rows - 1)].sort((a, b) => a - b);
      this.drag.box = [range(left, right), range(top, bottom)];
      marks.replaceChildren(mark("wet", left, top, right - left + 1, bottom - top + 1));
    } else if (paints) {
      // A quick hand skips squares, so join each point to the last.
      const steps = Math.max(Math.abs(x - this.at[0]), Math.abs(y - this.at[1]), 1);
      for (const step of range(0, steps)) {
        const point = [x, y].map((to, n) => Math.round(to + ((this.at[n] - to) * step) / steps));
        if (!points.has(`${point}`)) marks.append(mark("wet", ...point));
        points.set(`${point}`, point);
      }
    }
  }

  release() {
    if (!this.drag) return;
    const { from, paints, token, to, marks, points, box } = this.drag;
    const { page } = this;
    this.drag = null;
    page.drying.push(marks);
    if (paints) {
      const block = box?.[0].flatMap((x) => box[1].map((y) => [x, y]));
      page.command(page.toolbar.stroke(block ?? [...points.values()]));
    } else if (token && !same(from, this.at)) page.command({ do: "move", name: token.name, to });
    else page.command({ do: page.toolbar.tool, at: this.at });
  }

  cancel() {
    this.drag?.marks.remove();
    this.drag = null;
  }
}

/** The map, its rulers and the words round it. */
class Page {
  zoom = 1;
  scale = 0; // pixels a square; 0 until the page has a width
  drying = []; // the marks of finished drags, which stay until the picture has caught up

  constructor(model) {
    this.model = model;
    this.line = new Line(model, () => this.wish(), (busy) => (this.root.ariaBusy = busy));
    // When zoomed in, the part in sight is drawn sharp over a coarse picture of the whole.
    [this.whole, this.part, this.route] = ["whole", "part", "route"].map((name) => new Layer(name));
    this.sheet = make("div", "sheet", { tabIndex: 0, role: "application", ariaLabel: "The map" });
    this.sheet.dataset.lmSuppressShortcuts = true; // keys pressed here are not for JupyterLab
    this.pointer = new Pointer(this);
    this.toolbar = new Toolbar(this);
    const parts = "title summary hint error square cost words keys letters numbers rims";
    for (const name of parts.split(" ")) this[name] = make("div", name);
    this.routeKeys = make("div", "route-keys");
    this.error.role = "alert";
    const layers = [this.whole, this.part, this.route].map((layer) => layer.element);
    this.sheet.append(...layers, this.rims, this.pointer.cursor);
    const corner = make("div", "corner");
    this.scroller = make("div", "scroller", {}, corner, this.letters, this.numbers, this.sheet);
    this.scroller.onscroll = () => this.line.next();
    const waiting = make("div", "waiting", {}, "Waiting for Python…");
    this.stage = make("div", "stage", {}, this.scroller, this.error, waiting);
    const side = make("div", "side", {}, this.hint, this.words, this.routeKeys);
    this.root = make(
      "div",
      "explorer tex2jax_ignore mathjax_ignore",
      {},
      make("div", "heading", {}, this.title, this.summary),
      ...this.toolbar.rows,
      make("div", "status", {}, this.cost, this.square),
      make("div", "body", {}, this.stage, side),
      this.keys,
    );
    this.toolbar.choose("start");
  }

  update = () => {
    const state = (this.state = this.model.get("_controls"));
    for (const [name, colour] of Object.entries(state.palette)) {
      this.root.style.setProperty(`--gs-${name}`, colour);
    }
    this.title.textContent = state.title;
    this.summary.textContent = state.summary;
    this.toolbar.show(state);
    const picked = state.tokens.filter((token) => token.name === state.picked);
    const [across, down] = [state.letters.length, state.numbers.length];
    this.rims.replaceChildren(
      ...state.panels.map(({ x, y, name }) =>
        place(make("div", "rim", {}, make("span", "", {}, name)), x, y, across, down),
      ),
      ...picked.map(({ x, y, span }) => place(make("div", "picked"), x, y, span)),
    );
    // The words go beside the map only while that leaves its squares large enough.
    const wanted = Math.min(30, TALLEST / state.rows) * state.columns;
    this.stage.style.flexBasis = `${wanted + RULER}px`;
    this.fit();
  };

  fit = () => {
    const { columns, rows, panels, letters, numbers } = this.state;
    const room = this.stage.clientWidth - RULER - 2;
    if (room <= 0) return;
    const fit = Math.min(LARGEST_FIT, room / columns, TALLEST / rows);
    this.fitted = fit >= 8 ? Math.floor(fit) : fit;
    this.zoom = clamp(this.zoom, 1, LARGEST_ZOOM / this.fitted);
    this.scale = this.zoom === 1 ? this.fitted : Math.ceil(this.fitted * this.zoom);
    this.root.style.setProperty("--gs-square", `${this.scale}px`);
    this.root.classList.toggle("gs-zoomed", this.zoom > 1);
    place(this.sheet, 0, 0, columns, rows);
    for (const [ruler, names, axis] of [[this.letters, letters, "x"], [this.numbers, numbers, "y"]]) {
      const need = axis === "x" ? 5 + 8 * names.at(-1).length : 14;
      const each = [1, 2, 5, 10, 20, 50].find((n) => n * this.scale >= need) ?? 100;
      const ticks = [...new Set(panels.map((panel) => panel[axis]))].flatMap((start) =>
        names.flatMap((name, n) => {
          if (n % each) return [];
          const tick = make("span", "", {}, name);
          tick.style[axis === "x" ? "left" : "top"] = `${(start + n + 0.5) * this.scale}px`;
          return [tick];
        }),
      );
      ruler.replaceChildren(...ticks);
    }
    this.line.next();
  };

  /** Zoom on the start while that is in sight, and otherwise on the middle. */
  zoomBy(factor) {
    const { left, top, right, bottom } = this.view(false);
    const [x, y] = this.state.start ?? [];
    const inSight = left <= x && x <= right && top <= y && y <= bottom;
    const centre = inSight ? [x, y] : [(left + right) / 2, (top + bottom) / 2];
    this.zoom *= factor;
    this.fit();
    const room = [this.scroller.clientWidth, this.scroller.clientHeight];
    this.scroller.scrollTo(...centre.map((squares, n) => squares * this.scale - room[n] / 2));
  }

  /** The whole sheet as it fits the page, or the part of it that is in sight. */
  view(whole) {
    const { columns, rows } = this.state;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.scroller;
    const density = clamp(window.devicePixelRatio, 1, 2);
    if (whole) return { left: 0, top: 0, right: columns, bottom: rows, scale: this.fitted, density };
    const { scale } = this;
    const left = clamp(Math.floor(scrollLeft / scale), 0, columns - 1);
    const top = clamp(Math.floor(scrollTop / scale), 0, rows - 1);
    const right = Math.min(columns, left + Math.ceil(clientWidth / scale) + 1);
    const bottom = Math.min(rows, top + Math.ceil(clientHeight / scale) + 1);
    return { left, top, right, bottom, scale, density };
  }

  /** The question for the first layer that is out of date, if one is. */
  wish() {
    if (!this.scale || this.closed) return null;
    const zoomed = this.zoom > 1;
    const view = this.view(!zoomed);
    const at = this.pointer.drag?.from ?? this.pointer.at;
    const wanted = [
      [zoomed ? this.part : this.whole, { do: "draw", view }],
      [this.route, { do: "hover", at, view, painting: this.toolbar.paints }],
      [this.whole, { do: "draw", view: this.view(true) }],
    ];
    for (const [layer, request] of wanted) {
      const asked = [this.state.version, request];
      if (same(layer.asked, asked)) continue;
      layer.asked = asked;
      return { request, done: (reply, blob) => this.draw(layer, request.view, reply, blob) };
    }
    this.dry();
    return null;
  }

  async draw(layer, view, reply, blob) {
    await layer.show(blob, view);
    if (reply.error) this.error.textContent = reply.error;
    if (layer === this.route) {
      this.square.textContent = reply.square ?? "";
      this.cost.textContent = reply.summary ?? "";
      this.words.replaceChildren(
        ...(reply.words?.split("\n") ?? []).map((line) =>
          make("div", line.startsWith(" ") ? "detail" : "line", {}, line.trim()),
        ),
      );
      this.routeKeys.replaceChildren(...legend(reply.legend));
    } else if (layer === (this.zoom > 1 ? this.part : this.whole)) {
      this.keys.replaceChildren(...legend(reply.legend));
      if (!this.line.commands.length) this.dry();
    }
  }

  dry() {
    for (const marks of this.drying.splice(0)) marks.remove();
  }

  command(request) {
    this.error.textContent = "";
    this.line.command(request, (reply) => {
      if (!reply.error) return;
      this.error.textContent = reply.error;
      this.toolbar.show(this.state); // put back the control that was refused
    });
  }
}

function render({ model, el }) {
  const page = new Page(model);
  const resizes = new ResizeObserver(() => requestAnimationFrame(page.fit));
  el.append(page.root);
  model.on("change:_controls", page.update);
  model.on("msg:custom", page.line.hear);
  page.update();
  resizes.observe(page.stage);
  return () => {
    page.closed = true;
    resizes.disconnect();
    model.off("change:_controls", page.update);
    model.off("msg:custom", page.line.hear);
    for (const layer of [page.whole, page.part, page.route]) layer.show(null);
  };
}

export default { render };
