// Times the events of a beat, and gives the table at any instant of it.

import { between, distance, lengthOf, partOf } from "./scene.js";

/** @import {GameEvent} from "./types.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Timeline} from "./timeline.js" */

/** Times are in milliseconds. @typedef {{event: GameEvent, start: number, length: number}} Cue */
/** An event that has begun, and the fraction of it that is done. @typedef {{event: GameEvent, done: number}} Effect */

/** A volley of twenty dice is hurried, to fit. */
const LONGEST = 1900;

/** @param {GameEvent} event @param {string[]} alerts */
function lengthOfCue({ type, path, test }, alerts) {
  if (alerts.includes(type)) return 1000;
  if (type === "move") return Math.min(200 + 45 * lengthOf(path ?? []), 800);
  if (type === "roll") return test === "scatter" ? 0 : 330;
  if (["phase", "link", "marker", "conditions", "wounds"].includes(type)) return 0;
  return type === "place" || type === "face" ? 110 : 300;
}

/** @param {GameEvent[]} events @param {string[]} alerts the types of event to dwell on */
export function cuesOf(events, alerts) {
  /** @type {Cue[]} */
  const cues = [];
  let end = 0;
  for (const event of events) {
    const last = cues.at(-1);
    const inStep = last && ["move", "place"].includes(event.type) && last.event.type === event.type && last.event.model !== event.model;
    const cue = { event, start: inStep ? last.start : end, length: lengthOfCue(event, alerts) };
    end = Math.max(end, cue.start + cue.length);
    cues.push(cue);
  }
  const hurry = Math.min(1, LONGEST / Math.max(end, 1));
  for (const cue of cues) Object.assign(cue, { start: cue.start * hurry, length: cue.length * hurry });
  const readDice = events.some((e) => e.type === "roll") ? 260 : 30;
  return { cues, length: end * hurry + readDice };
}

/**
 * Plays cues on a scene up to a time, and returns those that have begun.
 * @param {Timeline} timeline @param {Scene} scene @param {Cue[]} cues @param {number} time @returns {Effect[]}
 */
export function perform(timeline, scene, cues, time) {
  return cues.filter((cue) => cue.start <= time).map(({ event, start, length }) => {
    const done = length ? Math.min((time - start) / length, 1) : 1;
    timeline.apply(scene, event);
    const m = scene.models[event.model ?? -1];
    const foe = scene.models[event.target ?? -1]?.at;
    if (m && event.path && done < 1) {
      m.trail = partOf(event.path, done * done * (3 - 2 * done));
      m.at = m.trail.at(-1);
      m.hop = Math.abs(Math.sin(lengthOf(m.trail) * 2.4));
    } else if (m?.at && foe && event.type === "strike") {
      m.at = between(m.at, foe, (0.35 * Math.sin(done * Math.PI)) / Math.max(distance(m.at, foe), 1));
    }
    return { event, done };
  });
}
