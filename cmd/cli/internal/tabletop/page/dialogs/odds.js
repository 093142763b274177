// A match-up's odds, from games that the server plays a few at a time.

import { request } from "../api.js";
import { byId, complain, find, say } from "../dom.js";

/** So many games give an interval of five points either way. */
const GAMES = 400;
const Z = 1.96;

const progress = find("odds-progress", HTMLProgressElement);

/** Wilson's 95% interval. Ties only narrow the true one. @param {number} share @param {number} games */
function intervalOf(share, games) {
  const centre = share + (Z * Z) / (2 * games);
  const margin = Z * Math.sqrt((share * (1 - share)) / games + (Z * Z) / (4 * games * games));
  return [centre - margin, centre + margin].map((bound) => bound / (1 + (Z * Z) / games));
}

export class Odds {
  /** @type {AbortController | undefined} */
  #running;

  /** @param {() => object} matchUp gives the table and forces */
  constructor(matchUp) {
    byId("odds").addEventListener("click", () => (this.#running ? this.stop() : this.#run(matchUp()).catch(complain)));
  }

  /** Keeps the figures so far. */
  stop() {
    this.#running?.abort();
    this.#running = undefined;
    progress.hidden = true;
    say("odds", "Work out the odds");
  }

  /** Forgets figures that are no longer about the match-up shown. */
  clear() {
    this.stop();
    say("odds-about", "");
    for (const place of byId("seats").querySelectorAll(".odds")) place.textContent = "";
  }

  /** @param {object} matchUp */
  async #run(matchUp) {
    this.clear();
    const running = (this.#running = new AbortController());
    Object.assign(progress, { hidden: false, max: GAMES, value: 0 });
    say("odds", "Stop");
    const places = [...byId("seats").querySelectorAll(".odds")];
    const sums = places.map(() => 0);
    try {
      for (let played = 0; played < GAMES; ) {
        /** @type {{agent: string, games: number, shares: number[]}} */
        const { agent, games, shares } = await request({ op: "odds", ...matchUp, number: played, end: GAMES }, running.signal);
        progress.value = played += games;
        say("odds-about", `${played} games, with ${agent} in every seat. Ranges are 95% intervals, and a draw is shared.`);
        places.forEach((place, seat) => {
          const share = (sums[seat] += shares[seat]) / played;
          const [won, low, high] = [share, ...intervalOf(share, played)].map((part) => Math.round(100 * part));
          place.textContent = `Wins ${won}% (${low} to ${high})`;
        });
      }
    } finally {
      if (this.#running === running) this.stop();
    }
  }
}
