// Drawing the ground: the art, each square's terrain, the grid and the relief.

import { box, edge, INK, SIDES } from "./pen.js";

const TEXTURES_FROM = 9; // pixels a square
const GRID_FROM = 5;
const EDGES_FROM = 3;
const BELOW = "#dfe4ecc4";
const EARTH = "#5c3d1e";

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
  const { columns, rows } = sheet;
  const at = (x, y) => {
    if (x < 0 || y < 0 || x >= columns || y >= rows) return null;
    const index = y * columns + x;
    const floor = sheet.seen(panel, index);
    const look = sheet.look(floor, index);
    const below = floor < panel.floor;
    const footing = !look.solid && !look.bottomless && !below;
    return { floor, look, below, footing, height: sheet.floors[floor].heights[index] };
  };
  const detailed = pen.scale >= TEXTURES_FROM;
  const [faces, cliffs, slopes, shores, brinks] = [0, 1, 2, 3, 4].map(() => new Path2D());
  const marks = [];
  for (let y = view.top; y < view.bottom; y++) {
    for (let x = view.left; x < view.right; x++) {
      const here = at(x, y);
      const { look } = here;
      const onArt = sheet.art && !here.floor;
      const round =
        pen.scale < EDGES_FROM ? [] : SIDES.map(([across, down]) => at(x + across, y + down));
      // A tree or a pillar stands in whatever is round it.
      const open = look.alone ? round.filter((each) => each?.footing && !each.look.alone) : [];
      const ground = open.find((each) => each.look === sheet.looks[0]) ?? open[0] ?? here;
      if (ground.look !== sheet.looks[0] || here.floor) {
        pen.context.globalAlpha = onArt ? 0.55 : 1;
        pen.block(x, y, detailed ? ground.look.colour : look.afar);
        pen.context.globalAlpha = 1;
      }
      const rise = ground.height - sheet.usualHeight;
      if (ground.footing && rise && !here.floor) pen.block(x, y, tone(rise));
      if (detailed && !(onArt && look.solid && !look.alone)) {
        pen.tile(look.motif, x + 0.5, y + 0.5, lie(look, x, y, here, round));
        if (look.badge) pen.tile(look.badge, x + 0.5, y + 0.5);
      }
      if (here.below) {
        pen.block(x, y, BELOW);
        continue;
      }
      round.forEach((other, side) => {
        if (!other) return;
        const mark = (path, motif) => {
          edge(path, x, y, side);
          if (motif)
            marks.push([motif, x + 0.5 + SIDES[side][0] / 2, y + 0.5 + SIDES[side][1] / 2, side]);
        };
        const fall = here.height - other.height;
        if (look.solid && !look.alone) {
          if (!other.look.solid || other.look.alone) mark(faces, side < 2 && motifs.shadow);
        } else if (look.water && !other.look.water && !other.look.alone) mark(shores);
        if (!here.footing) return;
        if (here.floor > other.floor) {
          if (!other.footing || fall > sheet.steepest) mark(brinks, motifs.shadow);
        } else if (other.look.bottomless && !other.floor) mark(shores, motifs.brink);
        else if (other.footing && other.floor === here.floor && fall >= sheet.slope) {
          if (fall > sheet.steepest) mark(cliffs, motifs.cliff);
          else mark(slopes, motifs.slope);
        }
      });
    }
  }
  if (pen.scale >= GRID_FROM) {
    const thin = 1 / pen.unit;
    const colour = sheet.art ? "#00000048" : "#26221f26";
    for (let x = view.left; x <= view.right; x++)
      pen.block(x, view.top, colour, thin, view.bottom - view.top);
    for (let y = view.top; y <= view.bottom; y++)
      pen.block(view.left, y, colour, view.right - view.left, thin);
  }
  if (detailed) for (const mark of marks) pen.tile(...mark);
  pen.stroke(shores, "#2f6a9066", 0.03);
  pen.stroke(slopes, "#5c3d1e70", pen.atLeast(0.03, 0.7));
  pen.stroke(brinks, "#5c3d1eb0", pen.atLeast(0.035, 1));
  pen.stroke(cliffs, EARTH, pen.atLeast(0.07, 1));
  pen.stroke(faces, INK, pen.atLeast(0.07, 1));
}

/** The quarter turns of a texture. Doors, boards and treads lie across the way. */
function lie(look, x, y, here, round) {
  if (look.lie === "scatter") return (y * 7 + x * 13 + ((x * y) % 5)) % 4;
  if (look.lie === "grain") return look.upright ? 1 : 0; // one throughout, or a deck looks like parquet
  const score = (each) => {
    if (look.badge) return each?.look.solid || each?.look.badge ? 1 : 0;
    return each?.look === look ? 1 + 4 * (each.height !== here.height) : 0;
  };
  const upright = score(round[1]) + score(round[3]) > score(round[0]) + score(round[2]);
  return (look.badge || look.lie === "along") && upright ? 1 : 0;
}

/** Ground is lighter the higher it is above the usual, and darker below. */
function tone(rise) {
  const share = Math.tanh(rise / 25);
  return share < 0 ? `rgba(60,45,10,${-0.3 * share})` : `rgba(255,253,240,${0.6 * share})`;
}
