// Who is playing, how they stand, and the clock.

import { byId, capital, emblem, make, say, spaced } from "../dom.js";
import { TOKEN } from "../vocabulary.js";

const GONE = ["out_of_action", "fled", "escaped"];

let shown = "";
let briefed = "";

/** The summary has the first sentence of the seat's goal. @param {string} briefing */
function showBriefing(briefing) {
  if (briefing === briefed) return;
  briefed = briefing;
  byId("briefing").hidden = !briefing;
  say("goal", /^Goal: (.*?\.)( |$)/m.exec(briefing)?.[1] ?? "the goals and rules");
  byId("briefing-text").replaceChildren(...briefing.split("\n").map((line) => make("p", "", line)));
}

/** @param {import("../match.js").Match} match @param {import("../scene.js").Scene} scene */
export function showSides({ report, timeline, playback }, scene) {
  const { view, outcome } = report;
  const limit = view?.min_turns ? ` of ${view.min_turns} to ${view.turn_limit}` : view?.turn_limit ? ` of ${view.turn_limit}` : "";
  const over = outcome && playback.atEnd;
  say("turn", over ? "Game over" : scene.turn === 0 ? "Set-up" : `Turn ${scene.turn}${limit}`);
  say("phase", over || scene.turn === 0 ? "" : [scene.active, spaced(scene.phase)].filter(Boolean).join(" · "));

  // The score's parts are those of the latest moment, so they wait for playback.
  showBriefing((report.briefing ?? "").replace(playback.atEnd ? /$/ : /\nScore: .*/, ""));

  const score = timeline.scoreAt(playback.position);
  const rows = report.sides.map((side, seat) => ({
    ...side,
    points: score?.[seat],
    active: !over && scene.active === side.name,
    models: scene.models.filter((m) => m.side === seat && m.status !== "absent" && !m.traits?.includes(TOKEN)).map((m) => GONE.includes(m.status)),
  }));
  const key = JSON.stringify(rows) + report.person;
  if (key === shown) return;
  shown = key;
  byId("sides").replaceChildren(...rows.map(({ name, force, player, points, active, models }, seat) => {
    const strength = make("span", "strength", ...models.map((gone) => make("i", gone ? "gone" : "")));
    strength.role = "img";
    strength.ariaLabel = strength.title = `${models.filter((gone) => !gone).length} of ${models.length} still in the game`;
    const who = [force && name, name === report.person ? "you" : player].filter(Boolean).join(" · ");
    const row = make("li", `seat-${seat}${active ? " active" : ""}`, emblem(seat), make("bdi", "force", force || capital(name)), make("bdi", "who", who), strength);
    if (points !== undefined) row.append(Object.assign(make("b", "points", String(points)), { title: "Score" }));
    return row;
  }));
}
