// Runs bin/skirmish view and Chromium, and works the page as a person would: through its buttons, mouse and keys.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../../../../..");
export const binary = path.join(root, "bin", "skirmish");

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("the table's tests need chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A server and a page that shows it. */
export class Table {
  /** Console errors and warnings, uncaught exceptions, and requests to any other server. */
  faults = [];

  static async open(browser, args, options = {}, program = binary) {
    const table = new Table();
    table.server = spawn(program, ["view", "--listen", "127.0.0.1:0", "--exit-with-stdin", ...args], { stdio: ["pipe", "pipe", "inherit"] });
    const [line] = await Promise.race([once(createInterface(table.server.stdout), "line"), once(table.server, "exit")]);
    const url = /^listening on (.*)/.exec(line)?.[1];
    if (!url) throw new Error(`skirmish view did not start: ${line}`);
    const page = (table.page = await browser.newPage({ viewport: { width: 960, height: 600 }, reducedMotion: "reduce", ...options }));
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && table.faults.push(message.text()));
    page.on("pageerror", (error) => table.faults.push(error.stack));
    page.on("request", (request) => request.url().includes(url) || table.faults.push(request.url()));
    await page.addInitScript(keepReports);
    await page.goto(url);
    return table;
  }

  async close() {
    await this.page.close();
    this.server.stdin.end();
  }

  /** Players are agents' names, or "" for the person. */
  async start(scenario, players) {
    const { page } = this;
    await page.check(`#tables input[value="${scenario}"]`);
    if (players.length > 2) await page.selectOption("#seat-count", { label: String(players.length) });
    for (const [seat, player] of players.entries()) await page.locator("#seats select").nth(seat).selectOption({ value: player });
    await page.click("#start");
  }

  /** Waits for the decision after the one with that number, and returns its report, or nothing once the game is over. */
  async next(last = -1) {
    const found = await this.page.waitForFunction((last) => {
      const asked = document.getElementById("decision").dataset.decision;
      if (asked && Number(asked) > last) return JSON.stringify(globalThis.report);
      return document.getElementById("result").checkVisibility() && "null";
    }, last);
    return JSON.parse(await found.jsonValue());
  }

  /** The action that the page sent for a decision. */
  played(decision) {
    return this.page.evaluate((decision) => globalThis.played[decision], decision);
  }

  /** Where a point of the table is on the page. */
  pixel([x, y]) {
    return this.page.evaluate(([x, y]) => {
      const { left, bottom, width } = document.getElementById("scenery").getBoundingClientRect();
      const scale = width / globalThis.report.view.table.width;
      return [left + x * scale, bottom - y * scale];
    }, [x, y]);
  }

  async clickAt(point) {
    await this.page.mouse.click(...(await this.pixel(point)));
  }

  /** Clicks an element without Playwright's wait for it to stand still, which costs two frames. */
  async press(selector) {
    const middle = await this.page.evaluate((selector) => {
      const element = document.querySelector(selector);
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, selector);
    await this.page.mouse.click(...middle);
  }

  /** Waits until the page has drawn what it was last told. */
  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

/** Runs in the page, and keeps the last report that it was sent and the actions that it played. */
function keepReports() {
  const { fetch } = globalThis;
  globalThis.fetch = async (url, options) => {
    const sent = url === "request" ? JSON.parse(options.body) : {};
    if (sent.op === "play") (globalThis.played ??= [])[sent.decision] = sent.action;
    const response = await fetch(url, options);
    const reply = await response.clone().json();
    if (reply.sides) globalThis.report = reply;
    return response;
  };
}
