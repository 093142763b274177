// The dialog in which a game is chosen.

import { paintScenery } from "./art/scenery.js";
import { byId, capital, emblem, find, make, say } from "./dom.js";
import { distance, holds, middleOf } from "./scene.js";

/** @import {Offer, Piece, Point} from "./types.js" */

/** The person, as the server names them. */
const PERSON = "";

/** How much of a table its card shows, in inches. */
const [WIDE, DEEP] = [20, 11.25];

/** Rates a part of a table by the whole pieces in it, the solid and the central above all. @param {Piece[]} pieces @param {Point} min */
function interestOf(pieces, min) {
  const frame = { min, max: [min[0] + WIDE, min[1] + DEEP - 1] }; // roofs stand up into the last inch
  const centre = middleOf([frame.min, frame.max]);
  return pieces.filter((p) => holds(frame, p.min) && holds(frame, p.max)).reduce((sum, p) => {
    const size = distance(p.min, p.max) * (p.effects.includes("blocks_move") ? 3 : 1);
    return sum + size * (WIDE - distance(centre, middleOf([p.min, p.max])));
  }, 0);
}

/** Paints the best part of a sample table. @param {Offer} offer */
function posterOf({ ground, table, terrain }) {
  const pieces = terrain ?? [];
  let [corner, best] = [[0, 0], 0];
  for (let x = 0; x <= Math.max(table.width - WIDE, 0); x++) {
    for (let y = 0; y <= Math.max(table.depth - DEEP, 0); y++) {
      const interest = interestOf(pieces, [x, y]);
      if (interest > best) [corner, best] = [[x, y], interest];
    }
  }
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
