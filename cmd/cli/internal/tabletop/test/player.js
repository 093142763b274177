// A person of little skill, who plays whole games on the page and checks that each action is the one that they meant.

import assert from "node:assert/strict";

const DESTINED = ["place", "move", "run", "hide"];
const ON_TABLE = ["standing", "knocked_down", "stunned"];

/** So many models act in a phase before the rest hold, which keeps the games short. */
const ACTORS = 3;

const middle = ({ min, max }) => [0, 1].map((axis) => (min[axis] + max[axis]) / 2);

/** Where on the table an option's target can be pointed at, if anywhere. */
function spotOf({ view }, { on, target }) {
  if (target === undefined) return undefined;
  if (on === "piece") return middle(view.terrain[target]);
  if (on === "quarter") return [(0.25 + (target % 2) / 2) * view.table.width, (0.25 + (target >> 1) / 2) * view.table.depth];
  return ON_TABLE.includes(view.models[target].status) ? view.models[target].at : undefined;
}

/** Picks a target whenever it can, but for a charge in the first turn, and otherwise makes for somewhere near the middle. */
function choose({ view, ask, decision }, fondness) {
  const { question } = view.decision;
  const options = view.decision.options.filter((_, i) => !ask.offers[i].fails);
  const wary = question === "charge" && view.turn === 1;
  const pick = (list) => list[decision % list.length];
  const option = pick(options.filter((o) => o.target !== undefined && !wary)) ?? pick(options.filter((o) => DESTINED.includes(o.kind))) ??
    options.find((o) => o.kind === fondness) ?? options[0];
  const to = [view.table.width / 2 + 3 * Math.cos(decision), view.table.depth / 2 + 3 * Math.sin(decision)];
  return { option, index: view.decision.options.indexOf(option), to: DESTINED.includes(option.kind) ? to : undefined };
}

export const byMouse = {
  pass: (table) => table.press("#settle-repeat"),
  async take(table, report, { option, index, to }) {
    const spot = spotOf(report, option);
    if (!spot) await table.press(`#options button:nth-child(${index + 1})`);
    if (spot ?? to) await table.clickAt(spot ?? to);
    if (option.kind !== "hold") await table.press("#confirm");
    return to;
  },
};

export const byKeys = {
  pass: (table) => table.page.keyboard.press("r"),
  async take({ page }, { view }, { option, index, to }) {
    if (index < 9) {
      await page.keyboard.press(String(index + 1));
    } else {
      await page.locator("#options button").nth(8).focus();
      for (let i = 8; i < index; i++) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    }
    if (!to) return option.kind === "hold" ? undefined : page.keyboard.press("Enter");
    for (const key of ["ArrowUp", "Shift+ArrowLeft", "Enter"]) await page.keyboard.press(key);
    const actor = view.models[view.decision.actor];
    const alone = !view.min_turns && ON_TABLE.includes(actor.status); // a squad's pointer starts in its middle
    return alone ? [Math.max(actor.at[0] - 0.25, 0), Math.min(actor.at[1] + 1, view.table.depth)] : undefined;
  },
};

/**
 * Plays to the end, and returns the questions that were asked and what was picked besides models, such as "a piece".
 * Fondness is a kind of action to take rather than hold.
 */
export async function playOut(table, hands, fondness) {
  const asked = new Set();
  let [phase, acted] = ["", 0];
  for (let report = await table.next(); report; ) {
    const { view, decision } = report;
    const { question } = view.decision;
    const now = `${view.turn} ${view.active} ${question}`;
    [phase, acted] = [now, now === phase ? acted + 1 : 0];
    asked.add(question);
    const passes = acted >= ACTORS && question === "move";
    const meant = passes ? { option: { kind: "hold" } } : choose(report, fondness);
    if (meant.option.on) asked.add(`a ${meant.option.on}`);
    const to = await (passes ? hands.pass(table) : hands.take(table, report, meant));
    report = await table.next(decision);
    if (passes) continue;

    const played = await table.played(decision);
    assert.deepEqual([played.kind, played.target], [meant.option.kind, meant.option.target], `${question}, decision ${decision}`);
    if (to) assert.ok(Math.hypot(played.to[0] - to[0], played.to[1] - to[1]) < 0.15, `meant ${to}, and sent ${played.to}`);
  }
  return asked;
}
