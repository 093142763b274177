// What a stranger needs of the table, each as one visit that a mouse or a finger can make.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";

import { root } from "./harness.js";

const current = (table) => table.page.evaluate(() => globalThis.report);
const actorOf = ({ view }) => view.models[view.decision.actor];
const towardsMiddle = (report, inches) => {
  const [{ at }, middle] = [actorOf(report), report.view.table.width / 2];
  const far = Math.hypot(middle - at[0], middle - at[1]);
  return at.map((along) => along + ((middle - along) * inches) / far);
};

/** Presses some controls, and returns the next decision. */
async function order(table, report, ...selectors) {
  for (const selector of selectors) await table.press(selector);
  return table.next(report.decision);
}

/** Has the rest decided until a question comes. */
async function reach(table, question) {
  let report = await table.next();
  while (report.view.decision.question !== question) {
    const first = report.view.decision.options[0].kind === "hold" ? ["#options button"] : ["#options button", "#confirm"];
    report = await order(table, report, ...(report.ask.ways.includes("deputy") ? ["#settle-deputy"] : first));
  }
  return report;
}

async function assertInSight(page, selector) {
  const hidden = await page.locator(selector).evaluateAll((elements) => elements.filter((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.checkVisibility() && !element.contains(document.elementFromPoint(x + width / 2, y + height - 3));
  }).map((element) => element.textContent));
  assert.deepEqual(hidden, []);
}

async function assertPinchZooms(table, page) {
  const [[x, y], before] = [await table.pixel([24, 24]), await page.locator("#scenery").boundingBox()];
  const screen = await page.context().newCDPSession(page);
  for (const [type, apart] of [["touchStart", 40], ["touchMove", 80], ["touchEnd"]]) {
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints: apart ? [{ x: x - apart, y }, { x: x + apart, y }] : [] });
  }
  await page.waitForFunction((width) => document.getElementById("scenery").clientWidth > 1.8 * width, before.width);
  assert.ok(await page.isDisabled("#confirm"), "a pinch picked a spot");
  for (let i = 0; i < 2; i++) await table.press("#zoom-out");
}

async function understanding(table, page) {
  await table.choose("snatch", ["scripted", "scripted"]);
  await table.press("#start");
  await table.finished();
  await table.press("#to-end");
  await table.shows("#sides .parts", /\d for /);
  const final = await page.textContent("#sides");
  await table.press("#show-review");
  await table.shows("#review-about", "the dice were worth");
  await table.press("#review-moments button");
  await page.waitForFunction((final) => document.getElementById("sides").textContent !== final, final);
  await table.shows("#standing", "Dice decide which turn is the last");

  await table.press("#new");
  await table.choose("ratrace", ["", "scripted"]);
  await table.press("#start");
  await table.shows("#rules[open] #rules-goal", "rat");
  await table.shows("#legend", "Knocked down");
  await table.press("#rules-close");
  const report = await reach(table, "move");
  await table.shows("#standing", "Goal");
  await table.press("#options button:nth-child(2)");
  await table.clickAt(towardsMiddle(report, 3));
  await table.shows("#draft-words", /^Move \d/);

  await table.press("#hints");
  await table.shows("#hint-options .reason", /./);
  assert.ok((await page.locator("#hint-options button").count()) > 1);
  await assertInSight(page, "#desk button, #hint-outlook");
  const words = await page.textContent("#hint-options bdi");
  await table.press("#hint-options button");
  await table.shows("#draft-words", words);
  await page.route("**/request", (route) => route.request().postData().includes('"hint"') || route.continue());
  await order(table, report, "#confirm");
  assert.ok(await page.isHidden("#hint"), "the last question's hint lingers");
  await table.press("#show-rules");
  await table.shows("#rules[open]", "The basics");
}

async function control(table, page) {
  await table.start("assassin", ["", "random"]);
  await table.next();
  await table.clickAt([0.3, 12]);
  let report = await order(table, await current(table), "#confirm-here");
  if (report.view.decision.question === "charge") report = await order(table, report, "#options button");
  assert.equal(report.view.decision.question, "move");

  await table.clickAt(actorOf(report).at);
  await table.shows("#draft.warning", "your own");
  await table.clickAt([-0.4, 12]);
  await table.shows("#draft-words", "Leave the table");
  await table.press("#cancel");
  const spot = await table.pixel(towardsMiddle(report, 1.5));
  if (table.byTouch) for (const [x, y] of [spot, spot]) await page.touchscreen.tap(x, y);
  else await page.mouse.dblclick(...spot);
  await table.shows("#draft-words", /^Move/);
  assert.equal((await current(table)).decision, report.decision, "an order was given without confirming");

  const beyond = towardsMiddle(report, 5.7);
  await table.clickAt(beyond);
  await table.shows("#draft-facts", "cuts the move short");
  await table.drawn();
  assert.equal(await page.evaluate(([x, y]) => document.elementFromPoint(x, y).id, await table.pixel(beyond)), "models", "picking the spot again would confirm");

  let before = report;
  report = await order(table, report, "#confirm");
  while (report.undo === "free") [before, report] = [report, await order(table, report, "#options button")];
  await table.shows("#undo", "Take back");
  report = await order(table, report, "#undo", "#sure-yes");
  assert.deepEqual([report.view.models, report.take_backs], [before.view.models, 1]);
  await table.shows("#log .alert", "taken back");

  await table.press("#new");
  await table.start("ratrace", ["", "scripted"]);
  report = await reach(table, "move");
  await table.clickAt([-1, 24]);
  await table.shows("#draft.warning", "off the table");
  if (table.byTouch) await assertPinchZooms(table, page);
  const first = report;
  if (!table.byTouch) await page.locator("#options button").first().dblclick();
  report = await order(table, report, ...(table.byTouch ? ["#options button"] : []));
  assert.equal(report.decision, first.decision + 1);
  report = await order(table, report, "#undo");
  assert.deepEqual([report.view, report.take_backs], [first.view, 0]);
  report = await order(table, report, "#settle-repeat");
  assert.notEqual(`${report.view.turn} ${report.view.decision.question}`, `${first.view.turn} move`);

  report = await reach(table, "charge");
  const { at, seat } = actorOf(report);
  const gap = (model) => Math.hypot(model.at[0] - at[0], model.at[1] - at[1]);
  const enemies = report.view.models.filter((m) => m.seat && m.seat !== seat && m.status === "standing" && !m.conditions?.includes("hiding"));
  await table.clickAt(enemies.sort((a, b) => gap(b) - gap(a))[0].at);
  await table.shows("#draft.warning", /is [\d.]+" away, and .* can reach only \d+"/);
  assert.ok(await page.isDisabled("#confirm"));
}

async function nothingLost(table, page) {
  await table.start("assassination", ["scripted", ""]);
  let report = await reach(table, "move");
  await page.route("**/request", async (route) => {
    await route.fetch();
    await route.abort();
  }, { times: 1 });
  const next = await order(table, report, "#options button");
  assert.equal(next.decision, report.decision + 1, "an order whose answer was dropped is played once");

  await table.server.stop();
  await table.press("#options button");
  await page.waitForSelector("#offline");
  await table.server.start();
  report = await table.next(next.decision);
  await page.waitForSelector("#offline", { state: "hidden" });
  table.faults = table.faults.filter((fault) => !fault.includes("net::ERR_"));

  await page.reload();
  assert.deepEqual((await table.next()).view, report.view);
  await table.press("#new");
  assert.deepEqual([await page.inputValue("#tables :checked"), await page.locator("#seats .player").last().inputValue()], ["assassination", ""]);
  await table.start("assassin", ["scripted", "scripted"]);
  await table.finished();
  await table.press("#scrubber");
  await table.press("#show-branch");
  await page.locator("#branch .player").last().selectOption("");
  await table.press("#really-branch");
  await table.press("#rules-close");
  const branch = await table.next();
  assert.ok(branch.person === "defender" && branch.view.turn > 0);
  await table.shows("#log", "fresh dice");

  await table.press("#show-saved");
  await table.shows("#saved[open] li", "Assassin");
  const count = await page.locator("#saved li").count();
  await table.press("#saved li button:last-child");
  await table.press("#sure-yes");
  await page.waitForFunction((count) => document.querySelectorAll("#saved li").length === count - 1, count);
  await table.press("#saved li button");
  await table.shows("#title", "Assassination");
  assert.deepEqual((await table.next()).view, report.view);
  assert.ok((await page.isHidden("#viewer")) && (await page.isHidden("#save")));
  await table.press("#stop");
  await table.press("#sure-yes");
  await table.shows("#verdict", "Unfinished");
  assert.ok(await page.isVisible("#viewer"));
}

async function ownForces(table, page) {
  const markup = "<img src=x>";
  const roster = readFileSync(path.join(root, "rules/roster/testdata/typed.yml"), "utf8").replace("Grey Lanterns", markup);
  const give = async (name, text) => {
    if (!table.byTouch) {
      const dataTransfer = await page.evaluateHandle(([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      }, [name, text]);
      return page.dispatchEvent("#seats .seat", "drop", { dataTransfer });
    }
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator(".forces").first().selectOption("browse:")]);
    return chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  };
  await table.choose("ratrace", ["", "scripted"]);
  await give("big.ros", " ".repeat(4 * 2 ** 20 + 1));
  await table.shows("#muster-fault", "limit of 4 MiB");
  await give("shopping.txt", "eggs: 6");
  await table.shows("#muster-fault", "shopping.txt: not a Labernator");
  assert.ok(await page.isDisabled("#start"));
  await give("mine.yml", roster);
  await page.locator(".forces").last().selectOption("undead");
  await table.shows(".understood", `${markup}: 9 models`);
  await table.shows(".understood", "Undead");
  await table.shows("#muster-notes", "mine.yml:");

  await table.press("#odds");
  await table.shows(".odds", /^Wins \d+% \(\d+ to \d+\)$/);
  await table.press("#odds");
  await page.waitForSelector("#odds-progress", { state: "hidden" });

  await page.reload();
  await table.shows(".understood", markup);
  await table.press("#start");
  await table.shows("#sides", markup);
  assert.equal(await page.locator("img[src=x]").count(), 0);

  await table.press("#rules-close");
  await table.press("#new");
  await table.choose("assassination", ["", "scripted"]);
  await page.locator(".forces").last().selectOption("skaven_pack");
  await table.shows(".understood", "Skaven: 16 models");
  await table.press("#start");
  await table.press("#rules-close");
  let report = await order(table, await table.next(), "#options button", "#confirm");
  report = await order(table, report, "#options button");
  assert.equal(report.view.decision.options.length, 16);
  await table.press("#options button:last-child");
  await table.shows("#draft-facts", "His death scores");
  await assertInSight(page, "#desk button, #draft");
}

export const headings = {
  "a game explains itself, before each order and afterwards": understanding,
  "no order is given by accident, and any can be undone": control,
  "no game, order or choice is lost": nothingLost,
  "a roster is understood, rated and played": ownForces,
};
