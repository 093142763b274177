// The card that asks the person to decide, with the champion's hint.

import { hasDestination } from "../board/choices.js";
import { byId, capital, emblem, find, make, nameOf, say, signed } from "../dom.js";
import { pointAt } from "../input.js";
import { TOKEN } from "../vocabulary.js";

/** @import {Orders} from "../orders.js" */

let shown = "";
/** @type {import("../types.js").Hint | undefined} */
let hinted;

/** @param {Orders} orders */
export function showDecision(orders) {
  const { match, hint } = orders;
  const { pending, report, playback, timeline } = match;
  const card = byId("decision");
  card.hidden = !report.secret;
  byId("asking").hidden = !pending;
  byId("waiting").hidden = pending !== undefined;
  byId("skip").hidden = playback.atEnd;
  card.dataset.decision = String(pending?.decision ?? "");
  if (!pending) {
    const thinker = report.sides.find((side) => side.name === report.view?.decision?.seat);
    const thinking = report.waiting && playback.atEnd && thinker;
    say("waiting-text", thinking ? `${thinker.player} is thinking…` : playback.playing ? "Play goes on…" : "You are looking back.");
    return;
  }
  const key = `${report.game} ${pending.decision}`;
  if (key !== shown) {
    shown = key;
    const models = report.view?.models ?? [];
    const actor = models[pending.actor ?? -1];
    const under = actor?.traits?.includes(TOKEN) && actor.link !== undefined ? `: ${nameOf(models, actor.link)}` : "";
    const side = timeline.seats.indexOf(actor ? (actor.seat ?? "") : pending.seat);
    byId("actor").replaceChildren(emblem(side), make("bdi", "", actor ? nameOf(models, actor.id) + under : "Your choice"));
    say("prompt", pending.prompt);
    byId("options").replaceChildren(...pending.options.map((option, i) => buttonFor(orders, option, pending.labels[i], i)));
  }
  [...byId("options").children].forEach((button, i) => {
    const option = pending.options[i];
    if (hasDestination(option)) button.ariaPressed = String(option === orders.gait);
    button.classList.toggle("pointed", option === orders.pointed);
    button.classList.toggle("advised", option === orders.choices?.advice?.option);
  });
  byId("pass").hidden = !orders.mayPass;
  byId("hints").hidden = !pending.hints;
  byId("hints").ariaPressed = String(orders.wantsHints);
  byId("hint").hidden = !orders.wantsHints || !pending.hints;
  find("take-hint", HTMLButtonElement).disabled = !hint;
  if (hint !== hinted) byId("hint-reasons").replaceChildren(...(hint?.reasons ?? []).map((reason) => make("li", "", capital(reason))));
  hinted = hint;
  say("hint-words", capital(hint?.words ?? "…"));
  say("hint-chance", hint ? `The champion does so ${Math.max(Math.round(100 * hint.chance), 1)} times in 100` : "");
  if (!hint) return;
  say("hint-value", signed(hint.value));
  byId("hint-needle").style.left = `${50 + 50 * hint.value}%`;
}

/** @param {Orders} orders @param {import("../types.js").Option} option @param {string} label @param {number} index */
function buttonFor(orders, option, label, index) {
  const button = make("button", "", ...(index < 9 ? [make("kbd", "", String(index + 1))] : []), make("bdi", "", capital(label)));
  button.addEventListener("click", (event) => {
    orders.pick(option);
    const byKeys = event.detail === 0;
    if (byKeys && orders.gait) pointAt(orders, orders.home);
    else orders.board.canvas.focus({ preventScroll: true }); // the button is about to go
  });
  /** @param {import("../types.js").Option | undefined} previewed */
  const preview = (previewed) => () => {
    orders.previewed = previewed;
    orders.match.changed();
  };
  for (const type of ["pointerenter", "focus"]) button.addEventListener(type, preview(option));
  for (const type of ["pointerleave", "blur"]) button.addEventListener(type, preview(undefined));
  return button;
}
