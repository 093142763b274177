// Where in a timeline the page stands, and its moving on. It asks for frames only while something moves.

import { cuesOf, perform } from "./cues.js";
import { reducedMotion } from "./dom.js";
import { withView } from "./scene.js";

/** @import {Timeline} from "./timeline.js" */

export class Playback {
  /** How many events have happened. */
  position = 0;
  playing = false;
  speed = 1;
  /** The beat that is being acted out. @type {ReturnType<typeof cuesOf> & {end: number, time: number} | undefined} */
  #acting;
  #clock = 0;

  /** @param {Timeline} timeline @param {() => void} changed asks for a frame */
  constructor(timeline, changed) {
    this.timeline = timeline;
    this.changed = changed;
  }

  get atEnd() {
    return !this.#acting && this.position >= this.timeline.events.length;
  }

  get moving() {
    return this.#acting !== undefined;
  }

  /** How many beats the log should show. */
  get beat() {
    return this.timeline.begun(this.#acting ? this.position + 1 : this.position);
  }

  /** @param {number} position */
  seek(position) {
    this.position = position;
    this.#acting = undefined;
    this.changed();
  }

  /** Pauses after so many beats. @param {number} beat */
  seekBeat(beat) {
    const { beats, events } = this.timeline;
    this.playing = beat >= beats.length && this.timeline.report.secret; // a person is waiting to play on
    this.seek(beat >= beats.length ? events.length : (beats[beat - 1]?.end ?? 0));
  }

  /** Goes to where the next, or else the last, turn begins. @param {1 | -1} way */
  seekTurn(way) {
    const { beats } = this.timeline;
    let beat = this.beat + way;
    while (beat > 0 && beat < beats.length && beats[beat].sentences[0].heading === beats[beat - 1].sentences[0].heading) beat += way;
    this.seekBeat(beat);
  }

  /** Acts out one beat, and pauses. */
  step() {
    this.seekBeat(this.beat);
    if (reducedMotion.matches) this.seekBeat(this.beat + 1);
    else this.#begin();
  }

  toggle() {
    const { waiting, secret } = this.timeline.report;
    this.playing = !this.playing;
    if (this.playing && this.atEnd && !waiting && !secret) this.position = 0;
    this.changed();
  }

  #begin() {
    const { beats, events, start } = this.timeline;
    const end = beats.find((beat) => beat.end > this.position)?.end ?? events.length;
    if (end <= this.position) return;
    this.#acting = { ...cuesOf(events.slice(this.position, end), start.vocabulary.alerts), end, time: 0 };
    this.#clock = performance.now();
  }

  /** Moves on to the present. */
  tick() {
    const now = performance.now();
    if (this.playing && reducedMotion.matches && this.timeline.report.person) {
      this.position = this.timeline.events.length;
      this.#acting = undefined;
    }
    if (this.#acting) {
      this.#acting.time += Math.min(now - this.#clock, 100) * this.speed;
      this.#clock = now;
      if (this.#acting.time >= this.#acting.length) this.seek(this.#acting.end);
    }
    if (this.playing && !this.#acting) this.#begin();
    const { waiting, secret } = this.timeline.report;
    if (this.atEnd && !waiting && !secret) this.playing = false;
    if (this.#acting) this.changed();
  }

  /** The table now, what has just happened on it, and how the game stands. */
  frame() {
    const { timeline, position } = this;
    if (this.#acting) {
      const scene = timeline.sceneAt(position);
      const effects = perform(timeline, scene, this.#acting.cues, reducedMotion.matches ? Infinity : this.#acting.time);
      return { scene, effects, standing: timeline.standingAt(position + effects.length) };
    }
    const { view, ask, outcome } = timeline.report;
    const scene = timeline.sceneAt(position);
    const last = this.atEnd && (ask || outcome) ? undefined : timeline.beats[this.beat - 1];
    const effects = last ? timeline.events.slice(last.first, position).map((event) => ({ event, done: 1 })) : [];
    return { scene: this.atEnd && view && position > 0 ? withView(scene, view) : scene, effects, standing: timeline.standingAt(position) };
  }
}
