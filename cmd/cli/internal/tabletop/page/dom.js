// Small helpers for building the page. Strings only ever become text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/** Leaves the element alone if it already says so, which spares layout and screen readers. @param {string} id @param {string} text */
export function say(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** A seat's shape, in its colour. @param {number} seat */
export const emblem = (seat) => make("i", `emblem seat-${seat}`);

/** Turns a name such as "knocked_down" into words. @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} value */
export const signed = (value) => (value <= -0.005 ? "−" : value >= 0.005 ? "+" : "") + Math.abs(value).toFixed(2);

/** Leaves a list alone if it already has these items. @param {string} id @param {HTMLElement[]} children */
export function fillWith(id, children) {
  const element = byId(id);
  const same = children.length === element.children.length && children.every((child, i) => child.isEqualNode(element.children[i]));
  if (!same) element.replaceChildren(...children);
}

/** Where the last two clicks were, the latest first. */
let clicks = [[Infinity, Infinity]];
addEventListener("click", (event) => (clicks = [[event.clientX, event.clientY], clicks[0]]), { capture: true });

/**
 * The second click of a double click is dropped, or it would answer whatever is asked next. A browser may count quick
 * taps on neighbouring buttons as double, and those are kept.
 * @param {HTMLElement} button @param {(event: MouseEvent) => unknown} press
 */
export function onSingleClick(button, press) {
  const apart = () => Math.hypot(clicks[0][0] - clicks[1][0], clicks[0][1] - clicks[1][1]) > 24;
  button.addEventListener("click", (event) => (event.detail < 2 || apart()) && press(event));
}

/** Asks before something that cannot be undone. @param {string} title @param {string} text @param {string} verb @returns {Promise<boolean>} */
export function sure(title, text, verb) {
  const dialog = find("sure", HTMLDialogElement);
  say("sure-title", title);
  say("sure-text", text);
  say("sure-yes", verb);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }));
}

/** Whether an error is only work that the page gave up. @param {unknown} error */
export const aborted = (error) => error instanceof DOMException && error.name === "AbortError";

/** Shows what went wrong. @param {unknown} error */
export function complain(error) {
  if (aborted(error)) return;
  say("trouble-text", error instanceof Error ? error.message : String(error));
  byId("next-game").hidden = true;
  const dialog = find("trouble", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
