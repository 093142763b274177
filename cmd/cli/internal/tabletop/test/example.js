// A scenario from outside the checkout, at the table. "make test-example" builds its program, and names it in SHRINE.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Table, launch } from "./harness.js";
import { byMouse, playOut } from "./player.js";

test("the shrine is played to its end by clicking, prayers and all", async (t) => {
  const browser = await launch();
  const table = await Table.open(browser, ["--seed", "1"], {}, process.env.SHRINE);
  t.after(() => table.close().finally(() => browser.close()));
  const { page } = table;
  await page.locator("#tables label", { hasText: "The Shrine" }).click();
  assert.deepEqual(await page.locator("#seats .player").last().locator("option").allTextContents(), ["You", "random"]);
  await page.click("#start");
  await page.click("#rules-close");

  await table.next();
  assert.equal(await page.textContent("#title"), "The Shrine");
  assert.ok(await page.isHidden("#hints"));
  await page.mouse.move(...(await table.pixel([15, 15])));
  await page.locator("#tip", { hasText: "Altar" }).waitFor();

  const asked = await playOut(table, byMouse, "pray");
  assert.ok(asked.has("prayer"), `only these were asked: ${[...asked]}`);
  assert.match(await page.textContent("#log"), /is blessed/);
  assert.match(await page.textContent("#details"), /Favour/);
  await table.press("#show-review");
  await table.shows("#review-about", "no champion");
  assert.deepEqual(table.faults, []);
});
