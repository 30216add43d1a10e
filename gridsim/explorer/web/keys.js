// The keyboard.

import { VIEWS } from "./answers.js";
import { isTypedIn } from "./dom.js";
import { copyPicked, removePicked } from "./inspector.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function onKeyDown(app, event) {
  event.stopPropagation();
  if (app.dialog) {
    // Or the browser would offer to save the page.
    if ((event.ctrlKey || event.metaKey) && event.key === "s") event.preventDefault();
  } else if (app.state && !event.altKey && handle(app, event, event.composedPath()[0]) !== false) {
    event.preventDefault();
  }
}

/** Returns false for a key that is left to the browser. */
function handle(app, event, target) {
  const { stage } = app;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const typing = isTypedIn(target);
  if (event.ctrlKey || event.metaKey) {
    if (key === "s") return event.shiftKey ? app.open("saveAs") : app.save();
    // In a field, Undo is for its text while there is any typing to undo.
    if (typing && target.value !== String(target.props.value ?? "")) return false;
    if (key === "z" || key === "y")
      return app.edit({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
    return key === "d" && copyPicked(app);
  }
  if (key === "Escape") return escape(app, target);
  // A letter means nothing to a field for a number.
  const isLetter = target.type === "number" && /^[a-z]$/.test(key);
  if (isLetter) stage.element.focus({ preventScroll: true });
  else if (typing || target.matches("select")) return false;

  const tool = Object.values(app.tools).find((each) => each.key === key);
  const view = Object.keys(VIEWS)[Number(key) - 1];
  if (tool) return app.take(tool);
  if (view) return app.answers.show(view);
  if (key === "Delete" || key === "Backspace") return removePicked(app);
  if (key === "+" || key === "=") return stage.zoom(1.25);
  if (key === "-") return stage.zoom(0.8);
  if (key === "0") return stage.fit();
  if (key === "?") return app.open("keys");
  if (key === "PageUp" || key === "PageDown") {
    const floor = (app.state.question.floor ?? -1) + (key === "PageUp" ? 1 : -1);
    return floor < app.sheet.floors.length && app.ask({ floor: floor < 0 ? null : floor });
  }
  if (app.tool.onKey?.(app, key)) return true;
  if (target !== stage.element) return false;
  if (key === " ") return (app.spaceHeld = true);
  if (key in ARROWS) return step(app, ...ARROWS[key]);
  if (key !== "Enter" || !app.spot?.inside) return false;
  return app.tool.down(app, app.spot, { shift: event.shiftKey })?.up?.(app.spot) ?? true;
}

/** Back out of one thing at a time. */
function escape(app, target) {
  const { stage, state } = app;
  if (target !== stage.element) {
    if ("value" in target.props) target.value = target.props.value ?? "";
    return stage.element.focus({ preventScroll: true });
  }
  if (stage.cancel() || app.tool.escape?.(app)) return app.changed();
  if (app.tool !== app.tools.select) return app.take(app.tools.select);
  if (state.question.goal || state.question.start) return app.ask({ goal: null, start: null });
  return app.pick(null);
}

function step(app, across, down) {
  const { sheet, spot } = app;
  const from = spot?.inside
    ? spot.square
    : (app.state.question.origin ?? [0, 0, sheet.panels[0].floor]);
  const { x, y } = sheet.middle(from);
  const point = { x: x + across, y: y + down };
  if (!sheet.spot(point).inside) return;
  app.stage.show(point);
  app.point(sheet.spot(point));
}
