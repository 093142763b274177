import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { at, championFile, documented } from "./support.js";

async function serve(t, files) {
  const server = createServer((request, response) => {
    const [type, content] = files[request.url] ?? [];
    response.writeHead(content ? 200 : 404, { "content-type": type ?? "text/plain" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

async function browse(t) {
  const executablePath = process.env.CHROMIUM ?? process.env.PATH.split(delimiter).map((dir) => join(dir, "chromium")).find(existsSync);
  assert.ok(executablePath, "this test needs chromium on PATH, or its path in CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  t.after(() => browser.close());
  return browser.newPage();
}

test("the page in the docs plays, saves and restores a game against the champion", async (t) => {
  const page = await browse(t);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => faults.push(message.text()));
  page.setDefaultTimeout(120_000);
  await page.goto(await serve(t, {
    "/": ["text/html", documented("html")],
    "/skirmish.js": ["text/javascript", readFileSync(at("bin/wasm/skirmish.js"))],
    "/skirmish.wasm": ["application/wasm", readFileSync(at("bin/wasm/skirmish.wasm"))],
    "/policy.safetensors": ["application/octet-stream", championFile("assassin-entities")],
  }));
  const shown = () => page.evaluate(() => [document.querySelector("canvas").toDataURL(), document.body.innerText]);
  const choice = page.locator("#choices button").first();
  const status = () => page.textContent("#status");

  await choice.waitFor();
  while (!(await status()).includes("move")) await choice.click();
  await page.click("#save");
  const saved = await shown();
  await page.click("canvas", { position: { x: 123, y: 234 } });
  const moved = await shown();
  assert.notEqual(moved[0], saved[0], "a click on the table changed nothing");

  await page.reload();
  await choice.waitFor();
  await page.click("#restore");
  assert.deepEqual(await shown(), saved);
  await page.click("canvas", { position: { x: 123, y: 234 } });
  assert.deepEqual(await shown(), moved);

  while (await choice.count()) await choice.dispatchEvent("click");
  assert.match(await status(), /victory/);
  assert.deepEqual(faults, []);
});
