// The map on the screen: three canvases, the camera, and the pointer.

import { drawGround } from "./ground.js";
import { drawFigures, drawRoute, drawShades } from "./overlays.js";
import { Pen } from "./pen.js";
import { drawFixtures, drawRulers, drawTokens, drawWalls } from "./pieces.js";

const MARGIN = { left: 30, right: 16, top: 66, bottom: 50 }; // pixels, for the rulers and the bars
const [SMALLEST, LARGEST, LARGEST_FIT] = [1, 160, 56]; // pixels a square
const LAYERS = ["ground", "middle", "top"];

export class Stage {
  constructor(app, element) {
    this.app = app;
    this.element = element;
    this.pens = LAYERS.map(() => new Pen(element.appendChild(document.createElement("canvas"))));
    this.camera = { scale: 32, x: 0, y: 0, width: 1, height: 1, density: 1 };
    this.stale = new Set();
    this.fitted = true; // so it is fitted again when anything changes size
    this.observer = new ResizeObserver(() => this.measure());
    this.observer.observe(element);
    element.onpointerdown = (event) => this.down(event);
    element.onpointermove = (event) => this.move(event);
    element.onpointerup = (event) => this.up(event);
    element.onpointercancel = () => this.cancel();
    element.onpointerleave = () => this.gesture || app.point(null);
    element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    element.oncontextmenu = (event) => {
      event.preventDefault();
      event.stopPropagation();
    };
  }

  get aspect() {
    const { width, height } = this.camera;
    return (
      Math.max(1, width - MARGIN.left - MARGIN.right) /
      Math.max(1, height - MARGIN.top - MARGIN.bottom)
    );
  }

  measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    Object.assign(this.camera, { width, height, density: devicePixelRatio });
    if (this.app.state) this.app.layOut(true);
  }

  fit() {
    const { camera } = this;
    const { sheet } = this.app;
    const width = camera.width - MARGIN.left - MARGIN.right;
    const height = camera.height - MARGIN.top - MARGIN.bottom;
    camera.scale = this.whole(
      Math.min(width / sheet.width, height / sheet.height, LARGEST_FIT),
      Math.floor,
    );
    camera.x = MARGIN.left + (width - sheet.width * camera.scale) / 2;
    camera.y = MARGIN.top + (height - sheet.height * camera.scale) / 2;
    this.fitted = true;
    this.redraw();
  }

  /** A square is a whole number of the screen's pixels, or there would be seams. */
  whole(scale, round) {
    const { density } = this.camera;
    return Math.max(1, round(Math.max(SMALLEST, Math.min(LARGEST, scale)) * density)) / density;
  }

  zoom(factor, x = this.camera.width / 2, y = this.camera.height / 2) {
    const { camera } = this;
    const scale = this.whole(camera.scale * factor, factor > 1 ? Math.ceil : Math.floor);
    const change = scale / camera.scale;
    Object.assign(camera, {
      scale,
      x: x - (x - camera.x) * change,
      y: y - (y - camera.y) * change,
    });
    this.pan(0, 0);
  }

  pan(across, down) {
    const { camera } = this;
    const { sheet } = this.app;
    const kept = (at, size, room) => Math.max(60 - size * camera.scale, Math.min(room - 60, at));
    camera.x = kept(camera.x + across, sheet.width, camera.width);
    camera.y = kept(camera.y + down, sheet.height, camera.height);
    this.fitted = false;
    this.redraw();
  }

  /** Bring a point of the sheet into view. */
  show({ x, y }) {
    const { camera } = this;
    const shortfall = (at, room) => Math.max(0, 40 - at) - Math.max(0, at - room + 40);
    const across = shortfall(camera.x + x * camera.scale, camera.width);
    const down = shortfall(camera.y + y * camera.scale, camera.height);
    if (across || down) this.pan(across, down);
  }

  /** At the next frame. Of the ground, only a box of squares need be. */
  redraw(layers = LAYERS, box = null) {
    if (layers.includes("ground")) {
      const both = (n) => (n < 2 ? Math.min : Math.max)(box[n], this.box[n]);
      this.box = this.stale.has("ground") ? box && this.box && [0, 1, 2, 3].map(both) : box;
    }
    if (!this.stale.size) requestAnimationFrame(() => this.draw());
    for (const layer of layers) this.stale.add(layer);
  }

  draw() {
    const { app, camera, stale } = this;
    const { sheet, tool } = app;
    const { motifs } = app.catalogue;
    const [ground, middle, top] = this.pens;
    this.stale = new Set();
    if (stale.has("ground"))
      drawGround(ground.begin(camera, this.box), sheet, motifs, app.art?.image);
    if (stale.has("middle")) {
      middle.begin(camera);
      const answer = app.answers.shading;
      if (answer) drawShades(middle, sheet, answer, tool.asks ? 1 : 0.45);
      drawWalls(middle, sheet, motifs);
      drawFigures(middle, sheet, tool.figures?.(app) ?? (tool.asks && answer?.figures) ?? {});
      drawFixtures(middle, sheet, motifs);
    }
    top.begin(camera);
    if (app.answers.pointed) drawRoute(top, sheet, app.answers.pointed, motifs);
    app.answers.draw(top);
    const { story } = app.answers;
    const named = story.turn
      ? [story.turn.who]
      : [app.state.question.name, app.spot && sheet.thingAt(app.spot)?.name];
    drawTokens(top, sheet, story.moved(), named);
    if (app.answers.shading && tool.asks) drawRoute(top, sheet, app.answers.shading, motifs);
    tool.draw?.(app, top);
    if (this.gesture) this.gesture.draw?.(top);
    else if (app.spot?.near) tool.cursor?.(app, top, app.spot);
    drawRulers(top, sheet, app.spot);
    app.drawn();
  }

  pointOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    const { x, y, scale } = this.camera;
    return { x: (event.clientX - left - x) / scale, y: (event.clientY - top - y) / scale };
  }

  down(event) {
    const { app } = this;
    // A notebook would take the focus for its cell.
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    if (!app.sheet || this.gesture) return;
    this.element.setPointerCapture(event.pointerId);
    const spot = app.sheet.spot(this.pointOf(event));
    const press = { other: event.button === 2, shift: event.shiftKey, alt: event.altKey };
    const panning = event.button === 1 || app.spaceHeld || !spot.near;
    this.begun = spot;
    this.from = event;
    this.gesture = (panning ? { pans: true } : app.tool.down(app, spot, press)) ?? {};
    this.redraw(["top"]);
  }

  move(event) {
    const { app, gesture, from } = this;
    if (!app.sheet) return;
    if (!gesture) return app.point(app.sheet.spot(this.pointOf(event)));
    const [across, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
    gesture.dragged ||= Math.hypot(across, down) > 4;
    if (gesture.pans && gesture.dragged) {
      this.from = event;
      return this.pan(across, down);
    }
    const spot = app.sheet.spot(this.pointOf(event), gesture.roams ? null : this.begun);
    gesture.move?.(spot);
    app.point(spot);
  }

  up(event) {
    const { app, gesture } = this;
    if (!gesture) return;
    this.gesture = null;
    gesture.up?.(app.sheet.spot(this.pointOf(event), gesture.roams ? null : this.begun));
    this.move(event);
  }

  /** Whether there was a drag to give up. */
  cancel() {
    const { gesture } = this;
    this.gesture = null;
    gesture?.cancel?.();
    this.redraw(["top"]);
    return !!gesture;
  }

  wheel(event) {
    // In a notebook the wheel scrolls the page, until the map has been clicked.
    const engaged = this.app.fillsPage || event.ctrlKey || this.element.getRootNode().activeElement;
    if (!this.app.sheet || !engaged) return;
    event.preventDefault();
    const { left, top } = this.element.getBoundingClientRect();
    const touchpad =
      !event.ctrlKey && !event.deltaMode && (event.deltaX || Math.abs(event.deltaY) < 40);
    if (touchpad) this.pan(-event.deltaX, -event.deltaY);
    else if (event.deltaY) {
      const factor = Math.exp(
        -Math.max(-18, Math.min(18, event.deltaY * (event.deltaMode ? 6 : 1))) / 100,
      );
      this.zoom(factor, event.clientX - left, event.clientY - top);
    }
  }
}
