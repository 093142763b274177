// The dialog that plays on from a moment of a replay.

import { byId, complain, emblem, find, make, say } from "../dom.js";
import { PERSON, playerLists, verbFor } from "./players.js";

/** @param {import("../match.js").Match} match @param {(report: import("../types.js").Report) => void} lay */
export function askToBranch(match, lay) {
  const dialog = find("branch", HTMLDialogElement);
  const { sides, seat, person } = match.report;
  const mine = Math.max(sides.findIndex((side) => side.name === (seat === "all" ? person : seat)), 0);
  const changed = () => say("really-branch", verbFor(lists));
  const lists = playerLists(match.timeline.start.agents ?? [], sides.map((side, i) => (i === mine ? PERSON : side.player || undefined)), changed);
  byId("branch-seats").replaceChildren(...sides.map((side, i) => make("label", "seat", emblem(i), make("bdi", "force", side.force), lists[i])));
  byId("branch-form").onsubmit = () => void match.branch(lists.map((list) => list.value)).then(lay, complain);
  byId("branch-close").onclick = () => dialog.close();
  match.playback.seekBeat(match.playback.beat);
  changed();
  dialog.showModal();
}
