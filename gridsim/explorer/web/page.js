// The editor as a page of its own, talking to `gridsim edit`.

import { App } from "./app.js";

const POLL = 1000;
const STOPPED =
  'gridsim has stopped. Your edits up to then are kept: run the same "gridsim edit" again to go on.';

async function send(message) {
  const body = JSON.stringify(message);
  try {
    // A small message outlives the tab, so that closing it straight after a stroke loses nothing.
    const request = { method: "POST", body, keepalive: body.length < 16_000 };
    const response = await fetch("api", {
      ...request,
      headers: { "Content-Type": "application/json" },
    });
    if (response.status === 403) throw new Error("Another editor has this address.");
    const reply = response.ok ? await response.json() : { error: await response.text() };
    app.lose(null);
    return reply;
  } catch {
    app.lose(STOPPED);
    return { error: "That was not done, because gridsim has stopped." };
  }
}

document.body.style.margin = 0;
const css = await (await fetch("editor.css")).text();
const app = new App(document.getElementById("editor"), css, send, true);
document.getElementById("editor").app = app;
setInterval(() => app.poll(), POLL);
addEventListener("beforeunload", (event) => app.link.edits > 1 && event.preventDefault());
