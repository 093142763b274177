// Who is playing, the clock, and how the game stands at the moment that is shown.

import { lessonsOf } from "../board/standing.js";
import { byId, emblem, fillWith, make, say, spaced } from "../dom.js";
import { TOKEN } from "../vocabulary.js";

const GONE = ["out_of_action", "fled", "escaped"];
/** So many of the latest lessons are told. The board draws the rest. */
const LESSONS = 2;

let shown = "";

/** @param {import("../match.js").Match} match @param {ReturnType<import("../playback.js").Playback["frame"]>} frame */
export function showSides({ report, timeline, playback }, { scene, standing }) {
  const { view, outcome } = report;
  const limit = view?.turn_limit ? ` of ${view.min_turns ? "at most " : ""}${view.turn_limit}` : "";
  const over = outcome && playback.atEnd;
  say("turn", over ? "Game over" : scene.turn === 0 ? "Set-up" : `Turn ${scene.turn}${limit}`);
  say("phase", over || scene.turn === 0 ? "" : [timeline.forceOf(scene.active), spaced(scene.phase)].filter(Boolean).join(" · "));

  const goal = report.secret ? /^.*?\.(?= |$)/.exec(timeline.start.primer?.goal ?? "")?.[0] : "";
  const learnt = lessonsOf(standing).slice(-LESSONS).map((lesson) => lesson.words).join(" ");
  const notes = [["Goal", goal], ["Now", standing?.situation], ["Learnt", learnt], ["End", standing?.end]];
  const rows = report.sides.map((side, seat) => ({
    ...side,
    score: standing?.scores[seat],
    active: !over && scene.active === side.name,
    models: scene.models.filter((m) => m.side === seat && m.status !== "absent" && !m.traits?.includes(TOKEN)).map((m) => GONE.includes(m.status)),
  }));
  const key = JSON.stringify([rows, notes, report.person]);
  if (key === shown) return;
  shown = key;
  fillWith("standing", notes.flatMap(([title = "", words]) => (words ? [make("div", "", make("dt", "", title), make("dd", "", words))] : [])));
  byId("sides").replaceChildren(...rows.map(({ name, force, role, player, score, active, models }, seat) => {
    const strength = make("span", "strength", ...models.map((gone) => make("i", gone ? "gone" : "")));
    strength.role = "img";
    strength.ariaLabel = strength.title = `${models.filter((gone) => !gone).length} of ${models.length} still in the game`;
    const who = [role, name === report.person ? "you" : player].filter(Boolean).join(" · ");
    const row = make("li", `seat-${seat}${active ? " active" : ""}`, emblem(seat), make("bdi", "force", force), make("span", "strength-row", make("bdi", "who", who), strength));
    const parts = score?.parts.filter((part) => part.points !== 0).map(({ name, points }) => `${points} for ${name}`) ?? [];
    if (score) row.append(Object.assign(make("b", "points", String(score.points)), { title: "Score" }));
    if (parts.length > 0) row.append(make("small", "parts", parts.join(", ")));
    return row;
  }));
}
