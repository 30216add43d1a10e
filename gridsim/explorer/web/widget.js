// The editor in a notebook's cell. A widget is one module, so Python sends it the others' text.

const PATIENCE = 4000;
const SILENT =
  "Python is not answering. If a cell is running, wait for it. If the kernel was restarted, " +
  "run this cell again: your edits are kept.";

/** A module's address, with those that it imports given theirs. */
function address(name, files, made) {
  if (!made.has(name)) {
    const source = files[name].replace(
      /from "\.\/(.+?)"/g,
      (_, other) => `from "${address(other, files, made)}"`,
    );
    made.set(name, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  }
  return made.get(name);
}

async function render({ model, el }) {
  const files = model.get("_files");
  const addresses = new Map();
  const { App } = await import(address("app.js", files, addresses));
  addresses.forEach((each) => URL.revokeObjectURL(each));

  const waiting = new Map();
  const view = Math.random().toString(36).slice(2); // every view of a widget hears every reply
  let count = 0;
  const send = (message) =>
    new Promise((done) => {
      const id = `${view} ${count++}`;
      waiting.set(id, { done, timer: setTimeout(() => app.lose(SILENT), PATIENCE) });
      try {
        model.send({ id, message });
      } catch {
        // The kernel has gone, which the timer will tell.
      }
    });
  // Python first says that it has heard, so that slow work is not taken for silence.
  const receive = ({ id, reply }) => {
    if (!waiting.has(id)) return;
    clearTimeout(waiting.get(id).timer);
    app.lose(null);
    if (!reply) return;
    waiting.get(id).done(reply);
    waiting.delete(id);
  };
  model.on("msg:custom", receive);

  const host = el.appendChild(document.createElement("div"));
  host.className = "gridsim-editor";
  const app = (host.app = new App(host, files["editor.css"], send, false));
  const poll = () => app.poll();
  model.on("change:_version", poll);
  host.addEventListener("pointerenter", poll);
  addEventListener("focus", poll);
  return () => {
    removeEventListener("focus", poll);
    app.stage.observer.disconnect();
  };
}

export default { render };
