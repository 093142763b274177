// The note beside the pointer: what a click would do, and the card of the model there.

import { clamp } from "../art/paint.js";
import { targetOf } from "../board/choices.js";
import { markerAt } from "../board/markers.js";
import { hiddenBy, modelAt } from "../board/models.js";
import { byId, capital, emblem, make, spaced } from "../dom.js";
import { holds } from "../scene.js";
import { TOKEN } from "../vocabulary.js";
import { factsOf } from "./decision.js";
import { profileOf } from "./profile.js";

/** @param {import("../orders.js").Orders} orders */
export function showTip({ board: { stage, camera, start }, point, pointed, draft, previewed, byKeys, home, choices }) {
  const tip = byId("tip");
  const parts = [];
  const offered = stage && previewed && targetOf(stage, previewed);
  const isDraft = JSON.stringify(pointed?.action) === JSON.stringify(draft?.action); // which the card tells of
  if (pointed?.preview && !isDraft) parts.push(make("p", "deed", capital(pointed.preview.words)), make("ul", "facts", ...factsOf(pointed.preview)));
  if (stage && offered) {
    parts.push(...cardOf(stage, offered)); // it may not be on the table yet
  } else if (stage && point && !previewed && !(draft && isDraft)) {
    const model = modelAt(stage, point);
    const piece = stage.terrain.findLast((p) => holds(p, point));
    const marker = markerAt(stage, point);
    /** @param {string} key */
    const meaning = (key) => start.primer?.legend.find((entry) => entry.key === key)?.words;
    if (model) parts.push(...cardOf(stage, model));
    else if (piece) parts.push(make("p", "", `${capital(piece.kind)}: ${piece.effects.map(spaced).join(", ") || "no effect"}`));
    if (marker && !model) parts.push(make("p", "", [capital(spaced(marker.kind)), meaning(marker.kind)].filter(Boolean).join(": ")));
  }
  tip.hidden = parts.length === 0;
  if (tip.hidden) return;
  if (tip.textContent !== parts.map((part) => part.textContent).join("")) tip.replaceChildren(...parts);
  tip.ariaLive = byKeys ? "polite" : "off";
  const [x, y] = point && !previewed ? camera.toScreen(point) : [camera.width + 12, 0];
  // It lies on the far side from the actor, where there is room, so that it hides neither him nor his way.
  const [fromX, fromY] = choices && !previewed ? camera.toScreen(home) : [-Infinity, -Infinity];
  const [west, east] = [x - 22 - tip.offsetWidth, x + 22];
  const left = east + tip.offsetWidth < camera.width && (fromX <= x || west < 0) ? east : Math.max(west, 0);
  const top = fromY <= y ? y + 16 : y - 16 - tip.offsetHeight;
  Object.assign(tip.style, { left: `${left}px`, top: `${clamp(top, 0, camera.height - tip.offsetHeight)}px` });
}

/** @param {import("../board/board.js").Stage} stage @param {import("../scene.js").Figure} model */
function cardOf(stage, model) {
  const { names, standing } = stage;
  const under = hiddenBy(stage, model);
  const { profile, gear, skills, spells, traits, save, armour, wounds } = under ?? model;
  const name = make("h3", "", emblem(model.side), make("bdi", "", names[model.id] + (under ? `: ${names[under.id]}` : "")));
  if (traits?.includes(TOKEN)) return [name];
  const state = [model.status, ...(model.conditions ?? [])].filter((word) => !["standing", "reserve", "acted"].includes(word)).map(spaced);
  if (wounds > 0 && wounds < profile.w) state.push(`${wounds} of ${profile.w} wounds`);
  for (const holding of standing?.holdings ?? []) {
    if (holding.model === model.id) state.push(holding.words);
    if (holding.holder === model.id) state.push(`holds ${holding.name}`);
  }
  const abilities = new Set([...(traits ?? []).map(spaced), ...(skills ?? []), ...(spells ?? [])]);
  const notes = [gear ?? [], [...abilities], state].filter((words) => words.length > 0);
  return [
    name,
    profileOf(profile, save, armour),
    ...notes.map((words) => make("p", words === state ? "state" : "", capital(words.join(", ")))),
  ];
}
