// One game on the server, and the page's copy of what it has been told about it.

import { Refusal, request } from "./api.js";
import { complain } from "./dom.js";
import { Playback } from "./playback.js";
import { Timeline } from "./timeline.js";

/** @import {Action, Advice, Preview, Report, Review} from "./types.js" */

export class Match {
  #leaving = new AbortController();
  /** Requests that add events go one at a time, as each says how many the page has. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #acting = false;
  /** Set when an agent could not go on, until it is asked again. */
  stuck = false;

  /** @param {Report} report @param {() => void} changed */
  constructor(report, changed) {
    this.changed = changed;
    this.playback = new Playback(new Timeline(report), changed);
    this.playback.playing = !report.source;
    this.keepUp();
  }

  get timeline() {
    return this.playback.timeline;
  }

  get report() {
    return this.timeline.report;
  }

  /** The person's decision, with words for its options, once the table has caught up with it. */
  get pending() {
    const { ask, view, decision } = this.report;
    if (!ask || !view?.decision || !this.playback.atEnd || this.#acting) return undefined;
    view.decision.options.forEach((option, i) => Object.assign(option, ask.offers[i]));
    return { ...ask, ...view.decision, decision };
  }

  /** The price of undoing the last order, if that can be done now. */
  get undoPrice() {
    return this.#acting || (this.report.waiting && !this.stuck) ? undefined : this.report.undo;
  }

  /** Gives up whatever the server is doing for this game. */
  leave() {
    this.#leaving.abort();
  }

  /** @param {string} op @param {object} fields */
  #ask(op, fields = {}) {
    const { game, edition, seat, decision } = this.report;
    const since = this.timeline.events.length;
    return request({ op, game, edition, seat, since, decision, ...fields }, this.#leaving.signal);
  }

  /** @param {() => Promise<void>} work */
  async #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(complain);
    await this.#queue;
    this.changed();
    return done.then(() => true, () => false);
  }

  /** After a refusal the page catches up, since another window may have played on. @param {string} op @param {object} [fields] */
  #extend(op, fields) {
    return this.#inTurn(async () => {
      try {
        this.#take(await this.#ask(op, fields));
      } catch (error) {
        if (error instanceof Refusal && error.code === "illegal_action") this.#take(await this.#ask("view"));
        throw error;
      }
    });
  }

  /** @param {Report} report */
  #take(report) {
    if (report.edition === this.report.edition) return this.timeline.extend(report);
    this.playback.timeline = new Timeline(report);
    this.playback.seekBeat(Infinity);
  }

  /** Lets the agents play until the person must decide. */
  async keepUp() {
    for (this.stuck = false; this.report.waiting && !this.stuck; ) this.stuck = !(await this.#extend("advance"));
    this.changed();
  }

  /** @param {string} op @param {object} fields */
  async #order(op, fields) {
    this.#acting = this.playback.playing = true;
    this.changed();
    await this.#extend(op, fields);
    this.#acting = false;
    await this.keepUp();
  }

  /** @param {Action} action */
  play(action) {
    if (this.pending) this.#order("play", { action });
  }

  /** Answers this question and the like ones after it. @param {string} way @param {Action} [action] the one to repeat */
  settle(way, action) {
    if (this.pending?.ways.includes(way)) this.#order("settle", { way, action });
  }

  /** @param {string} price what the person has agreed to */
  undo(price) {
    if (this.undoPrice) this.#order("undo", { price });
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

  /** @param {Action} action @returns {Promise<Preview>} */
  aim(action) {
    return this.#ask("aim", { action });
  }

  /** @returns {Promise<Advice>} */
  hint() {
    return this.#ask("hint");
  }

  /** @returns {Promise<Review>} */
  review() {
    return this.#ask("review");
  }

  /** Starts a new game from where playback stands. @param {string[]} players @returns {Promise<Report>} */
  branch(players) {
    return this.#ask("branch", { players, since: this.playback.position });
  }

  /** @returns {Promise<{replay: string}>} */
  record() {
    return this.#ask("record");
  }
}
