// The result and the scenario's aftermath.

import { byId, capital, emblem, make, say, signed, spaced } from "../dom.js";

let shown = "";

/** @param {import("../match.js").Match} match */
export function showResult({ report, playback, timeline }) {
  const { outcome, person, game, waiting, secret } = report;
  const ended = playback.atEnd && !waiting && !secret;
  byId("result").hidden = !ended;
  if (!ended || shown === game) return;
  shown = game;
  const winners = outcome?.winners ?? [];
  const verdict = !outcome ? "Unfinished" : winners.length > 1 && (!person || winners.includes(person)) ? "A draw"
    : !person ? "Game over" : winners.includes(person) ? "Victory" : "Defeat";
  say("verdict", verdict);
  say("result-words", outcome ? `${capital(outcome.result)}, in turn ${outcome.turns}.` : "The game stops here, before its end.");
  byId("returns").replaceChildren(...timeline.seats.flatMap((seat, i) => {
    const paid = outcome?.returns?.[seat];
    return typeof paid === "number" ? [make("li", "", emblem(i), make("bdi", "", seat), make("b", "", signed(paid)))] : [];
  }));
  const details = Object.entries(outcome?.details ?? {});
  byId("aftermath").hidden = details.length === 0;
  byId("details").replaceChildren(...details.flatMap(([key, value]) => [make("dt", "", capital(spaced(key))), make("dd", "", ...linesOf(value))]));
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
  if (value === null || typeof value !== "object") return String(value ?? "none");
  if (depth > 8) return "…";
  if (Array.isArray(value)) return value.map((item) => wordsFor(item, depth + 1)).join(", ") || "none";
  const { name, model, ...rest } = /** @type {Record<string, unknown>} */ (value);
  const named = typeof name === "string";
  const fields = Object.entries(named ? rest : value).map(([key, item]) => `${key} ${wordsFor(item, depth + 1)}`);
  return [...(named ? [typeof model === "number" ? `${name} #${model}` : name] : []), ...fields].join(", ") || "none";
}
