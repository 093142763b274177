// The result and the scenario's aftermath.

import { byId, capital, make, say } from "../dom.js";

let shown = "";

/** @param {import("../match.js").Match} match */
export function showResult({ report, playback }) {
  const { outcome, result, aftermath = [], game, waiting, secret, take_backs: takeBacks } = report;
  const ended = (playback.atEnd || !byId("review").hidden) && !waiting && !secret;
  byId("result").hidden = !ended;
  if (!ended || shown === game) return;
  shown = game;
  const marks = takeBacks > 0 ? ` It had ${takeBacks} take-back${takeBacks > 1 ? "s" : ""}.` : "";
  say("verdict", result?.headline ?? "Unfinished");
  const how = result && capital(result.words.startsWith(result.headline) ? result.words.slice(result.headline.length).replace(/^[,:.]? ?/, "") : result.words);
  say("result-words", (result ? `${how} The game ended in turn ${outcome?.turns}.` : "The game stops here, before its end.") + marks);
  byId("aftermath").hidden = aftermath.length === 0;
  byId("details").replaceChildren(...aftermath.flatMap(({ title, lines }) => [make("dt", "", capital(title)), make("dd", "", ...lines.map((line) => make("p", "", line)))]));
}
