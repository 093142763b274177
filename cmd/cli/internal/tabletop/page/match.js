// One game on the server, and the page's copy of what it has been told about it.

import { request } from "./api.js";
import { complain } from "./dom.js";
import { Playback } from "./playback.js";
import { Timeline } from "./timeline.js";

/** @import {Action, Hint, Point, Report} from "./types.js" */

export class Match {
  #leaving = new AbortController();
  /** Requests that add events go one at a time, as each says how many the page has. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #acting = false;

  /** @param {Report} report @param {() => void} changed */
  constructor(report, changed) {
    this.changed = changed;
    this.playback = new Playback(new Timeline(report), changed);
    this.playback.playing = !report.source;
    this.#keepUp();
  }

  get timeline() {
    return this.playback.timeline;
  }

  get report() {
    return this.timeline.report;
  }

  /** The person's decision, once the table has caught up with it. */
  get pending() {
    const { ask, view } = this.report;
    return ask && view?.decision && this.playback.atEnd && !this.#acting ? { ...ask, ...view.decision } : undefined;
  }

  /** Gives up whatever the server is doing for this game. */
  leave() {
    this.#leaving.abort();
  }

  /** @param {string} op @param {object} fields */
  #ask(op, fields = {}) {
    const { game, seat, ask } = this.report;
    const since = this.timeline.events.length;
    return request({ op, game, seat, since, decision: ask?.decision, ...fields }, this.#leaving.signal);
  }

  /** @param {() => Promise<void>} work */
  async #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(complain);
    await this.#queue;
    this.changed();
    return done.then(() => true, () => false);
  }

  /** @param {string} op @param {object} [fields] */
  #extend(op, fields) {
    return this.#inTurn(async () => this.timeline.extend(await this.#ask(op, fields)));
  }

  async #keepUp() {
    while (this.report.waiting && (await this.#extend("advance")));
  }

  /** @param {Action} action */
  async play(action) {
    if (!this.pending) return;
    this.#acting = this.playback.playing = true;
    this.changed();
    const played = await this.#extend("play", { action });
    this.#acting = false;
    this.changed();
    if (played) await this.#keepUp();
  }

  /** Ends the game where it stands, which lifts its secrets. */
  async stop() {
    if (await this.#extend("stop")) this.playback.seekBeat(Infinity);
  }

  /** Shows the same moment as another seat saw it. @param {string} seat */
  look(seat) {
    return this.#inTurn(async () => {
      const from = { seat: this.report.seat, since: this.playback.position };
      /** @type {Report} */
      const report = await this.#ask("view", { seat, since: 0, from });
      this.playback.timeline = new Timeline(report);
      this.playback.seek(report.position ?? 0);
    });
  }

  /** @param {Action} action @returns {Promise<{path: Point[]}>} */
  aim(action) {
    return this.#ask("aim", { action });
  }

  /** @returns {Promise<Hint>} */
  hint() {
    return this.#ask("hint");
  }

  /** @returns {Promise<{replay: string}>} */
  record() {
    return this.#ask("record");
  }
}
