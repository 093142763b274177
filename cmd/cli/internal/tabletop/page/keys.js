// The keyboard.

import { clamp } from "./art/paint.js";
import { byId } from "./dom.js";
import { onTable } from "./scene.js";

/** @import {Orders} from "./orders.js" */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Keys that press a button. @type {Record<string, string>} */
const BUTTONS = {
  " ": "play", ",": "back", ".": "forward", Home: "to-start", End: "to-end", n: "new", o: "open", s: "save", "?": "show-keys",
  b: "show-rules", h: "hints", u: "undo", r: "settle-repeat", d: "settle-deputy", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
};

/** Keys that do nothing while they are held down, since each press spends something. */
const ONCE = ["undo", "settle-repeat", "settle-deputy"];

/** @param {() => Orders | undefined} current */
export function listenToKeys(current) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const onControl = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    const onButton = target instanceof HTMLButtonElement || (target instanceof HTMLElement && target.localName === "summary");
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if ((onControl && target.type !== "range") || (onControl && key.length > 1) || (onButton && [" ", "Enter"].includes(key))) return;
    if (target === byId("log") && key.length > 1) return; // it scrolls
    const orders = current();
    const button = BUTTONS[key.length === 1 ? key.toLowerCase() : key];
    if (event.repeat && ONCE.includes(button)) return;
    if (button && byId(button).checkVisibility()) byId(button).click();
    else if (!orders || !command(event, orders)) return;
    event.preventDefault();
    orders?.match.changed();
  });
}

/** Reports whether the key meant anything. @param {KeyboardEvent} event @param {Orders} orders */
function command({ key, shiftKey, repeat }, orders) {
  const { match, board } = orders;
  const option = match.pending?.options[Number(key) - 1];
  if (key in ARROWS && !match.pending) {
    if (ARROWS[key][0]) byId(key === "ArrowLeft" ? "back" : "forward").click();
  } else if (key in ARROWS) {
    const from = (orders.byKeys && orders.point) || orders.home;
    pointAt(orders, from.map((inches, axis) => clamp(inches + ARROWS[key][axis] * (shiftKey ? 0.25 : 1), 0, board.camera.bounds.max[axis])));
  } else if (key === "Enter") {
    if (!repeat) orders.confirm();
  } else if (key === "Escape") {
    orders.cancel();
  } else if (key.toLowerCase() === "a") {
    orders.propose(orders.advice?.options[0].action);
  } else if (key.toLowerCase() === "m") {
    const places = board.stage?.scene.models.filter(onTable).map((m) => m.at ?? []) ?? [];
    const now = places.findIndex((at) => String(at) === String(orders.point));
    if (places.length > 0) pointAt(orders, places[(shiftKey ? Math.max(now, 0) - 1 + places.length : now + 1) % places.length]);
  } else if (key === "[" || key === "]") {
    match.playback.seekTurn(key === "[" ? -1 : 1);
  } else if (option) {
    if (!repeat) orders.pick(option);
    if (orders.gait) pointAt(orders, orders.draft?.action.to ?? orders.point ?? orders.home);
  } else {
    return false;
  }
  return true;
}

/** Whatever the keys point at is the draft. @param {Orders} orders @param {import("./types.js").Point} point */
export function pointAt(orders, point) {
  Object.assign(orders, { point, byKeys: true });
  orders.select();
  orders.board.camera.reveal(point);
  orders.board.canvas.focus();
}
