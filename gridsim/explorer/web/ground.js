// Drawing the ground: the art, each square's terrain, the grid and the relief.

import { EARTH, INK } from "./colours.js";
import { box, edge, SIDES } from "./pen.js";

const TEXTURES_FROM = 9; // pixels a square
const GRID_FROM = 5;
const EDGES_FROM = 3;
const BELOW = "#dfe4ecc4";

export function drawGround(pen, sheet, motifs, art) {
  for (const panel of sheet.panels) {
    const [left, top, right, bottom] = pen.box;
    const view = {
      left: Math.max(0, Math.floor(left - panel.x) - 1),
      top: Math.max(0, Math.floor(top - panel.y) - 1),
      right: Math.min(sheet.columns, Math.ceil(right - panel.x) + 1),
      bottom: Math.min(sheet.rows, Math.ceil(bottom - panel.y) + 1),
    };
    pen.context.save();
    pen.context.translate(panel.x, panel.y);
    pen.context.clip(box(0, 0, sheet.columns, sheet.rows));
    pen.block(0, 0, sheet.looks[0].colour, sheet.columns, sheet.rows);
    if (art && sheet.art) pen.context.drawImage(art, ...sheet.art.box);
    drawPanel(pen, sheet, panel, view, motifs);
    pen.context.restore();
  }
}

function drawPanel(pen, sheet, panel, view, motifs) {
  const edges = new Edges(sheet, motifs);
  for (let y = view.top; y < view.bottom; y++) {
    for (let x = view.left; x < view.right; x++) {
      const here = squareAt(sheet, panel, x, y);
      const sides = pen.scale < EDGES_FROM ? [] : SIDES;
      const beside = sides.map(([across, down]) => squareAt(sheet, panel, x + across, y + down));
      drawSquare(pen, sheet, here, beside);
      if (!here.below) beside.forEach((other, side) => other && edges.add(here, other, side));
    }
  }
  if (pen.scale >= GRID_FROM) drawGrid(pen, view, sheet.art ? "#00000048" : "#26221f26");
  edges.draw(pen);
}

/** What is seen at one square of a panel, which may be on a floor `below`. Null off the map. */
function squareAt(sheet, panel, x, y) {
  if (x < 0 || y < 0 || x >= sheet.columns || y >= sheet.rows) return null;
  const index = y * sheet.columns + x;
  const floor = sheet.seen(panel, index);
  const look = sheet.look(floor, index);
  const below = floor < panel.floor;
  const footing = !look.solid && !look.bottomless && !below;
  return { x, y, floor, look, below, footing, height: sheet.floors[floor].heights[index] };
}

function drawSquare(pen, sheet, here, beside) {
  const { x, y, look } = here;
  const [onArt, detailed] = [sheet.art && !here.floor, pen.scale >= TEXTURES_FROM];
  // A tree or a pillar stands in whatever is round it.
  const open = look.alone ? beside.filter((each) => each?.footing && !each.look.alone) : [];
  const ground = open.find((each) => each.look === sheet.looks[0]) ?? open[0] ?? here;
  if (ground.look !== sheet.looks[0] || here.floor) {
    pen.faded(onArt ? 0.55 : 1, () => pen.block(x, y, detailed ? ground.look.colour : look.afar));
  }
  const rise = ground.height - sheet.usualHeight;
  if (ground.footing && rise && !here.floor) pen.block(x, y, tone(rise));
  if (detailed && !(onArt && isMasonry(look))) {
    pen.tile(look.motif, x + 0.5, y + 0.5, lie(here, beside));
    if (look.badge) pen.tile(look.badge, x + 0.5, y + 0.5);
  }
  if (here.below) pen.block(x, y, BELOW);
}

function drawGrid(pen, { left, top, right, bottom }, colour) {
  const thin = 1 / pen.unit;
  for (let x = left; x <= right; x++) pen.block(x, top, colour, thin, bottom - top);
  for (let y = top; y <= bottom; y++) pen.block(left, y, colour, right - left, thin);
}

/** The lines between unlike squares, gathered so that each kind is drawn at one stroke. */
class Edges {
  faces = new Path2D();
  shores = new Path2D();
  brinks = new Path2D();
  cliffs = new Path2D();
  slopes = new Path2D();
  marks = [];

  constructor(sheet, motifs) {
    Object.assign(this, { sheet, motifs });
  }

  add(here, other, side) {
    const { sheet, motifs } = this;
    const { x, y, look } = here;
    const mark = (path, motif) => {
      const [across, down] = SIDES[side];
      edge(path, x, y, side);
      if (motif) this.marks.push([motif, x + (1 + across) / 2, y + (1 + down) / 2, side]);
    };
    if (isMasonry(look)) {
      if (!isMasonry(other.look)) mark(this.faces, side < 2 && motifs.shadow);
    } else if (look.water && !other.look.water && !other.look.alone) mark(this.shores);
    if (!here.footing) return;
    const fall = here.height - other.height;
    if (here.floor > other.floor) {
      if (!other.footing || fall > sheet.steepest) mark(this.brinks, motifs.shadow);
    } else if (other.look.bottomless && !other.floor) mark(this.shores, motifs.brink);
    else if (other.footing && other.floor === here.floor && fall >= sheet.slope) {
      if (fall > sheet.steepest) mark(this.cliffs, motifs.cliff);
      else mark(this.slopes, motifs.slope);
    }
  }

  draw(pen) {
    if (pen.scale >= TEXTURES_FROM) for (const mark of this.marks) pen.tile(...mark);
    pen.stroke(this.shores, "#2f6a9066", 0.03);
    pen.stroke(this.slopes, `${EARTH}70`, pen.atLeast(0.03, 0.7));
    pen.stroke(this.brinks, `${EARTH}b0`, pen.atLeast(0.035, 1));
    pen.stroke(this.cliffs, EARTH, pen.atLeast(0.07, 1));
    pen.stroke(this.faces, INK, pen.atLeast(0.07, 1));
  }
}

const isMasonry = (look) => look.solid && !look.alone;

/** The quarter turns of a texture. Doors, boards and treads lie across the way. */
function lie({ x, y, look, height }, beside) {
  if (look.lie === "scatter") return (y * 7 + x * 13 + ((x * y) % 5)) % 4;
  // One grain throughout, or a deck looks like parquet.
  if (look.lie === "grain") return look.upright ? 1 : 0;
  const score = (each) => {
    if (look.badge) return each?.look.solid || each?.look.badge ? 1 : 0;
    return each?.look === look ? 1 + 4 * (each.height !== height) : 0;
  };
  const upright = score(beside[1]) + score(beside[3]) > score(beside[0]) + score(beside[2]);
  return (look.badge || look.lie === "along") && upright ? 1 : 0;
}

/** Ground is lighter the higher it is above the usual, and darker below. */
function tone(rise) {
  const share = Math.tanh(rise / 25);
  return share < 0 ? `rgba(60,45,10,${-0.3 * share})` : `rgba(255,253,240,${0.6 * share})`;
}
