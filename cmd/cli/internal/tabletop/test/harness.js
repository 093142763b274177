// Runs bin/skirmish view and Chromium, and works the page as a person would: through its buttons, mouse and keys.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

export const root = path.resolve(import.meta.dirname, "../../../../..");
export const binary = path.join(root, "bin", "skirmish");

/** Drawing is most of what a test costs, so it has few pixels and no motion. */
const CHEAP = { viewport: { width: 960, height: 600 }, deviceScaleFactor: 0.5, reducedMotion: "reduce" };

export function launch() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("the table's tests need chromium on PATH, or its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A running "skirmish view", with a folder of its own for saved games. */
class Server {
  saves = mkdtempSync(path.join(tmpdir(), "skirmish-saves-"));
  url = "http://127.0.0.1:0";

  constructor(args, program = binary) {
    Object.assign(this, { args, program });
  }

  /** After a stop, it comes back at the same address. */
  async start() {
    const args = ["view", "--listen", new URL(this.url).host, "--saves", this.saves, "--exit-with-stdin", ...this.args];
    this.process = spawn(this.program, args, { stdio: ["pipe", "pipe", "inherit"] });
    const [line] = await Promise.race([once(createInterface(this.process.stdout), "line"), once(this.process, "exit")]);
    this.url = /^listening on (.*)/.exec(line)?.[1];
    if (!this.url) throw new Error(`skirmish view did not start: ${line}`);
    return this;
  }

  async stop() {
    this.process.stdin.end();
    await once(this.process, "exit");
  }

  async close() {
    await this.stop();
    rmSync(this.saves, { recursive: true });
  }
}

/** Pages that no test is using, by their options. A new page costs more than most tests do. */
const idle = new Map();

async function pageFor(browser, options) {
  const spare = idle.get(JSON.stringify(options));
  idle.delete(JSON.stringify(options));
  if (spare?.context().browser() === browser) return spare;
  const page = await browser.newPage({ ...CHEAP, ...options });
  await page.addInitScript(instrument);
  return page;
}

/** A page that shows the table of a server of its own. */
export class Table {
  /** Console errors and warnings, uncaught exceptions, and requests to any other server. */
  faults = [];
  #tapped = [Infinity, Infinity];

  /** The arguments are the server's. With hasTouch among the options, the page is worked by a finger. */
  static async open(browser, args, options = {}, program = binary) {
    const table = Object.assign(new Table(), { options, byTouch: options.hasTouch });
    const { url } = (table.server = await new Server(args, program).start());
    const page = (table.page = await pageFor(browser, options));
    const listeners = {
      console: (message) => ["error", "warning"].includes(message.type()) && table.faults.push(message.text()),
      pageerror: (error) => table.faults.push(error.stack),
      request: (request) => request.url().includes(url) || table.faults.push(request.url()),
    };
    for (const [type, listener] of (table.listeners = Object.entries(listeners))) page.on(type, listener);
    await page.goto(`${url}/#new`);
    return table;
  }

  async close() {
    for (const [type, listener] of this.listeners) this.page.off(type, listener);
    await this.page.unrouteAll({ behavior: "ignoreErrors" });
    await this.page.goto("about:blank");
    idle.set(JSON.stringify(this.options), this.page);
    await this.server.close();
  }

  /** Players are agents' names, or "" for the person. */
  async choose(scenario, players) {
    const { page } = this;
    await page.waitForSelector("#setup[open]");
    await this.press(`#tables input[value="${scenario}"]`);
    if (players.length > 2) await page.selectOption("#seat-count", { label: String(players.length) });
    for (const [seat, player] of players.entries()) await page.locator("#seats .player").nth(seat).selectOption({ value: player });
  }

  /** Starts a game, and passes over any briefing. */
  async start(scenario, players) {
    await this.choose(scenario, players);
    await this.press("#start");
    await this.page.waitForSelector("#setup", { state: "hidden" });
    if (await this.page.isVisible("#rules")) await this.press("#rules-close");
  }

  /** Waits until the agents have finished their game and the page shows all of it, which is a frame after the last reply. */
  async finished() {
    await this.drawn();
    await this.page.waitForSelector("#afterwards");
  }

  /** Waits for the decision after the one with that number, and returns its report, or nothing once the game is over. */
  async next(last = -1) {
    if (last < 0) await this.drawn(); // until then the panels may show the game before
    return JSON.parse(await this.page.evaluate((last) => globalThis.until(`the decision after ${last}`, () => {
      const asked = document.getElementById("decision").dataset.decision;
      if (asked && Number(asked) > last) return JSON.stringify(globalThis.report);
      return document.getElementById("result").checkVisibility() && "null";
    }), last));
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
    await this.#hit(await this.pixel(point));
  }

  async #hit([x, y]) {
    if (!this.byTouch) return this.page.mouse.click(x, y);
    if (Math.hypot(x - this.#tapped[0], y - this.#tapped[1]) < 40) await this.page.waitForTimeout(600); // or it is a double tap
    this.#tapped = [x, y];
    return this.page.touchscreen.tap(x, y);
  }

  /** Clicks an element once it can be, without Playwright's wait for it to stand still, which costs two frames. */
  async press(selector) {
    await this.#hit(await this.page.evaluate((selector) => globalThis.until(selector, () => {
      const element = document.querySelector(selector);
      if (!element?.checkVisibility() || element.disabled) return false;
      element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }), selector));
  }

  shows(selector, text) {
    return this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  /** Waits until the page has drawn what it was last told. */
  drawn() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
}

/** Runs in the page, and keeps the last report that it was sent and the actions that it played. */
function instrument() {
  if (location.hash === "#new") { // an earlier test's server may have had the same port
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    history.replaceState(null, "", "/");
  }
  // Playwright's own waiting takes several round trips, and has the browser make frames all the while.
  globalThis.until = async (what, find) => {
    for (const end = performance.now() + 30_000; performance.now() < end; await new Promise((done) => setTimeout(done, 10))) {
      const found = find();
      if (found) return found;
    }
    throw new Error(`waited in vain for ${what}`);
  };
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
