// The note beside the pointer: what a click would do, and the card of the model there.

import { clamp } from "../art/paint.js";
import { hasDestination, targetOf } from "../board/choices.js";
import { markerAt } from "../board/markers.js";
import { hiddenBy, modelAt } from "../board/models.js";
import { byId, capital, emblem, make, nameOf, spaced } from "../dom.js";
import { holds, lengthOf } from "../scene.js";
import { TOKEN } from "../vocabulary.js";

/** @type {[keyof import("../types.js").Profile, string][]} */
const PROFILE = [["m", "M"], ["ws", "WS"], ["bs", "BS"], ["s", "S"], ["t", "T"], ["w", "W"], ["i", "I"], ["a", "A"], ["ld", "Ld"]];

/** @param {import("../orders.js").Orders} orders */
export function showTip({ board: { stage, camera }, point, pointed, previewed, path, match: { pending }, byKeys }) {
  const tip = byId("tip");
  const parts = [];
  const offered = stage && previewed && targetOf(stage, previewed);
  if (stage && pending && offered) {
    parts.push(...cardOf(stage, offered)); // it may not be on the table yet
  } else if (stage && point) {
    const model = modelAt(stage, point);
    const piece = stage.terrain.findLast((p) => holds(p, point));
    const marker = markerAt(stage, point);
    if (pointed && pending) {
      const travels = hasDestination(pointed) && path && path.length > 1 && pending.question !== "shoot";
      const words = travels ? `${pointed.kind} ${lengthOf(path).toFixed(1)}"` : pending.labels[pending.options.indexOf(pointed)];
      parts.push(make("p", "deed", capital(words)));
    }
    if (model) parts.push(...cardOf(stage, model));
    else if (piece) parts.push(make("p", "", `${capital(piece.kind)}: ${piece.effects.map(spaced).join(", ") || "no effect"}`));
    if (marker && !model) parts.push(make("p", "", capital(spaced(marker.kind))));
    if (byKeys) parts.push(make("p", "", `At (${point.map((inches) => inches.toFixed(1)).join(", ")})`));
  }
  tip.hidden = parts.length === 0;
  if (tip.hidden) return;
  if (tip.textContent !== parts.map((part) => part.textContent).join("")) tip.replaceChildren(...parts);
  tip.ariaLive = byKeys ? "polite" : "off";
  const [x, y] = point && !offered ? camera.toScreen(point) : [camera.width + 12, 0];
  const left = x + 22 + tip.offsetWidth < camera.width ? x + 22 : Math.max(x - 22 - tip.offsetWidth, 0);
  Object.assign(tip.style, { left: `${left}px`, top: `${clamp(y + 16, 0, camera.height - tip.offsetHeight)}px` });
}

/** @param {import("../board/board.js").Stage} stage @param {import("../scene.js").Figure} model */
function cardOf(stage, model) {
  const { models } = stage.scene;
  const under = hiddenBy(stage, model);
  const { profile, gear, skills, spells, traits, save, armour, wounds } = under ?? model;
  const name = make("h3", "", emblem(model.side), make("bdi", "", nameOf(models, model.id) + (under ? `: ${nameOf(models, under.id)}` : "")));
  if (traits?.includes(TOKEN)) return [name];
  const cells = PROFILE.filter(([key]) => profile[key] !== 0).map(([key, label]) => [label, String(profile[key])]);
  if (save) cells.push(["Sv", `${save}+`]);
  if (armour) cells.push(["Armour", armour.join("/")]);
  const state = [model.status, ...(model.conditions ?? [])].filter((word) => !["standing", "reserve", "acted"].includes(word)).map(spaced);
  if (wounds > 0 && wounds < profile.w) state.push(`${wounds} of ${profile.w} wounds`);
  const abilities = new Set([...(traits ?? []).map(spaced), ...(skills ?? []), ...(spells ?? [])]);
  const notes = [gear ?? [], [...abilities], state].filter((words) => words.length > 0);
  return [
    name,
    make("div", "profile", ...cells.map(([label, value]) => make("span", "", make("small", "", label), value))),
    ...notes.map((words) => make("p", words === state ? "state" : "", capital(words.join(", ")))),
  ];
}
