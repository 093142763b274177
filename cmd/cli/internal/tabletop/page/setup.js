// The dialog in which a game is chosen.

import { paintScenery } from "./art/scenery.js";
import { byId, capital, emblem, find, make, say } from "./dom.js";

/** @import {Offer} from "./types.js" */

/** The person, as the server names them. */
const PERSON = "";

/** A small scene for each set of rules, as pieces of [kind, x, y, width, depth]. @type {Record<string, [import("./art/scenery.js").Setting, ...[string, ...number[]][]]>} */
const POSTERS = {
  assassin: ["camp", ["tent", 6.5, 3, 3, 3], ["tent", 11.5, 2, 1.6, 1.6], ["tent", 3.6, 1, 1.6, 1.6], ["woods", 0, 0, 2.4, 9], ["woods", 14, 0, 2, 9], ["woods", 0, 7.4, 16, 1.6]],
  assassination: ["city", ["building", 1, 3, 5, 5], ["building", 10.5, 4, 4.5, 4.4], ["barricade", 6.6, 2, 3, 0.6], ["wall", 11, 1.2, 4, 0.5]],
  ratrace: ["city", ["ruin", 1.2, 1.5, 6, 5], ["rubble", 9.5, 1.2, 3, 2.5], ["building", 11, 5, 4.5, 4]],
  snatch: ["field", ["building", 9.5, 3, 5, 4.4], ["woods", 0.5, 2.5, 5, 5], ["barricade", 6.5, 1.2, 4, 0.6]],
};

/** @type {Record<string, string>} */
const TITLES = { assassin: "Assassin", "assassin-patrol": "Assassin: patrol", assassination: "Assassination", ratrace: "Rat Race", snatch: "Hostage Snatch" };

/** @param {string} name */
export const titleOf = (name) => (Object.hasOwn(TITLES, name) ? TITLES[name] : name);

/** @param {string} rules */
function posterOf(rules) {
  const canvas = make("canvas");
  const [setting, ...pieces] = POSTERS[rules] ?? ["field"];
  const terrain = pieces.map(([kind, x, y, w, d]) => ({ kind, min: [x, y], max: [x + w, y + d], effects: kind === "tent" ? ["blocks_move"] : [] }));
  paintScenery(canvas, { table: { width: 16, depth: 9 }, terrain }, setting, 12 * devicePixelRatio);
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
    this.tables.forEach(({ name, rules }, index) => {
      if (this.tables.findIndex((table) => table.name === name) < index) return;
      const radio = Object.assign(make("input"), { type: "radio", name: "table", value: name, checked: index === 0, autofocus: index === 0 });
      radio.addEventListener("change", () => this.#choose(index));
      byId("tables").append(make("label", "", radio, posterOf(rules), make("bdi", "", titleOf(name))));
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
