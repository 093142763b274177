// The card that asks the person to decide, and tells what the draft order would do.

import { endOf, hasDestination } from "../board/choices.js";
import { byId, capital, emblem, fillWith, find, make, onSingleClick, say } from "../dom.js";
import { pointAt } from "../keys.js";
import { TOKEN } from "../vocabulary.js";

/** @import {Orders} from "../orders.js" */
/** @import {Option, Preview} from "../types.js" */

const FEW = 5;

/** @type {{orders?: Orders, decision?: number}} */
let shown = {};

/** @param {Orders} orders */
export function showDecision(orders) {
  const { match, draft } = orders;
  const { pending, report, timeline, undoPrice } = match;
  const card = byId("decision");
  card.hidden = !report.secret;
  card.dataset.decision = String((orders.choices && pending?.decision) ?? "");
  byId("asking").hidden = !pending;
  find("undo", HTMLButtonElement).disabled = !undoPrice;
  say("undo-words", undoPrice === "take_back" ? "Take back" : "Undo");
  showWaiting(match);
  placeConfirm(orders);
  if (!pending) return;
  if (shown.orders !== orders || shown.decision !== pending.decision) {
    shown = { orders, decision: pending.decision };
    const { names } = timeline.start;
    const actor = report.view?.models[pending.actor ?? -1];
    const known = actor?.traits?.includes(TOKEN) && actor.seat === pending.seat && report.view?.turn;
    const under = known ? `: ${names[actor?.link ?? -1] ?? "a decoy"}` : "";
    const leads = timeline.start.squads && actor?.unit !== undefined && report.view?.models.some((m) => m !== actor && m.unit === actor.unit && m.seat === actor.seat);
    const side = timeline.seats.indexOf(actor ? (actor.seat ?? "") : pending.seat);
    byId("actor").replaceChildren(emblem(side), make("bdi", "", actor ? `${leads ? "The unit of " : ""}${names[actor.id]}${under}` : "Your choice"));
    say("prompt", pending.prompt);
    byId("options").replaceChildren(...labelsOf(pending.options, names).map((label, i) => buttonFor(orders, pending.options[i], label, i)));
  }
  [...byId("options").children].forEach((button, i) => {
    const option = pending.options[i];
    if (option.kind !== "hold") button.ariaPressed = String(option === (draft?.option ?? orders.gait));
    button.classList.toggle("advised", option === orders.choices?.advised?.option);
  });

  const how = pending.options.some(hasDestination) ? "Pick a spot on the table" : "Pick a target or an option";
  say("draft-words", capital(draft?.preview?.words ?? draft?.option.words ?? (orders.notice || `${how} to see what it would do.`)));
  byId("draft").className = draft ? "drafted" : orders.notice ? "warning" : "";
  fillWith("draft-facts", factsOf(draft?.preview));
  for (const id of ["confirm", "cancel"]) find(id, HTMLButtonElement).disabled = !draft;

  byId("rest").hidden = pending.ways.length === 0;
  for (const way of ["repeat", "deputy"]) byId(`settle-${way}`).hidden = !pending.ways.includes(way);
  byId("for-all").hidden = !pending.ways.includes("repeat");
  say("deputy-words", report.view?.turn ? "Decide for me" : "Set up for me");
  find("settle-repeat", HTMLButtonElement).disabled = !orders.repeatable;
  say("settle-words", !draft && orders.repeatable ? (pending.question === "move" ? "Hold" : "Decline") : "Do the same");
}

/** A long list of models to do one thing to is given by name alone, which the prompt explains, so that it fits. @param {Option[]} options @param {string[]} names */
function labelsOf(options, names) {
  const deeds = options.filter(({ kind }) => kind !== "hold");
  const byName = deeds.length > FEW && deeds.every(({ kind, on, target }) => kind === deeds[0].kind && target !== undefined && (!on || on === "unit"));
  return options.map(({ words = "", target = -1 }) => (byName && names[target]) || capital(words));
}

/** A preview's facts, after whatever would keep the order from being carried out. @param {Preview | undefined} preview */
export function factsOf(preview) {
  const facts = (preview?.facts ?? []).filter((fact) => fact !== preview?.fails).map((fact) => make("li", "", capital(fact)));
  return preview?.fails ? [make("li", "warning", capital(preview.fails)), ...facts] : facts;
}

/** @param {import("../match.js").Match} match */
function showWaiting({ pending, report, playback, stuck }) {
  byId("waiting").hidden = pending !== undefined;
  byId("skip").hidden = playback.atEnd;
  byId("retry").hidden = !stuck;
  const thinker = report.waiting && playback.atEnd && report.sides.find((side) => side.name === report.view?.decision?.seat);
  const doing = thinker ? `Waiting for ${thinker.force}…` : playback.playing ? "Play goes on…" : "You are looking back.";
  say("waiting-text", stuck ? "Play has stopped." : doing);
}

/**
 * Keeps a second Confirm just past the draft on the board, where it hides neither the actor nor the way. Nor does it lie on
 * the spot that was picked, which a move may stop short of, or picking that again would give the order.
 * @param {Orders} orders
 */
function placeConfirm({ draft, home, byKeys, board: { stage, camera } }) {
  const button = byId("confirm-here");
  const end = stage && draft && !byKeys && endOf(stage, draft);
  button.hidden = !end;
  if (!end) return;
  const [[x, y], [fromX, fromY], size] = [camera.toScreen(end), camera.toScreen(home), button.offsetWidth];
  const out = size + camera.scale;
  const spots = [0, 1, -1, 2].map((turns) => Math.atan2(y - fromY, x - fromX) + (turns * Math.PI) / 2)
    .map((angle) => [x + Math.cos(angle) * out - size / 2, y + Math.sin(angle) * out * 1.2 - size / 2]);
  const [pickedX, pickedY] = camera.toScreen(draft.action.to ?? end);
  const spot = spots.find(([left, top]) => left >= 0 && top >= 0 && left + size <= camera.width && top + size <= camera.height &&
    Math.hypot(left + size / 2 - pickedX, top + size / 2 - pickedY) >= size);
  button.hidden = !spot;
  if (spot) Object.assign(button.style, { left: `${spot[0]}px`, top: `${spot[1]}px` });
}

/** @param {Orders} orders @param {Option} option @param {string} label @param {number} index */
function buttonFor(orders, option, label, index) {
  const button = make("button", option.fails ? "ruled-out" : "", ...(index < 9 ? [make("kbd", "", String(index + 1))] : []), make("bdi", "", label));
  button.title = capital(option.fails ?? "");
  onSingleClick(button, (event) => {
    orders.pick(option);
    const byKeys = event.detail === 0;
    if (byKeys && orders.gait) pointAt(orders, orders.draft?.action.to ?? orders.home);
    else orders.board.canvas.focus({ preventScroll: true }); // so that Enter confirms
  });
  /** @param {Option | undefined} previewed */
  const preview = (previewed) => () => {
    orders.previewed = previewed;
    orders.match.changed();
  };
  for (const type of ["pointerenter", "focus"]) button.addEventListener(type, preview(option));
  for (const type of ["pointerleave", "blur"]) button.addEventListener(type, preview(undefined));
  return button;
}
