// The review of a game: the result that one side could expect over time, and the moments where it turned.

import { GOLD, INK, fill, line, oval, penOf, polygon, stroke, trace } from "../art/paint.js";
import { byId, capital, complain, find, make, say, signed } from "../dom.js";

/** @import {Match} from "../match.js" */
/** @import {Timeline} from "../timeline.js" */
/** @import {Review, Turning} from "../types.js" */

const chart = find("review-chart", HTMLCanvasElement);
const [DICE, PAD] = ["#8fd0ff", 8];

/** The review that is wanted, which is of one seat's timeline. @type {{match: Match, timeline?: Timeline, review?: Review, drawn?: string} | undefined} */
let wanted;

/** @param {Match} match */
export function toggleReview(match) {
  wanted = wanted?.match === match ? undefined : { match };
  match.changed();
}

chart.addEventListener("click", (event) => {
  const timeline = wanted?.timeline;
  if (timeline) wanted?.match.playback.seekBeat(timeline.begun(((event.offsetX - PAD) / (chart.clientWidth - 2 * PAD)) * timeline.events.length));
});

/** @param {Match} match */
export function showReview(match) {
  const { report, timeline, playback } = match;
  if (wanted?.match !== match) wanted = undefined;
  byId("afterwards").hidden = report.secret || report.waiting || !report.view;
  byId("show-branch").hidden = !timeline.start.agents;
  byId("show-review").ariaPressed = String(wanted !== undefined);
  byId("review").hidden = !wanted;
  if (wanted && wanted.timeline !== timeline) fetchReview((wanted = { match, timeline }));
  chart.hidden = !wanted?.review;
  const key = `${playback.position} ${chart.clientWidth}`;
  if (!wanted?.review || wanted.drawn === key) return;
  wanted.drawn = key;
  drawChart(wanted.review, timeline, playback.position);
}

/** @param {NonNullable<typeof wanted>} mine */
async function fetchReview(mine) {
  const { match } = mine;
  say("review-title", "Going through the game…");
  say("review-about", "");
  byId("review-moments").replaceChildren();
  const review = await match.review().catch(complain);
  if (wanted !== mine) return;
  match.changed();
  if (!review) return void (wanted = undefined);
  mine.review = review;
  const force = match.timeline.forceOf(review.seat);
  say("review-title", `${review.judged ? "Expected result" : "Forces left and score"} for ${force}`);
  const judge = review.judged ? "The champion's estimate, from −1 (a loss) to +1 (a win)." : "This scenario has no champion, so the line is a rough count, and no decision is judged.";
  const none = review.moments.length > 0 ? "" : " No one moment turned the game.";
  say("review-about", `${judge} In all, the dice were worth ${signed(review.luck)} to this side.${none}`);
  byId("review-moments").replaceChildren(...review.moments.map((moment) => buttonFor(match, moment)));
}

/** @param {Match} match @param {Turning} moment */
function buttonFor({ timeline, playback }, { dice, swing, from, to, seat, actor, deed, instead }) {
  const { beats, events, start } = timeline;
  const thrown = events.findIndex((e, i) => i >= from && i < to && e.type === "roll"); // what came before owes nothing to the dice
  const within = beats.filter((beat) => beat.end > Math.max(from, thrown) && beat.first < to);
  /** @param {(event: import("../types.js").GameEvent) => boolean} test */
  const having = (test) => within.find((beat) => events.slice(beat.first, beat.end).some(test));
  // Of all that one throw led to, a death tells most, and then any other change.
  const telling = having((e) => e.status === "out_of_action") ?? having((e) => e.type === "status" || start.vocabulary.alerts.includes(e.type)) ??
    having((e) => e.type === "wounds") ?? within[0];
  const who = actor === undefined ? timeline.forceOf(seat) : start.names[actor];
  const words = dice ? (telling?.sentences[0].text ?? "Dice were rolled out of this side's sight.") : `${who}: ${deed}. The champion would ${instead}.`;
  const turn = events[Math.min(from, events.length - 1)]?.turn;
  const title = make("b", dice ? "dice" : "choice", dice ? "■ Dice" : "◆ Decision");
  const button = make("button", "", title, make("small", "", turn ? `turn ${turn}` : "set-up"), make("b", swing < 0 ? "down" : "up", signed(swing)), make("bdi", "", capital(words)));
  button.addEventListener("click", () => playback.seekBeat(timeline.begun(dice ? (telling?.end ?? to) : from)));
  return button;
}

/** @param {Review} review @param {Timeline} timeline @param {number} now */
function drawChart({ curve, moments }, { events }, now) {
  const [width, height] = [chart.clientWidth, chart.clientHeight];
  Object.assign(chart, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const pen = penOf(chart);
  pen.scale(devicePixelRatio, devicePixelRatio);
  const x = (/** @type {number} */ position) => PAD + ((width - 2 * PAD) * position) / Math.max(events.length, 1);
  const y = (/** @type {number} */ value) => height / 2 - value * (height / 2 - PAD);
  events.forEach((event, i) => i > 0 && event.turn !== events[i - 1].turn && line(pen, "#ffffff14", 1, [x(i), 0, x(i), height]));
  const points = curve.flatMap(({ position, value }) => [x(position), y(value)]);
  for (const [top, colour] of /** @type {const} */ ([[0, "#4fbf9755"], [height / 2, "#d0584c55"]])) {
    pen.save();
    pen.beginPath();
    pen.rect(0, top, width, height / 2);
    pen.clip();
    trace(pen, [points[0], y(0), ...points, points[points.length - 2], y(0)]);
    fill(pen, colour);
    pen.restore();
  }
  line(pen, "#ffffff40", 1, [0, y(0), width, y(0)]);
  line(pen, "#ece4d0", 1.5, points);
  line(pen, "#ffffffb0", 1, [x(now), 0, x(now), height]);
  oval(pen, "#ffffff", x(now), 2, 2.5);
  for (const { dice, to } of moments) {
    const last = curve.findLast((reading) => reading.position < to) ?? { position: -1, value: curve[0]?.value ?? 0 };
    const next = curve.find((reading) => reading.position >= to) ?? { position: to, value: last.value };
    const [px, py] = [x(to), y(last.value + ((next.value - last.value) * (to - last.position)) / (next.position - last.position))];
    polygon(pen, dice ? DICE : GOLD, dice ? [px - 4, py - 4, px + 4, py - 4, px + 4, py + 4, px - 4, py + 4] : [px, py - 6, px + 6, py, px, py + 6, px - 6, py]);
    stroke(pen, INK, 1);
  }
}
