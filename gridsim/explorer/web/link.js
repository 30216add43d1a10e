// Talking to Python: edits go in order, and of questions only the latest is worth asking.

export class Link {
  /** `send` takes a message and promises its reply. `changed` is called when `busy` may have. */
  constructor(send, changed) {
    this.send = send;
    this.changed = changed;
    this.edits = 0;
    this.last = Promise.resolve();
    this.lanes = new Map();
  }

  get busy() {
    return this.edits > 0 || [...this.lanes.values()].some((lane) => lane.running && !lane.quiet);
  }

  /** Sent after every edit before it. */
  inOrder(message, done) {
    this.edits++;
    const reply = this.last.then(() => this.send(message));
    this.last = reply.catch(() => {});
    return reply.then((answer) => {
      this.edits--;
      done(answer);
      this.changed();
      return answer;
    });
  }

  /** One at a time in each lane. A question that is overtaken while it waits is never sent. */
  latest(name, message, done, quiet = false) {
    const lane = this.lanes.get(name) ?? { quiet };
    this.lanes.set(name, lane);
    lane.next = { message, done };
    return (lane.running ||= this.run(lane));
  }

  async run(lane) {
    while (lane.next) {
      await this.last;
      const asked = lane.next;
      lane.next = null;
      if (!asked) break;
      lane.dropped = false;
      const answer = await this.send(asked.message);
      if (!lane.dropped) asked.done(answer);
    }
    lane.running = null;
    if (!lane.quiet) this.changed();
  }

  isRunning(name) {
    return !!this.lanes.get(name)?.running;
  }

  drop(name) {
    const lane = this.lanes.get(name);
    if (lane) Object.assign(lane, { next: null, dropped: true });
  }
}
