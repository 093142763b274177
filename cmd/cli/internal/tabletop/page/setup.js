// The dialog in which a game is chosen.

import { clamp } from "./art/paint.js";
import { paintScenery } from "./art/scenery.js";
import { byId, capital, emblem, find, make, say } from "./dom.js";
import { holds, middleOf } from "./scene.js";

/** @import {Offer, Point} from "./types.js" */

/** The person, as the server names them. */
const PERSON = "";

/** How much of a table its card shows, in inches. */
const [WIDE, DEEP] = [20, 11.25];

/** Paints the busiest part of a sample table. @param {Offer} offer */
function posterOf({ ground, table, terrain }) {
  const pieces = terrain ?? [];
  const middles = pieces.map(({ min, max }) => middleOf([min, max]));
  const corners = middles.map(([x, y]) => [clamp(x - WIDE / 2, 0, Math.max(table.width - WIDE, 0)), clamp(y - DEEP / 2, 0, Math.max(table.depth - DEEP, 0))]);
  /** @param {Point} min */
  const shown = (min) => middles.filter((middle) => holds({ min, max: [min[0] + WIDE, min[1] + DEEP] }, middle)).length;
  const corner = corners.reduce((best, next) => (shown(next) > shown(best) ? next : best), corners[0] ?? [0, 0]);
  /** @param {Point} point */
  const shifted = (point) => point.map((inches, axis) => inches - corner[axis]);
  const canvas = make("canvas");
  const part = { table: { width: WIDE, depth: DEEP }, terrain: pieces.map((p) => ({ ...p, min: shifted(p.min), max: shifted(p.max) })) };
  paintScenery(canvas, part, ground, 10 * devicePixelRatio);
  return canvas;
}

export class Setup {
  #dialog = find("setup", HTMLDialogElement);
  #count = find("seat-count", HTMLSelectElement);
  #table = 0;

  /** @param {Offer[]} tables @param {(table: number, players: string[]) => void} start */
  constructor(tables, start) {
    this.tables = tables;
    this.#count.addEventListener("change", () => this.#choose(Number(this.#count.value)));
    byId("setup-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.close();
      start(this.#table, this.#players.map((select) => select.value));
    });
  }

  get #players() {
    return [...byId("seats").querySelectorAll("select")];
  }

  open() {
    if (byId("tables").childElementCount === 0) this.#fill();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  #fill() {
    this.tables.forEach((offer, index) => {
      const { name, title } = offer;
      if (this.tables.findIndex((table) => table.name === name) < index) return;
      const radio = Object.assign(make("input"), { type: "radio", name: "table", value: name, checked: index === 0, autofocus: index === 0 });
      radio.addEventListener("change", () => this.#choose(index));
      byId("tables").append(make("label", "", radio, posterOf(offer), make("bdi", "", title)));
    });
    this.#choose(0);
  }

  /** @param {number} index */
  #choose(index) {
    this.#table = index;
    const { name, about, seats } = this.tables[index];
    say("about", capital(about.replace(/^[^:]{1,24}: /, "")));
    this.#count.replaceChildren(...this.tables.flatMap((t, i) => (t.name === name ? [new Option(String(t.seats.length), String(i), false, i === index)] : [])));
    byId("seat-count-row").hidden = this.#count.length < 2;
    byId("seats").replaceChildren(...seats.map(({ name, force, agents }, seat) => {
      const select = make("select", "", new Option("You", PERSON), ...agents.map((agent) => new Option(agent, agent)));
      select.name = name;
      select.value = seat === 0 ? PERSON : agents[0];
      select.addEventListener("change", () => this.#seated(select));
      return make("label", "", emblem(seat), make("span", "", make("bdi", "force", force), make("bdi", "who", name)), select);
    }));
    this.#seated(this.#players[0]);
  }

  /** A person who takes a seat gives up any other. @param {HTMLSelectElement} changed */
  #seated(changed) {
    for (const other of this.#players) if (other !== changed && other.value === PERSON && changed.value === PERSON) other.selectedIndex = 1;
    say("start", this.#players.some((select) => select.value === PERSON) ? "Play" : "Watch");
  }
}
