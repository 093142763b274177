import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";

import { Table, binary, launch } from "./harness.js";
import { headings } from "./headings.js";
import { byKeys, byMouse, playOut } from "./player.js";

const browser = await launch();
const folder = mkdtempSync(path.join(tmpdir(), "skirmish-table-"));
const seeded = ["--seed", "1"];
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const skirmish = (...args) => execFileSync(binary, args, { cwd: folder, encoding: "utf8" });

/** A test of a page, which must also stay free of errors. */
function tableTest(name, args, body, options) {
  test(name, async (t) => {
    const table = await Table.open(browser, args, options);
    t.after(() => table.close());
    await body(table, table.page);
    assert.deepEqual(table.faults, []);
  });
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const file = path.join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

const drawing = (page) => page.locator("#models").evaluate((canvas) => canvas.toDataURL());
const logOf = (page) => page.locator("#log p").allTextContents();
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

for (const [how, hands, scenario, players, questions, settings = []] of [
  ["clicking", byMouse, "assassin", ["", "scripted"], ["deploy", "move", "enter"]],
  ["clicking", byMouse, "assassination", ["", "scripted"], ["assassins", "target", "deploy", "chit", "move", "charge"]],
  ["clicking", byMouse, "ratrace", ["scripted", "scripted", "", "scripted"], ["deploy", "move", "charge", "shoot", "rout"]],
  ["clicking", byMouse, "snatch", ["", "scripted"], ["deploy", "hostage", "infiltrate", "move", "shoot", "a unit", "a quarter"], ["--seed", "2", "--set", "turn_limit=4"]],
  ["clicking its tents", byMouse, "assassin", ["", "scripted"], ["a piece"], ["--set", "sentries=0", "--set", "turn_limit=3"]],
  ["keys", byKeys, "assassin", ["scripted", ""], ["sentry", "deploy", "move"], ["--set", "turn_limit=2"]],
  ["keys", byKeys, "assassination", ["", "scripted"], ["assassins", "target", "chit", "move"], ["--set", "turn_limit=1"]],
]) {
  tableTest(`${scenario} is played to its end by ${how}, and saved`, [scenario, "--seed", "1", ...settings], async (table, page) => {
    await table.start(scenario, players);
    const asked = await playOut(table, hands);
    assert.deepEqual(questions.filter((question) => !asked.has(question)), [], `only these were asked: ${[...asked]}`);

    const file = await save(page);
    const { outcome, agents, seats } = JSON.parse(readFileSync(file, "utf8"));
    assert.equal(skirmish("replay", file, "--verify"), "1 game verified\n");
    assert.deepEqual(agents, players.map((player) => player || "person"));
    const won = outcome.winners.includes(seats[players.indexOf("")]);
    assert.equal(await page.textContent("#verdict"), !won ? "You lose" : outcome.winners.length > 1 ? "You draw" : "You win");
    assert.doesNotMatch(await page.evaluate(() => document.body.innerText), /(warband|army)_\d/);
    assert.equal(await page.locator("#details dt").count(), Object.keys(outcome.details).length);
  });
}

skirmish("play", "assassin", "--games", "2", "--seed", "1", "--quiet", "--record", "games.jsonl");
const games = path.join(folder, "games.jsonl");

/** The sentences that "skirmish replay" prints. */
function account(game, seat) {
  const text = skirmish("replay", games, "--game", String(game), "--seat", seat).replaceAll("\n      ", " ");
  return text.slice(text.indexOf("\nSet-up\n"), text.indexOf("\nResult:")).split("\n").filter((line) => line.startsWith("  ")).map((line) => line.trim());
}

tableTest("a replay is scrubbed, stepped and played, from any seat, and a reload keeps the place", [games], async (table, page) => {
  const whole = account(1, "all");
  await shows(page, "#progress", `0 / ${whole.length}`);
  const { x, y, width, height } = await page.locator("#scrubber").boundingBox();
  await page.mouse.move(x + 4, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.8, y + height / 2, { steps: 6 });
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await table.drawn();
  const [middle, picture] = [Number(await page.inputValue("#scrubber")), await drawing(page)];
  assert.ok(Math.abs(middle - whole.length / 2) < 3);
  assert.deepEqual(await logOf(page), whole.slice(0, middle));

  await page.click("#forward");
  await shows(page, "#progress", `${middle + 1} /`);
  await page.keyboard.press("End");
  await shows(page, "#verdict", "Victory for");
  assert.deepEqual(await logOf(page), whole);
  assert.notEqual(await drawing(page), picture);
  await page.locator("#scrubber").fill(String(middle));
  await table.drawn();
  assert.equal(await drawing(page), picture, "one moment should look the same from whichever side it is reached");

  await page.click("#play");
  await page.waitForFunction((middle) => document.getElementById("scrubber").valueAsNumber > middle + 1, middle);
  await page.click("#to-end");
  const seen = account(1, "defender");
  await page.selectOption("#viewer", "defender");
  await shows(page, "#progress", `${seen.length} / ${seen.length}`);
  assert.deepEqual(await logOf(page), seen);
  assert.notDeepEqual(seen, whole);

  await page.locator("#scrubber").fill("9");
  await page.reload();
  await shows(page, "#progress", `9 / ${seen.length}`);
  await table.server.stop();
  await table.server.start();
  await page.reload();
  await shows(page, "#progress", `9 / ${seen.length}`);

  await page.fill("#game-number", "2");
  await page.keyboard.press("Enter");
  await shows(page, "#progress", `0 / ${account(2, "all").length}`);
});

tableTest("a damaged replay gets a clear message, and names in a sound one stay text", seeded, async (table, page) => {
  const line = readFileSync(games, "utf8").split("\n")[0];
  const open = (name, text) => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await page.waitForSelector("#setup[open]");
  await open("cut.jsonl", `${line.slice(0, 5000)}\n${line}`);
  await shows(page, "#trouble", "cut.jsonl:1: this is not a game in a replay: unexpected end of JSON input");
  await page.click("#next-game");
  await shows(page, "#game-count", "of 2");

  const markup = "<img src=x><b>bold</b>";
  const game = JSON.parse(line.replaceAll('"defender"', JSON.stringify(markup)));
  Object.assign(game, { scenario: markup, agents: [markup, markup] });
  Object.assign(game.outcome, { result: markup, details: { [markup]: [{ name: markup, [markup]: markup }] } });
  for (const model of game.models) Object.assign(model, { name: markup, gear: [markup] });
  await open(`${markup}.jsonl`, JSON.stringify(game));
  await page.waitForSelector("#differs");
  await page.keyboard.press("End");
  await page.waitForSelector("#result");
  await page.click("#aftermath summary");
  await page.keyboard.press("m");
  for (const place of ["#title", "#sides", "#log", "#result-words", "#details", "#tip", "#viewer"]) await shows(page, place, markup);
  assert.equal(await page.locator("img[src=x], b:text-is('bold')").count(), 0);
});

tableTest("a scenario that the program lacks is drawn, with its markers and whatever its models hold", seeded, async (table, page) => {
  const { models, ...game } = JSON.parse(readFileSync(games, "utf8").split("\n")[0]);
  const event = (type, fields) => ({ type, turn: 0, audience: game.seats, ...fields });
  const placed = [0, 1].map((model) => event("place", { model, at: [8 + 4 * model, 8], status: "standing" }));
  const held = event("link", { model: 1, target: 0 });
  const carried = event("status", { model: 1, status: "carried" });
  const pictures = new Map();
  await page.waitForSelector("#setup[open]");
  for (const [name, ...events] of [
    ["bare"],
    ["pennant", event("marker", { marker: "constructor", at: [4, 4], facing: 0 })],
    ["tether", held],
    ["dropped", carried],
    ["load", carried, held],
  ]) {
    const text = JSON.stringify({ ...game, scenario: name, models: models.slice(0, 2), actions: [], events: [...placed, ...events], outcome: null });
    await page.setInputFiles("#file", { name: "own.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });
    await shows(page, "#title", name);
    await page.click("#to-end");
    await table.drawn();
    const picture = await drawing(page);
    assert.equal(pictures.get(picture), undefined, `${name} looks like another`);
    pictures.set(picture, name);
  }
});

for (const [how, options] of [
  ["mouse", { viewport: { width: 1366, height: 650 } }],
  ["touch", { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true }],
]) {
  for (const [heading, body] of Object.entries(headings)) tableTest(`${heading}, by ${how}`, seeded, body, options);
}

tableTest("agents are watched in motion, and a paused page asks for no frames", ["--seed", "1", "--agents", "search:8"], async (table, page) => {
  await table.start("snatch", ["search:8", "champion"]);
  await table.finished();
  for (const key of ["Home", "]", "]"]) await page.keyboard.press(key);
  await page.selectOption("#speed", "10");
  await table.drawn();
  const from = Number(await page.inputValue("#scrubber"));
  await page.click("#play");
  await page.waitForFunction((from) => document.getElementById("scrubber").valueAsNumber > from + 15, from);
  await page.click("#back");
  await table.drawn();
  const frames = await page.evaluate(async () => {
    let count = 0;
    globalThis.requestAnimationFrame = () => count++;
    await new Promise((done) => setTimeout(done, 300));
    return count;
  });
  assert.equal(frames, 0);
}, { reducedMotion: "no-preference" });
