// The account of the game so far, in the server's words.

import { byId, emblem, make } from "../dom.js";

/** The log keeps at least so many beats, and drops earlier ones so many at a time. */
const KEPT = 400;

/** @type {{timeline?: import("../timeline.js").Timeline, first: number, keys: string[], end?: string}} */
let shown = { first: 0, keys: [] };

/** @param {import("../timeline.js").Timeline} timeline @param {number} count how many beats have begun */
export function showLog(timeline, count) {
  const log = byId("log");
  const first = Math.max(Math.floor(count / KEPT) - 1, 0) * KEPT;
  if (shown.timeline !== timeline || shown.first !== first) {
    shown = { timeline, first, keys: [] };
    log.replaceChildren();
  }
  const { keys } = shown;
  /** @param {number} i */
  const keyOf = (i) => timeline.beats[first + i].sentences.map((s) => s.text).join("\n");
  while (keys.length > count - first || (keys.length > 0 && keys.at(-1) !== keyOf(keys.length - 1))) {
    keys.pop();
    log.lastChild?.remove();
  }
  while (keys.length < count - first) {
    log.append(entry(timeline, first + keys.length, keys.length === 0));
    keys.push(keyOf(keys.length));
  }
  const end = `${keys.length} ${keys.at(-1)} ${log.clientHeight}`;
  if (end !== shown.end) log.scrollTop = log.scrollHeight;
  shown.end = end;
}

/** @param {import("../timeline.js").Timeline} timeline @param {number} index @param {boolean} top */
function entry({ beats, events, start, seats }, index, top) {
  const [{ heading, text, event }, ...rest] = beats[index].sentences;
  const side = seats.indexOf(start.models[events[event].model ?? -1]?.seat ?? "");
  const words = make("bdi", "", text);
  if (rest.length > 0) {
    const more = make("span", "more", `+${rest.length}`);
    more.title = rest.map((s) => s.text).join("\n");
    words.append(" ", more);
  }
  const line = make("p", [...start.vocabulary.alerts, "take_back"].includes(events[event].type) ? "alert" : "", emblem(side), words);
  const opens = top || heading !== beats[index - 1].sentences[0].heading;
  return make("div", "", ...(opens ? [make("h3", "", heading)] : []), line);
}
