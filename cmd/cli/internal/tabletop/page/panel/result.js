// The result and the scenario's aftermath.

import { byId, capital, emblem, make, say, signed, spaced } from "../dom.js";

let shown = "";

/** @param {import("../match.js").Match} match */
export function showResult({ report, playback, timeline }) {
  const { outcome, game, waiting, secret } = report;
  const ended = playback.atEnd && !waiting && !secret;
  byId("result").hidden = !ended;
  if (!ended || shown === game) return;
  shown = game;
  say("verdict", outcome ? verdictOf(report, outcome.winners ?? []) : "Unfinished");
  say("result-words", outcome ? `${capital(outcome.result)}, in turn ${outcome.turns}.` : "The game stops here, before its end.");
  byId("returns").replaceChildren(...timeline.seats.flatMap((seat, i) => {
    const paid = outcome?.returns?.[seat];
    return typeof paid === "number" ? [make("li", "", emblem(i), make("bdi", "", seat), make("b", "", signed(paid)))] : [];
  }));
  const details = Object.entries(outcome?.details ?? {}).sort(([, a], [, b]) => Number(Array.isArray(a)) - Number(Array.isArray(b)));
  byId("aftermath").hidden = details.length === 0;
  byId("details").replaceChildren(...details.flatMap(([key, value]) => [make("dt", "", capital(spaced(key))), make("dd", "", ...linesOf(value))]));
}

/** @param {import("../types.js").Report} report @param {string[]} winners */
function verdictOf({ person, sides }, winners) {
  const winner = sides.find((side) => side.name === winners[0]);
  if (person && !winners.includes(person)) return "Defeat";
  if (!winner || winners.length > 1) return "A draw";
  return person ? "Victory" : `Victory for ${winner.force || winner.name}`;
}

/** Gives each entry of a list or map its own line, if they are more than single values. @param {unknown} value */
function linesOf(value) {
  if (value === null || typeof value !== "object") return [wordsFor(value)];
  const entries = Object.entries(value);
  if (entries.every(([, item]) => typeof item !== "object" && String(item).length < 24)) return [wordsFor(value)];
  return entries.map(([key, item]) => make("p", "", Array.isArray(value) ? wordsFor(item) : `${key}: ${wordsFor(item)}`));
}

/** @param {unknown} value @returns {string} */
function wordsFor(value, depth = 0) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return /^[a-z_]+$/.test(value) ? spaced(value) : value;
  if (value === null || typeof value !== "object") return String(value ?? "none");
  if (depth > 8) return "…";
  if (Array.isArray(value)) return value.map((item) => wordsFor(item, depth + 1)).join(", ") || "none";
  const { name, model, status, points, for: reason } = /** @type {Record<string, unknown>} */ (value);
  if (typeof name === "string" && typeof model === "number") {
    const fate = typeof points === "number" ? `+${points} for ${wordsFor(reason, depth + 1)}` : status && wordsFor(status, depth + 1);
    return `${name} #${model}${fate ? `: ${fate}` : ""}`;
  }
  return Object.entries(value).map(([key, item]) => `${key} ${wordsFor(item, depth + 1)}`).join(", ") || "none";
}
