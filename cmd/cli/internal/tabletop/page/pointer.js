// The mouse, a pen or fingers on the table.

import { clamp } from "./art/paint.js";
import { find } from "./dom.js";

/** @import {Orders} from "./orders.js" */

/** Pixels that a pointer may slip and still click. */
const [SLIP, FINGER_SLIP] = [5, 12];

/** @param {() => Orders | undefined} current */
export function listenToPointer(current) {
  const canvas = find("models", HTMLCanvasElement);
  /** Where each pointer that is down was last heeded. @type {Map<number, number[]>} */
  const presses = new Map();
  let dragging = false;
  /** @template {keyof HTMLElementEventMap} K @param {K} type @param {(event: HTMLElementEventMap[K], orders: Orders) => void} handle */
  const on = (type, handle) =>
    canvas.addEventListener(type, (event) => {
      const orders = current();
      if (orders) handle(event, orders);
      orders?.match.changed();
    }, { passive: false });
  /** @param {MouseEvent} event */
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** @param {MouseEvent} event @param {Orders} orders */
  const point = (event, orders) => {
    orders.byKeys = false;
    return (orders.point = orders.board.camera.toTable(pixelOf(event)));
  };
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    presses.set(event.pointerId, pixelOf(event));
    dragging = presses.size > 1;
    canvas.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event, orders) => {
    const { camera } = orders.board;
    const [from, to] = [presses.get(event.pointerId), pixelOf(event)];
    const other = [...presses].find(([id]) => id !== event.pointerId)?.[1];
    /** @param {number[]} p @param {number[]} q */
    const gap = (p, q) => Math.max(Math.hypot(p[0] - q[0], p[1] - q[1]), 1);
    if (from && (dragging || gap(from, to) > (event.pointerType === "mouse" ? SLIP : FINGER_SLIP))) {
      dragging = true;
      presses.set(event.pointerId, to);
      if (other) camera.magnify(gap(to, other) / gap(from, other), camera.toTable(other));
      else camera.pan(to[0] - from[0], to[1] - from[1]);
    }
    if (event.pointerType !== "touch") point(event, orders);
  });
  on("pointerup", (event, orders) => {
    if (!presses.delete(event.pointerId) || dragging) return;
    point(event, orders);
    orders.select();
  });
  on("pointercancel", (event) => presses.delete(event.pointerId));
  // A finger cannot hover, so what it tapped stays pointed at.
  on("pointerleave", (event, orders) => orders.byKeys || event.pointerType === "touch" || (orders.point = undefined));
  on("wheel", (event, orders) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    orders.board.camera.magnify(Math.exp(-clamp(pixels, -200, 200) / 450), point(event, orders));
  });
}
