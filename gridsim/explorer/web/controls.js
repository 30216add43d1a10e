// The buttons, fields and icons that the panels are made of.

import { h } from "./dom.js";

const ICONS = {
  select: "M6 3l13 9-6 1.2L10 19z",
  terrain: "M20 4c-4 1-8 5-10 8l2 2c3-2 7-6 8-10zM8 14c-3 0-2 4-5 5 4 2 8 0 7-3z",
  height: "M2 19l7-13 4 7 3-4 6 10z",
  wall: "M4 20V4h16v16h-5M4 20h5M9 20v-6a6 6 0 016 6",
  creature: "M12 12a4 4 0 100-8 4 4 0 000 8zM4 21c0-8 16-8 16 0",
  area: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 12h9M11.500 12h1",
  place: "M6 21V4h12l-3 4 3 4H6",
  link: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  erase: "M9 20l-6-6L14 3l7 7-10 10zM8 9l7 7M11 20h10",
  art: "M3 4h18v16H3zM3 17l6-6 5 5 3-3 4 4M16 8.500h.1",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  expand: "M14 4h6v6M20 4l-7 7M10 20H4v-6M4 20l7-7",
  shrink: "M20 4l-6 6M14 4v6h6M4 20l6-6M10 20v-6H4",
  close: "M6 6l12 12M18 6L6 18",
  back: "M14 6l-6 6 6 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  export: "M12 15V3M7 8l5-5 5 5M4 14v7h16v-7",
  logo: "M3 3h18v18H3zM9 3v18M15 3v18M3 9h18M3 15h18",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** A disabled button would give up the focus, and in a notebook the keys with it. */
export function button(label, onclick, { off, ...props } = {}) {
  const click = (event) => off || onclick(event);
  return h("button", { type: "button", onclick: click, "aria-disabled": !!off, ...props }, label);
}

export const iconButton = (name, title, onclick, props) =>
  button(icon(name), onclick, { class: "bare", title, "aria-label": title, ...props });

/** One of a few, side by side. `choices` gives each value's label. */
export function segments(label, choices, value, choose) {
  const each = ([key, text]) => button(text, () => choose(key), { "aria-pressed": key === value });
  return h(
    "div.segments",
    { role: "group", "aria-label": label },
    Object.entries(choices).map(each),
  );
}

/** Usual words for a text field, a click away. Letter case does not tell them apart. */
export function chips(names, chosen, choose) {
  const chip = (name) =>
    button(name, () => choose(name), {
      "aria-pressed": name.toLowerCase() === chosen.toLowerCase(),
    });
  return h("div.chips", {}, names.map(chip));
}

export const field = (label, control, title) =>
  h("label.field", { title }, h("span", {}, label), control);

export function text(label, value, change, props) {
  return field(label, h("input", { value, onchange: (e) => change(e.target.value), ...props }));
}

/** `change` gets null for an empty field. */
export function number(label, value, change, { title, ...props } = {}) {
  const onchange = ({ target }) =>
    target.reportValidity() && change(target.value === "" ? null : Number(target.value));
  return field(label, h("input", { type: "number", value, onchange, ...props }), title);
}

/** `choices` are [value, label] pairs. */
export function menu(label, choices, value, choose) {
  const index = choices.findIndex(([each]) => each === value);
  const onchange = (event) => choose(choices[event.target.value][0]);
  const options = choices.map(([, name], at) => h("option", { value: at }, name));
  return field(label, h("select", { value: index, onchange, "aria-label": label }, options));
}

export function check(label, checked, change, { title, ...props } = {}) {
  const onchange = (event) => change(event.target.checked);
  return h(
    "label.check",
    { title },
    h("input", { type: "checkbox", checked, onchange, ...props }),
    label,
  );
}

export function search(label, value, oninput, onenter) {
  const onkeydown = (event) => event.key === "Enter" && onenter?.();
  const props = { type: "search", placeholder: label, "aria-label": label, value, onkeydown };
  return h("input.search", { ...props, oninput: (event) => oninput(event.target.value) });
}

export const row = (...children) => h("div.row", {}, children);
export const note = (...children) => h("p.note", {}, children);
export const fold = (title, ...children) =>
  h("details", { key: title }, h("summary", {}, title), children);

/** A motif, which is a list of strokes round (0, 0), as a small picture. */
export function swatch(colour, motif = []) {
  const stroke = ([d, fill, ink, width]) =>
    h("path", { d, fill: fill ?? "none", stroke: ink ?? "none", "stroke-width": width });
  const back = colour && h("rect", { x: -0.5, y: -0.5, width: 1, height: 1, fill: colour });
  return h(
    "svg.swatch",
    { viewBox: "-0.5 -0.5 1 1", "aria-hidden": true },
    back,
    motif.map(stroke),
  );
}

/** One line of a palette or a list. */
export function choice(picture, name, detail, chosen, choose) {
  const words = h("span", {}, h("b", {}, name), detail && h("small", {}, detail));
  return button([picture, words], choose, {
    class: "choice",
    "aria-pressed": !!chosen,
    "aria-label": name,
    title: detail,
  });
}

/** The key to an answer's shades. */
export function legend(answer) {
  const key = (shade) => h("span", {}, swatch(shade.swatch, shade.motif), shade.name);
  return h("div.legend", {}, answer?.shades?.filter((shade) => shade.name).map(key));
}

/** Python's words. The first line is the answer, an indent is a detail, and columns are a table. */
export function lines(words) {
  const blocks = [];
  words.split("\n").forEach((line, index) => {
    const cells = line.trim().split(/ {2,}/);
    if (cells.length > 2) {
      if (blocks.at(-1)?.tag !== "table") blocks.push(h("table"));
      const columns = cells.map((cell) => h("td", {}, cell));
      blocks.at(-1).children.push(h("tr", {}, columns));
    } else if (cells[0]) {
      const kind = index === 0 ? "first" : line.startsWith(" ") && "detail";
      blocks.push(h("p", { class: kind }, line.trim()));
    }
  });
  return blocks;
}
