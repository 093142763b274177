// One seat's force in the set-up: the table's own, a preset or a roster, and what the server made of it.

import { capital, find, make, spaced } from "../dom.js";
import { profileOf } from "../panel/profile.js";

/** @import {ForceChoice, Mustered} from "../types.js" */

const picker = find("roster", HTMLInputElement);
const [OWN, ROSTER, BROWSE] = ["", "roster:", "browse:"];

/** @param {File} file @returns {Promise<string>} */
const base64Of = (file) =>
  new Promise((done, fail) => {
    const reader = new FileReader();
    reader.addEventListener("load", () => done(String(reader.result).replace(/^data:(.*,)?/s, "")));
    reader.addEventListener("error", () => fail(new Error(`${file.name} could not be read.`)));
    reader.readAsDataURL(file);
  });

export class ForcePicker {
  list = make("select", "forces");
  #summary = make("summary");
  #groups = make("ul");
  understood = make("details", "understood", this.#summary, this.#groups);

  /**
   * @param {{own: string, presets: string[] | null, maxSize: number}} offer @param {ForceChoice} choice
   * @param {(fault?: string) => void} changed
   */
  constructor(offer, choice, changed) {
    this.offer = offer;
    this.changed = changed;
    this.choice = offer.presets && (choice.file || offer.presets.includes(choice.preset ?? "")) ? choice : {};
    this.list.ariaLabel = "Force";
    this.list.disabled = !offer.presets;
    this.list.addEventListener("change", () => {
      const { value } = this.list;
      if (value === BROWSE) this.#browse();
      else this.#choose(value === OWN ? {} : { preset: value });
    });
    this.#fill();
  }

  #fill() {
    const { offer: { own, presets }, choice: { file, preset } } = this;
    const stock = Object.assign(make("optgroup", "", ...(presets ?? []).map((name) => new Option(capital(spaced(name)), name))), { label: "Presets" });
    this.list.replaceChildren(new Option(own, OWN), ...(file ? [new Option(file, ROSTER)] : []), new Option("Your roster… (or drop it here)", BROWSE), stock);
    this.list.value = file ? ROSTER : (preset ?? OWN);
  }

  #browse() {
    this.#fill(); // the person may think better of it
    picker.value = "";
    picker.onchange = () => this.take(picker.files?.[0]);
    picker.click();
  }

  /** @param {ForceChoice} choice */
  #choose(choice) {
    this.choice = choice;
    this.#fill();
    this.changed();
  }

  /** @param {File | undefined} file */
  async take(file) {
    const { presets, maxSize } = this.offer;
    if (!file) return;
    if (!presets) return this.changed("This scenario takes no forces but its own.");
    if (file.size > maxSize) return this.changed(`${file.name} is larger than a roster's limit of ${maxSize / 2 ** 20} MiB.`);
    await base64Of(file).then((data) => this.#choose({ file: file.name, data }), (error) => this.changed(error.message));
  }

  /** @param {Mustered | undefined} force */
  show(force) {
    this.understood.hidden = !force?.groups.length;
    if (!force) return;
    const { name, cost, rating, groups } = force;
    const count = groups.reduce((sum, group) => sum + group.count, 0);
    const figures = [`${count} model${count === 1 ? "" : "s"}`, cost && `cost ${cost}`, rating && `rating ${rating}`].filter(Boolean);
    this.#summary.replaceChildren(make("bdi", "", name), `: ${figures.join(", ")}`);
    this.#groups.replaceChildren(...groups.map(({ count, name, profile, abilities }) =>
      make("li", "row", make("span", "", make("bdi", "", count > 1 ? `${count} × ${name}` : name), make("small", "", abilities.join(", "))), profileOf(profile))));
  }
}
