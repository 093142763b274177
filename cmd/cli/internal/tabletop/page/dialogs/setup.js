// The dialog in which a game is chosen. It keeps its choices from one visit to the next.

import { request } from "../api.js";
import { aborted, byId, capital, complain, emblem, find, make, say } from "../dom.js";
import { recall, remember } from "../memory.js";
import { ForcePicker } from "./forces.js";
import { Odds } from "./odds.js";
import { PERSON, playerLists, verbFor } from "./players.js";
import { posterOf } from "./poster.js";
import { countSaved } from "./saved.js";

/** @import {ForceChoice, Hello, Mustered, Offer, Report} from "../types.js" */

/** @param {Offer} offer */
const keyOf = ({ name, seats }) => `${name} for ${seats.length}`;

export class Setup {
  #dialog = find("setup", HTMLDialogElement);
  #count = find("seat-count", HTMLSelectElement);
  #start = find("start", HTMLButtonElement);
  #table = 0;
  /** @type {HTMLSelectElement[]} */ #players = [];
  /** @type {ForcePicker[]} */ #forces = [];
  #mustering = new AbortController();
  #odds = new Odds(() => this.#matchUp);

  /** @param {Hello} hello @param {(report: Report) => unknown} lay */
  constructor(hello, lay) {
    this.hello = hello;
    this.#count.addEventListener("change", () => this.#choose(Number(this.#count.value)));
    this.#dialog.addEventListener("close", () => this.#odds.stop());
    byId("setup-close").addEventListener("click", () => this.#dialog.close());
    for (const type of ["dragover", "drop"]) addEventListener(type, (event) => event.preventDefault()); // or a near miss would leave the page
    byId("setup-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      this.#start.disabled = true;
      await request({ op: "start", ...this.#matchUp, players: this.#players.map((list) => list.value) }).then(lay, complain);
      this.#start.disabled = false;
    });
  }

  get #matchUp() {
    return { table: this.#table, forces: this.#forces.map((picker) => picker.choice) };
  }

  open() {
    if (byId("tables").childElementCount === 0) this.#fill();
    this.#dialog.showModal();
    countSaved();
  }

  /** The last table that was chosen comes back, unless the command line now suggests another. */
  #fill() {
    const { tables } = this.hello;
    const chosen = Math.max(tables.map(keyOf).indexOf(recall("localStorage", `table after ${keyOf(tables[0])}`)), 0);
    tables.forEach((offer, index) => {
      const { name, title } = offer;
      if (tables.findIndex((table) => table.name === name) < index) return;
      const checked = name === tables[chosen].name;
      const radio = Object.assign(make("input"), { type: "radio", name: "table", value: name, checked, autofocus: checked });
      radio.addEventListener("change", () => this.#choose(index));
      byId("tables").append(make("label", "", radio, posterOf(offer), make("bdi", "", title)));
    });
    this.#choose(chosen);
  }

  /** @param {number} index */
  #choose(index) {
    const { tables, max_roster: maxSize } = this.hello;
    const { name, about, seats, presets } = tables[(this.#table = index)];
    say("about", capital(about.replace(/^[^:]{1,24}: /, "")));
    this.#count.replaceChildren(...tables.flatMap((t, i) => (t.name === name ? [new Option(String(t.seats.length), String(i), false, i === index)] : [])));
    byId("roster-tip").hidden = !presets;
    byId("seat-count-row").hidden = this.#count.length < 2;
    /** @type {{players?: string[], forces?: ForceChoice[]}} */
    const { players = [PERSON], forces = [] } = recall("localStorage", keyOf(tables[index])) ?? {};
    this.#players = playerLists(seats.map((seat) => seat.agents), players, () => this.#keep());
    this.#forces = seats.map(({ force }, seat) => new ForcePicker({ own: force, presets, maxSize }, forces[seat] ?? {}, (fault) => this.#muster(fault)));
    byId("seats").replaceChildren(...seats.map(({ role }, seat) => {
      const [player, force] = [this.#players[seat], this.#forces[seat]];
      const title = capital(role || `side ${seat + 1}`);
      player.ariaLabel = `Player of ${title}`;
      const card = make("div", "seat", make("div", "row", emblem(seat), make("b", "", title), make("b", "odds")), make("div", "row", force.list, player), force.understood);
      card.addEventListener("drop", (event) => force.take(event.dataTransfer?.files[0]));
      return card;
    }));
    this.#muster();
  }

  #keep() {
    const { tables } = this.hello;
    const key = keyOf(tables[this.#table]);
    remember("localStorage", `table after ${keyOf(tables[0])}`, key);
    remember("localStorage", key, { players: this.#players.map((list) => list.value), forces: this.#matchUp.forces });
    say("start", verbFor(this.#players));
  }

  /** Shows what the server makes of the forces. @param {string} [fault] why a file was not taken, which leaves them as they were */
  async #muster(fault) {
    byId("muster-fault").hidden = !fault;
    say("muster-fault", fault ?? "");
    if (fault) return byId("muster-fault").scrollIntoView({ block: "center" });
    this.#keep();
    this.#odds.clear();
    this.#mustering.abort();
    this.#mustering = new AbortController();
    /** @type {{forces: Mustered[], notes: string[]} | undefined} */
    let muster;
    try {
      muster = await request({ op: "muster", ...this.#matchUp }, this.#mustering.signal);
    } catch (error) {
      if (aborted(error)) return;
      this.#muster(error instanceof Error ? error.message : String(error));
    }
    this.#start.disabled = find("odds", HTMLButtonElement).disabled = !muster;
    this.#forces.forEach((picker, seat) => picker.show(muster?.forces[seat]));
    const notes = muster?.notes ?? [];
    Object.assign(byId("muster-notes"), { hidden: notes.length === 0, open: notes.length <= 3 });
    say("muster-count", `What will have no effect, or was changed to fit (${notes.length})`);
    byId("muster-list").replaceChildren(...notes.map((note) => make("li", "", note)));
  }
}
