// Plays the frames of each stage: where every token is after a turn, and how the mover got there.
const STRIDE = 110, LONGEST = 1200, PAUSE = 1000; // milliseconds

class Run extends HTMLElement {
  connectedCallback() {
    this.slider = this.querySelector("input");
    this.button = this.querySelector("[name=play]");
    this.stages = [...this.querySelectorAll(".stage")].map((stage) => [stage, JSON.parse(stage.dataset.frames)]);
    this.button.onclick = () => this.play(!this.hasAttribute("playing"));
    this.querySelector("[name=back]").onclick = () => this.stopAt(this.turn - 1);
    this.querySelector("[name=on]").onclick = () => this.stopAt(this.turn + 1, true);
    this.slider.oninput = () => this.stopAt(this.turn);
    this.onkeydown = (event) => event.stopPropagation(); // a notebook has its own use for keys
    this.stopAt(0);
  }

  disconnectedCallback() {
    this.play(false);
  }

  get turn() {
    return this.slider.valueAsNumber;
  }

  stopAt(turn, moving) {
    this.play(false);
    this.show(turn, moving && turn <= this.slider.max);
  }

  play(playing) {
    clearTimeout(this.timer);
    this.toggleAttribute("playing", playing);
    this.button.textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    const took = this.show(this.turn < this.slider.max ? this.turn + 1 : 0, true);
    this.timer = setTimeout(() => this.play(this.turn < this.slider.max), took + PAUSE);
  }

  show(turn, moving) {
    this.slider.value = turn;
    let duration = 0;
    for (const [stage, frames] of this.stages) {
      const { caption, spots, prone, who, trail, target } = frames[this.turn];
      const place = ([x, y]) => `${x}px ${y}px`;
      const tokens = stage.querySelectorAll("g");
      const aim = [spots[who], spots[target]].filter(Boolean);
      this.querySelector("output").textContent = caption;
      for (const each of stage.getAnimations({ subtree: true })) each.cancel();
      tokens.forEach((token, index) => {
        token.style.visibility = spots[index] ? "visible" : "hidden";
        token.style.translate = place(spots[index] ?? [0, 0]);
        token.style.rotate = prone.includes(index) ? "90deg" : "0deg";
      });
      duration = moving ? Math.min(LONGEST, STRIDE * Math.max(0, trail.length - 1)) : 0;
      for (const line of stage.querySelectorAll(".trail")) line.setAttribute("points", trail.join(" "));
      for (const line of stage.querySelectorAll(".aim")) {
        line.setAttribute("points", aim.join(" "));
        line.animate({ opacity: [0, 0] }, duration);
      }
      tokens[who]?.animate({ translate: trail.map(place), visibility: ["visible", "visible"] }, duration);
    }
    return duration;
  }
}

if (!customElements.get("gridsim-run")) customElements.define("gridsim-run", Run);
