// The choice of who plays each seat.

import { make } from "../dom.js";

/** The person, as the server names them. */
export const PERSON = "";

/**
 * One list for each seat. A person who takes a seat gives up any other.
 * @param {string[][]} agents those on offer, by seat @param {(string | undefined)[]} wanted @param {() => void} changed
 */
export function playerLists(agents, wanted, changed) {
  const lists = agents.map((names, seat) => {
    const list = make("select", "player", new Option("You", PERSON), ...names.map((name) => new Option(name, name)));
    const name = wanted[seat];
    list.value = name !== undefined && [PERSON, ...names].includes(name) ? name : names[0];
    list.addEventListener("change", () => {
      for (const other of lists) if (other !== list && other.value === PERSON && list.value === PERSON) other.selectedIndex = 1;
      changed();
    });
    return list;
  });
  return lists;
}

/** @param {HTMLSelectElement[]} lists */
export const verbFor = (lists) => (lists.some((list) => list.value === PERSON) ? "Play" : "Watch");
