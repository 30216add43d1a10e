// The command puts off `until` for as long as it runs, so however it ends, the reloading does too.
const stopped = document.getElementById("stopped");
let touched = 0;
addEventListener("pointerdown", () => (touched = Date.now()));
if (Date.now() > 1000 * stopped.dataset.until) {
  stopped.hidden = false;
} else {
  setInterval(() => {
    const inUse = Date.now() - touched < 10000 || document.querySelector("gridsim-run[playing]");
    if (!inUse) location.reload();
  }, 2500);
}
