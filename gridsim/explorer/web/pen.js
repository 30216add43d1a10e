// Drawing on a canvas in squares. Motifs are the plots' own: lists of [path, fill, ink, width].

import { INK } from "./colours.js";

const FONT = "system-ui, sans-serif";
const paths = new Map();

export class Pen {
  constructor(canvas) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d");
    this.sprites = new Map();
  }

  /** Start again, on all of the canvas or on a box of [left, top, right, bottom] squares. */
  begin(camera, box) {
    const { context, canvas } = this;
    const { scale, x, y, density, width, height } = camera;
    const size = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    if (this.unit !== scale * density) this.sprites.clear();
    Object.assign(this, {
      scale,
      unit: scale * density,
      origin: [x, y].map((n) => Math.round(n * density)),
    });
    this.box = box ?? [-x / scale, -y / scale, (width - x) / scale, (height - y) / scale];
    context.restore();
    context.save();
    context.setTransform(this.unit, 0, 0, this.unit, ...this.origin);
    const [left, top, right, bottom] = this.box;
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    if (box) context.clip();
    context.clearRect(left - 1, top - 1, right - left + 2, bottom - top + 2);
    context.lineCap = context.lineJoin = "round";
    return this;
  }

  /** So many squares, or so many pixels if that is more. */
  atLeast(squares, pixels) {
    return Math.max(squares, pixels / this.scale);
  }

  faded(alpha, draw) {
    const before = this.context.globalAlpha;
    this.context.globalAlpha *= alpha;
    draw();
    this.context.globalAlpha = before;
  }

  fill(path, colour) {
    this.context.fillStyle = colour;
    this.context.fill(path);
  }

  stroke(path, colour, width, dashes = []) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.setLineDash(dashes.map((length) => length * width));
    this.context.stroke(path);
    this.context.setLineDash([]);
  }

  /** A line that shows on any ground. */
  cased(path, colour, width, dashes) {
    this.stroke(path, "#ffffffd0", width + this.atLeast(0.05, 2));
    this.stroke(path, colour, width, dashes);
  }

  block(x, y, colour, across = 1, down = 1) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, across, down);
  }

  motif(motif, x, y, size = 1, turn = 0, stretch = 1) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(size * stretch, size);
    trace(context, motif);
    context.restore();
  }

  /** A motif that is drawn in many squares is rendered once, and copied. */
  tile(motif, x, y, quarters = 0) {
    if (!motif.length) return;
    motif.id ??= motif.flat().join();
    const turns = this.sprites.get(motif.id) ?? this.sprites.set(motif.id, []).get(motif.id);
    if (!turns[quarters]) {
      const side = Math.ceil(this.unit);
      const context = new OffscreenCanvas(side, side).getContext("2d");
      context.setTransform(side, 0, 0, side, side / 2, side / 2);
      context.rotate((quarters * Math.PI) / 2);
      context.lineCap = context.lineJoin = "round";
      trace(context, motif);
      turns[quarters] = context.canvas;
    }
    this.context.drawImage(turns[quarters], x - 0.5, y - 0.5, 1, 1);
  }

  /** `size` is in pixels. A `plate` is a colour to write on, and a `halo` one to write within. */
  text(words, x, y, { size = 11, colour = INK, halo, plate, align = "center", weight = 600 } = {}) {
    const { context, scale } = this;
    context.save();
    context.translate(x, y);
    context.scale(1 / scale, 1 / scale);
    Object.assign(context, {
      font: `${weight} ${size}px ${FONT}`,
      textAlign: align,
      textBaseline: "middle",
    });
    if (plate) {
      const width = context.measureText(words).width + 10;
      context.beginPath();
      context.roundRect(-width / 2, -size * 0.75, width, size * 1.45, 4);
      context.fillStyle = plate;
      context.fill();
    } else if (halo) {
      Object.assign(context, { strokeStyle: halo, lineWidth: 3 });
      context.strokeText(words, 0, 0);
    }
    context.fillStyle = colour;
    context.fillText(words, 0, 0);
    context.restore();
  }
}

export function line(...points) {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  return path;
}

export function box(x, y, across, down) {
  const path = new Path2D();
  path.rect(x, y, across, down);
  return path;
}

export function disc(x, y, radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** The inside and the outline of some squares, each given by its top left corner. */
export function region(corners) {
  const [inside, outline] = [new Path2D(), new Path2D()];
  const key = (x, y) => (y + 1) * 65536 + x;
  const all = new Set(corners.map(({ x, y }) => key(x, y)));
  for (const { x, y } of corners) {
    if (!all.has(key(x - 1, y))) {
      let across = 1;
      while (all.has(key(x + across, y))) across++;
      inside.rect(x, y, across, 1);
    }
    for (let side = 0; side < 4; side++) {
      if (!all.has(key(x + SIDES[side][0], y + SIDES[side][1]))) edge(outline, x, y, side);
    }
  }
  return { inside, outline };
}

/** East, south, west and north, as steps across and down. */
export const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

export function edge(path, x, y, side) {
  const [across, down] = SIDES[side];
  path.moveTo(x + (across > 0), y + (down > 0));
  path.lineTo(x + (across >= 0), y + (down >= 0));
}

function trace(context, motif) {
  for (const [d, fill, ink, width] of motif) {
    if (!paths.has(d)) paths.set(d, new Path2D(d));
    if (fill) {
      context.fillStyle = fill;
      context.fill(paths.get(d));
    }
    if (ink) {
      Object.assign(context, { strokeStyle: ink, lineWidth: width });
      context.stroke(paths.get(d));
    }
  }
}
