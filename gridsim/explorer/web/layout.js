// The whole window: the bar, the tools, the map and the answers.

import { button, icon, iconButton } from "./controls.js";
import { dialog, openFile } from "./dialogs.js";
import { h } from "./dom.js";

export function layout(app) {
  const ready = !!app.sheet;
  const ondragover = (event) =>
    event.dataTransfer.types.includes("Files") && event.preventDefault();
  const ondrop = (event) => {
    const [file] = event.dataTransfer.files;
    if (!file || !ready) return;
    event.preventDefault();
    event.stopPropagation();
    openFile(app, file);
  };
  return h(
    "div.editor",
    { class: app.fillsPage ? "page" : "cell", tabindex: -1, ondragover, ondrop },
    h("header", {}, h("span.logo", {}, icon("logo"), "gridsim"), ready && bar(app)),
    h("div.banners", {}, banners(app)),
    h(
      "nav",
      { "aria-label": "Tools" },
      Object.values(app.tools).map((tool) => toolButton(app, tool)),
    ),
    h(
      "aside.options",
      { key: app.tool.name, "aria-label": "Options" },
      ready && app.tool.panel(app),
    ),
    h(
      "main",
      {},
      h("div.stage", {
        opaque: true,
        tabindex: 0,
        role: "application",
        "aria-label": "Map",
        "data-tool": app.tool.id,
      }),
      ready && [floors(app), zoom(app), status(app)],
      app.notice &&
        h(
          "div.notice",
          { class: app.notice.isError && "error", role: "alert", onclick: () => app.say(null) },
          app.notice.words,
        ),
    ),
    h("aside.answers", { "aria-label": "Answers" }, ready && app.answers.panel()),
    app.dialog && dialog(app),
  );
}

function bar(app) {
  const { file, map, canUndo, canRedo } = app.state;
  const unsaved = file.unsaved || app.unanswered.length > 0;
  const saying = unsaved ? "Unsaved edits" : file.written ? "Saved" : "Not saved yet";
  return [
    h(
      "span.title",
      {},
      h("b", {}, map.title || file.name.replace(/\.\w+$/, "")),
      h("span", { title: file.path }, file.own && file.name),
    ),
    h("span.saved", { class: unsaved && "unsaved", role: "status" }, saying),
    h("span.spring"),
    iconButton("undo", "Undo", () => app.edit({ do: "undo" }), {
      off: !canUndo,
      title: "Undo (Ctrl+Z)",
    }),
    iconButton("redo", "Redo", () => app.edit({ do: "redo" }), {
      off: !canRedo,
      title: "Redo (Ctrl+Shift+Z)",
    }),
    !app.isPage &&
      iconButton(
        app.fillsPage ? "shrink" : "expand",
        app.fillsPage ? "Back to the notebook" : "Fill the window",
        () => app.fill(!app.fillsPage),
      ),
    h("span.rule"),
    !file.own && button([icon("plus"), "New"], () => app.open("start"), { class: "bare" }),
    button([icon("map"), "Map"], () => app.open("map"), {
      class: "bare",
      title: "Title, size, floors and rules",
    }),
    button([icon("export"), "Export"], () => app.open("export"), { class: "bare" }),
    button("Keys", () => app.open("keys"), { class: "bare" }),
    file.own && button("Save as", () => app.open("saveAs"), { class: "bare" }),
    button("Save", () => app.save(), {
      class: unsaved || !file.written ? "primary" : "",
      title: "Ctrl+S",
    }),
  ];
}

function banners(app) {
  const file = app.state?.file ?? {};
  const banner = (kind, words, ...buttons) =>
    h("div.banner", { class: kind, role: "alert" }, h("span", {}, words), buttons);
  const action = (label, message) => button(label, () => app.edit(message));
  return [
    app.lost && banner("error", app.lost),
    file.trouble && banner("error", file.trouble),
    file.conflict &&
      banner(
        "warning",
        file.conflict,
        action("Keep my version", { do: "keep" }),
        file.loadable && action("Load the file", { do: "revert" }),
        button("Save mine as…", () => app.open("saveAs")),
      ),
    file.restored &&
      !file.conflict &&
      banner(
        "",
        "Your unsaved edits from last time are back.",
        action("Keep them", { do: "keep" }),
        action("Discard them", { do: "revert" }),
      ),
  ];
}

function toolButton(app, tool) {
  const title = `${tool.name} (${tool.key.toUpperCase()})`;
  const props = {
    title,
    "aria-pressed": tool === app.tool,
    "aria-keyshortcuts": tool.key,
    off: !app.sheet,
  };
  return button([icon(tool.id), tool.name], () => app.take(tool), props);
}

function floors(app) {
  const { sheet, state } = app;
  const several = sheet.floors.length > 1;
  const tab = (name, floor) =>
    button(name, () => app.ask({ floor }), {
      "aria-pressed": !several || floor === state.question.floor,
    });
  return h(
    "div.floors.float",
    { role: "group", "aria-label": "Floors" },
    several && tab("All", null),
    sheet.floors.map((_, floor) => tab(sheet.floorName(floor), several ? floor : null)),
    button([icon("plus"), "Floor"], () => app.open("floor"), { "aria-label": "Add a floor" }),
  );
}

function zoom({ stage }) {
  return h(
    "div.zoom.float",
    {},
    iconButton("minus", "Zoom out", () => stage.zoom(0.8)),
    iconButton("fit", "Fit the map", () => stage.fit()),
    iconButton("plus", "Zoom in", () => stage.zoom(1.25)),
  );
}

function status(app) {
  const { spot, sheet, tool } = app;
  return h(
    "footer",
    {},
    h("b.square", {}, spot?.inside && sheet.describe(spot.square)),
    h("span", {}, tool.hint(app)),
  );
}
