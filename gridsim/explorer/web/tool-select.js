// The Select and Erase tools.

import { ERASING } from "./colours.js";
import { note } from "./controls.js";
import { h } from "./dom.js";
import { find, inspector, remove } from "./inspector.js";
import { Brush } from "./painting.js";
import { box, region } from "./pen.js";
import { drawPicked, frame } from "./pieces.js";
import { same } from "./sheet.js";
import { nothing, terrainStroke } from "./tool-ground.js";
import { outlineWall, rubbing } from "./tool-wall.js";

function outlineArea(pen, sheet, area, colour) {
  const corners = area.cells.map((cell) => sheet.corner(sheet.square(cell)));
  frame(pen, region(corners.filter((each) => !each.faint)).outline, colour);
}

export function selectTool() {
  /** Drag a token, a place or the end of a link. With Alt, a token leaves itself behind. */
  function carry(app, thing, start, press) {
    const { kind, name, span = 1 } = thing;
    const held = [0, 1].map((axis) => start.square[axis] - thing.at[axis]);
    let at = thing.at;
    return {
      roams: true,
      move({ square, inside }) {
        if (this.dragged && inside)
          at = [Math.max(0, square[0] - held[0]), Math.max(0, square[1] - held[1]), square[2]];
      },
      draw(pen) {
        const { x, y } = app.sheet.middle(at, span);
        const token = kind === "creature" && find(app, thing);
        if (token) pen.faded(0.8, () => pen.motif(token.motif, x, y, token.size));
        drawPicked(pen, app.sheet, [at], span);
      },
      up({ inside }) {
        if (same(at, thing.at) || !inside) return app.pick(thing);
        app.picked = thing;
        if (kind === "creature")
          return press.alt ? app.edit({ do: "copy_creature", name, at }) : moveToken(app, name, at);
        return app.edit({ do: `change_${kind}`, name, changes: { [thing.end ?? "at"]: at } });
      },
    };
  }

  /** Drag the area that is picked. */
  function slide(app, start) {
    const area = find(app, app.picked);
    let [down, across] = [0, 0];
    return {
      move: ({ square }) =>
        ([down, across] = [0, 1].map((axis) => square[axis] - start.square[axis])),
      draw(pen) {
        pen.context.translate(across, down);
        outlineArea(pen, app.sheet, area);
        pen.context.translate(-across, -down);
      },
      up: () =>
        down || across
          ? app.edit({ do: "move_area", name: area.index, down, across })
          : app.pick(null),
    };
  }

  function moveToken(app, name, at) {
    const preview = (sheet) =>
      Object.assign(sheet.creatures.find((each) => each.name === name) ?? {}, { at });
    preview(app.sheet);
    app.edit({ do: "move", name, at }, preview);
  }

  const unplaced = (app) => {
    const creature = app.picked?.kind === "creature" && find(app, app.picked);
    return creature && !creature.at ? creature : null;
  };

  return {
    name: "Select",
    key: "v",
    asks: true,
    hint(app) {
      if (unplaced(app)) return `Click a square to put ${app.picked.name} on the map`;
      if (app.spot && app.sheet.areaAt(app.spot))
        return "Click to pick the area, then drag it · right-click to pin the square";
      if (!app.state.question.origin) return "Click a square to start from";
      return "Click a square to pin it · Shift-click to start there · drag a token to move it";
    },
    cursor(app, pen, spot) {
      const { x, y } = app.sheet.corner(spot.square);
      if (spot.inside) frame(pen, box(x, y, 1, 1), "#fff");
    },
    draw(app, pen) {
      const found = app.picked && find(app, app.picked);
      if (found?.cells) outlineArea(pen, app.sheet, found);
      else if (found)
        drawPicked(pen, app.sheet, [found.at, found.start, found.end].filter(Boolean), found.span);
    },
    down(app, spot, press) {
      const thing = app.sheet.thingAt(spot);
      if (thing && !press.other && !press.shift) return carry(app, thing, spot, press);
      if (!press.other && !press.shift && app.picked && same(app.picked, app.sheet.areaAt(spot)))
        return slide(app, spot);
      return {
        pans: true,
        up() {
          if (this.dragged || !spot.inside) return;
          const { origin, goal } = app.state.question;
          if (unplaced(app)) return moveToken(app, app.picked.name, spot.square);
          const area = !press.other && !press.shift && app.sheet.areaAt(spot);
          if (area) return app.pick(area);
          if (press.shift || !origin) return app.ask({ start: spot.square });
          const target = thing?.kind === "creature" ? thing : { at: spot.square };
          return app.ask({ goal: same(goal, target.at) ? null : (target.name ?? target.at) });
        },
      };
    },
    panel: inspector,
  };
}

export function eraseTool() {
  const brush = new Brush();
  const target = ({ sheet }, spot) => {
    if (brush.shape !== "brush" || brush.size > 1) return {};
    const wall = sheet.wallAt(spot, 0.22);
    return wall ? { wall } : { thing: sheet.thingAt(spot) ?? sheet.areaAt(spot) };
  };
  return {
    name: "Erase",
    key: "e",
    hint: () => "Click a thing to remove it · drag along walls, or over terrain",
    onKey: (app, key) => brush.onKey(app, key),
    cursor(app, pen, spot) {
      const { wall, thing } = target(app, spot);
      if (wall) return outlineWall(pen, spot, wall, ERASING);
      if (!thing) return brush.cursor(pen, spot);
      if (!thing.at) return outlineArea(pen, app.sheet, find(app, thing), ERASING);
      const { x, y } = app.sheet.corner(thing.at);
      return frame(pen, box(x, y, thing.span ?? 1, thing.span ?? 1), ERASING);
    },
    down(app, spot, press) {
      const { wall, thing } = press.shift ? {} : target(app, spot);
      if (wall) return rubbing(app, spot);
      if (thing) return { up: () => remove(app, thing) };
      return terrainStroke(app, brush, spot, press, nothing(app, spot));
    },
    panel: (app) => [
      h("h2", {}, "Erase"),
      brush.controls(app),
      note(
        "The smallest brush takes whatever is outlined in red: a creature, a place, a link, an area or a piece of wall.",
      ),
      note("Terrain goes back to open ground, and an upper floor to open air."),
    ],
  };
}
