// The list of the person's games, to resume or delete.

import { request } from "../api.js";
import { byId, complain, find, make, say, sure } from "../dom.js";

/** @import {Listing, Report} from "../types.js" */

/** Unfinished games come first. @returns {Promise<Listing[]>} */
async function savedGames() {
  /** @type {{games: Listing[]}} */
  const { games } = await request({ op: "saved" });
  return games.sort((a, b) => Number(a.result !== "") - Number(b.result !== ""));
}

/** Offers the unfinished games in the set-up, if there are any. A folder that cannot be read shows when they are listed. */
export async function countSaved() {
  const count = (await savedGames().catch(() => [])).filter((game) => !game.result).length;
  byId("setup-saved").hidden = count === 0;
  say("setup-saved", `Resume a game (${count})`);
}

/** @param {(report: Report) => void} lay */
export async function showSaved(lay) {
  const games = await savedGames().catch(complain);
  if (!games) return;
  say("saved-about", games.length > 0 ? "Each is saved after every move." : "There are none yet. A game that you play is saved here after every move.");
  byId("saved-games").replaceChildren(...games.map((game) => rowFor(game, lay)));
  const dialog = find("saved", HTMLDialogElement);
  if (!dialog.open) dialog.showModal();
}

/** @param {Listing} listing @param {(report: Report) => void} lay */
function rowFor({ game, title, saved, sides, person, turn, result, fault }, lay) {
  const [open, remove] = [result ? "Open" : "Resume", "Delete"].map((verb) => Object.assign(make("button", "", verb), { type: "button" }));
  open.hidden = fault !== undefined;
  open.addEventListener("click", () => request({ op: "view", game }).then(lay, complain));
  remove.addEventListener("click", async () => {
    if (!(await sure("Delete this game?", "It cannot be brought back.", "Delete"))) return;
    await request({ op: "delete", game }).catch(complain);
    await Promise.all([showSaved(lay), countSaved()]);
  });
  const rivals = sides?.filter((_, seat) => seat !== person).map((side) => `${side.force} (${side.player})`);
  const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const about = fault
    ? [make("b", "", "A game that cannot be read"), make("bdi", "warning", fault)]
    : [make("b", "", title), make("bdi", "", `${sides?.[person].force} against ${rivals?.join(", ")}`)];
  const state = fault ? when : `${result || (turn ? `Turn ${turn}` : "Set-up")} · ${when}`;
  return make("li", "seat", make("span", "", ...about, make("small", "", state)), open, remove);
}
