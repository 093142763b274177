// The mouse and the keyboard.

import { clamp } from "./art/paint.js";
import { byId, find } from "./dom.js";
import { onTable } from "./scene.js";

/** @import {Orders} from "./orders.js" */

/** Pixels that the pointer may slip and still click. */
const SLIP = 5;

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Keys that press a button. @type {Record<string, string>} */
const BUTTONS = {
  " ": "play", ",": "back", ".": "forward", Home: "to-start", End: "to-end", n: "new", o: "open", s: "save", "?": "show-keys",
  h: "hints", a: "take-hint", r: "pass", "+": "zoom-in", "=": "zoom-in", "-": "zoom-out",
};

/** @param {() => Orders | undefined} current */
export function listenToPointer(current) {
  const canvas = find("models", HTMLCanvasElement);
  /** @type {{x: number, y: number, dragging: boolean} | undefined} */
  let press;
  /** @template {keyof HTMLElementEventMap} K @param {K} type @param {(event: HTMLElementEventMap[K], orders: Orders) => void} handle */
  const on = (type, handle) =>
    canvas.addEventListener(type, (event) => {
      const orders = current();
      if (orders) handle(event, orders);
      orders?.match.changed();
    }, { passive: false });
  /** @param {MouseEvent} event @param {Orders} orders */
  const point = (event, orders) => {
    const { left, top } = canvas.getBoundingClientRect();
    orders.byKeys = false;
    return (orders.point = orders.board.camera.toTable([event.clientX - left, event.clientY - top]));
  };
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, y: event.clientY, dragging: false };
    canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event, orders) => {
    const [dx, dy] = press ? [event.clientX - press.x, event.clientY - press.y] : [0, 0];
    if (press?.dragging || Math.hypot(dx, dy) > SLIP) {
      press = { x: event.clientX, y: event.clientY, dragging: true };
      orders.board.camera.pan(dx, dy);
    }
    point(event, orders);
  });
  on("pointerup", (event, orders) => {
    point(event, orders);
    if (press && !press.dragging) orders.confirm();
    press = undefined;
  });
  on("pointercancel", () => (press = undefined));
  on("pointerleave", (_, orders) => orders.byKeys || (orders.point = undefined));
  on("wheel", (event, orders) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    orders.board.camera.magnify(Math.exp(-clamp(pixels, -200, 200) / 450), point(event, orders));
  });
}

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
    orders.gait = orders.point = undefined;
    orders.byKeys = false;
  } else if (key.toLowerCase() === "m") {
    const places = board.stage?.scene.models.filter(onTable).map((m) => m.at ?? []) ?? [];
    const now = places.findIndex((at) => String(at) === String(orders.point));
    if (places.length > 0) pointAt(orders, places[(shiftKey ? Math.max(now, 0) - 1 + places.length : now + 1) % places.length]);
  } else if (key === "[" || key === "]") {
    match.playback.seekTurn(key === "[" ? -1 : 1);
  } else if (option) {
    if (!repeat) orders.pick(option);
    if (orders.gait) pointAt(orders, orders.point ?? orders.home);
  } else {
    return false;
  }
  return true;
}

/** @param {Orders} orders @param {import("./types.js").Point} point */
export function pointAt(orders, point) {
  Object.assign(orders, { point, byKeys: true });
  orders.board.camera.reveal(point);
  orders.board.canvas.focus();
}
