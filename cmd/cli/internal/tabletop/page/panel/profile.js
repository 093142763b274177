// A model's line of characteristics.

import { make } from "../dom.js";

/** @import {Profile} from "../types.js" */

/** @type {[keyof Profile, string][]} */
const PROFILE = [["m", "M"], ["ws", "WS"], ["bs", "BS"], ["s", "S"], ["t", "T"], ["w", "W"], ["i", "I"], ["a", "A"], ["ld", "Ld"]];

/** @param {Profile} profile @param {number} [save] @param {number[]} [armour] */
export function profileOf(profile, save, armour) {
  const cells = PROFILE.filter(([key]) => profile[key] !== 0).map(([key, label]) => [label, String(profile[key])]);
  if (save) cells.push(["Sv", `${save}+`]);
  if (armour) cells.push(["Armour", armour.join("/")]);
  return make("div", "profile", ...cells.map(([label, value]) => make("span", "", make("small", "", label), value)));
}
