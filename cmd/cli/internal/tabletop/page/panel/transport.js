// The controls under the table: play, step and scrub, and whose view is shown.

import { byId, find, say } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import {Match} from "../match.js" */

const scrubber = find("scrubber", HTMLInputElement);
const speed = find("speed", HTMLSelectElement);
const viewer = find("viewer", HTMLSelectElement);

/** @param {() => Match | undefined} current */
export function listenToTransport(current) {
  /** @type {Record<string, (playback: Match["playback"]) => void>} */
  const buttons = {
    "to-start": (playback) => playback.seekBeat(0),
    back: (playback) => playback.seekBeat(playback.beat - 1),
    play: (playback) => playback.toggle(),
    forward: (playback) => playback.step(),
    "to-end": (playback) => playback.seekBeat(Infinity),
    skip: (playback) => playback.seekBeat(Infinity),
  };
  for (const [id, press] of Object.entries(buttons)) {
    byId(id).addEventListener("click", () => {
      const match = current();
      if (match) press(match.playback);
    });
  }
  scrubber.addEventListener("input", () => current()?.playback.seekBeat(scrubber.valueAsNumber));
  speed.selectedIndex = recall("localStorage", "speed") ?? speed.selectedIndex;
  speed.addEventListener("change", () => {
    remember("localStorage", "speed", speed.selectedIndex);
    current()?.changed();
  });
  viewer.addEventListener("change", () => current()?.look(viewer.value));
}

/** @type {Match | undefined} */
let shown;

/** @param {Match} match */
export function showTransport(match) {
  const { playback, timeline, report } = match;
  if (shown !== match) {
    shown = match;
    viewer.replaceChildren(new Option("Everything", "all"), ...report.sides.map(({ name, force }) => new Option(force, name)));
    viewer.value = report.seat;
  }
  byId("viewing").hidden = report.secret;
  playback.speed = Number(speed.value);
  const { beat } = playback;
  scrubber.max = String(timeline.beats.length);
  scrubber.value = String(beat);
  scrubber.ariaValueText = `${beat} of ${timeline.beats.length}, ${timeline.beats[beat - 1]?.sentences[0].heading ?? "the start"}`;
  say("progress", `${beat} / ${timeline.beats.length}`);
  byId("play").ariaLabel = playback.playing ? "Pause" : "Play";
}
