// A game as one seat has seen it so far, cut into beats: the steps of the log and of the scrubber.

import { apply, copyOf, sceneAtStart } from "./scene.js";

/** @import {GameEvent, Moment, Opening, Report, Sentence} from "./types.js" */
/** @import {Scene} from "./scene.js" */

/** A beat plays the events from first up to end. @typedef {{first: number, end: number, sentences: Sentence[]}} Beat */

const QUIET = new Set(["move", "place", "face", "phase", "link", "conditions", "marker"]);

export class Timeline {
  /** @type {GameEvent[]} */ events = [];
  /** @type {Beat[]} */ beats = [];
  /** @type {Sentence[]} */ #sentences = [];
  /** @type {Moment[]} */ #standings = [];
  /** @type {{scene: Scene, position: number} | undefined} */ #last;

  /** @param {Report} report one that has the game from its start */
  constructor(report) {
    this.report = report;
    this.start = /** @type {Opening} */ (report.start);
    this.seats = report.sides.map((side) => side.name);
    this.extend(report);
  }

  /** @param {Report} report */
  extend(report) {
    this.report = report;
    this.events = this.events.concat(report.events);
    const resent = report.sentences[0]?.event ?? Infinity;
    this.#sentences = this.#sentences.filter((s) => s.event < resent).concat(report.sentences);
    const { standings = [] } = report;
    this.#standings = this.#standings.filter((moment) => moment.seen < standings[0]?.seen).concat(standings);
    this.beats = [];
    this.#sentences.forEach((sentence, i) => {
      const next = this.#sentences[i + 1];
      let end = next?.event ?? this.events.length;
      while (next && this.events[end - 1].type === "phase") end--; // a phase opens the next beat
      const last = this.beats.at(-1);
      if (last && this.#follows(last.sentences[0], sentence, end)) {
        last.sentences.push(sentence);
        last.end = end;
      } else {
        this.beats.push({ first: last?.end ?? 0, end, sentences: [sentence] });
      }
    });
  }

  /** Whether a sentence only has one more of a squad do as the last did. @param {Sentence} lead @param {Sentence} next @param {number} end */
  #follows(lead, next, end) {
    if (!this.start.squads || lead.heading !== next.heading) return false;
    const [a, b] = [lead, next].map((s) => this.start.models[this.events[s.event].model ?? -1]?.unit);
    const alike = this.events[next.event - 1].type === this.events[next.event].type;
    return a !== undefined && a === b && alike && this.events.slice(next.event, end).every((e) => QUIET.has(e.type));
  }

  /** How many beats have begun once so many events have happened. @param {number} position */
  begun(position) {
    const next = this.beats.findIndex((beat) => beat.first >= position);
    return next < 0 ? this.beats.length : next;
  }

  /** The table after so many events. It is the caller's to change. @param {number} position */
  sceneAt(position) {
    if (!this.#last || this.#last.position > position) this.#last = { scene: sceneAtStart(this.start, this.seats), position: 0 };
    while (this.#last.position < position) this.apply(this.#last.scene, this.events[this.#last.position++]);
    return copyOf(this.#last.scene);
  }

  /** @param {Scene} scene @param {GameEvent} event */
  apply(scene, event) {
    apply(scene, event, this.start.table.width / 2);
  }

  /** How the game stands after so many events. The last has what only a view can tell. @param {number} position */
  standingAt(position) {
    return position >= this.events.length ? this.report.standing : this.#standings.findLast((moment) => moment.seen <= position)?.standing;
  }

  /** What a player would call a seat. @param {string | undefined} seat */
  forceOf(seat) {
    return this.report.sides.find((side) => side.name === seat)?.force ?? "";
  }
}
