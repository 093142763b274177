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
export const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);

/** Adds a model's number where the log does: if another has the same name. @param {import("./types.js").Model[]} models @param {number} id */
export function nameOf(models, id) {
  const { name } = models[id];
  return models.some((m) => m.id !== id && m.name === name) ? `${name} #${id}` : name;
}

/** Shows what went wrong, unless it is only work that the page gave up. @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  say("trouble-text", error instanceof Error ? error.message : String(error));
  byId("next-game").hidden = true;
  const dialog = find("trouble", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
