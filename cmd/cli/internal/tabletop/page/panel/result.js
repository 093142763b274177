// The result and the scenario's aftermath.

import { byId, capital, make, say, spaced } from "../dom.js";

let shown = "";

/** @param {import("../match.js").Match} match */
export function showResult({ report, playback }) {
  const { outcome, result, game, waiting, secret, take_backs: takeBacks } = report;
  const ended = (playback.atEnd || !byId("review").hidden) && !waiting && !secret;
  byId("result").hidden = !ended;
  if (!ended || shown === game) return;
  shown = game;
  const marks = takeBacks > 0 ? ` With ${takeBacks} take-back${takeBacks > 1 ? "s" : ""}.` : "";
  say("verdict", result?.headline ?? "Unfinished");
  const how = result && capital(result.words.startsWith(result.headline) ? result.words.slice(result.headline.length).replace(/^[,:.]? ?/, "") : result.words);
  say("result-words", (result ? `${how} The game ended in turn ${outcome?.turns}.` : "The game stops here, before its end.") + marks);
  const details = Object.entries(outcome?.details ?? {}).sort(([, a], [, b]) => Number(Array.isArray(a)) - Number(Array.isArray(b)));
  byId("aftermath").hidden = details.length === 0;
  byId("details").replaceChildren(...details.flatMap(([key, value]) => [make("dt", "", capital(spaced(key))), make("dd", "", ...linesOf(named(value, report.sides)))]));
}

/** Calls seats by their forces' names, as keys and as values. @param {unknown} value @param {import("../types.js").Side[]} sides @returns {unknown} */
function named(value, sides) {
  if (typeof value === "string") return sides.find((side) => side.name === value)?.force ?? value;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => named(item, sides));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [named(key, sides), named(item, sides)]));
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
