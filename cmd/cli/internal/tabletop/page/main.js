// Joins the parts of the page, and draws a frame whenever one of them has changed.

import { request, upload } from "./api.js";
import { Board } from "./board/board.js";
import { byId, complain, find, say } from "./dom.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { Match } from "./match.js";
import { Orders } from "./orders.js";
import { showDecision } from "./panel/decision.js";
import { showLog } from "./panel/log.js";
import { showResult } from "./panel/result.js";
import { showSides } from "./panel/sides.js";
import { showTip } from "./panel/tip.js";
import { listenToTransport, showTransport } from "./panel/transport.js";
import { Setup } from "./setup.js";

/** @import {Hello, Report} from "./types.js" */

const gameNumber = find("game-number", HTMLInputElement);
const fileInput = find("file", HTMLInputElement);

/** The game on the table. @type {Orders | undefined} */
let orders;
/** The replay that the person opened, if the game is not from the one on the command line. @type {File | undefined} */
let file;
let frameIsDue = false;

function changed() {
  if (!frameIsDue) requestAnimationFrame(draw);
  frameIsDue = true;
}

function draw() {
  frameIsDue = false;
  if (!orders) return;
  const { match, board } = orders;
  match.playback.tick();
  const frame = match.playback.frame();
  const doer = frame.scene.models[frame.effects[0]?.event.model ?? -1];
  if (doer?.at && match.playback.moving) board.camera.reveal(doer.at);
  board.draw(frame, orders.choices, orders.byKeys ? orders.point : undefined);
  orders.settle();
  showSides(match, frame.scene);
  showDecision(orders);
  showResult(match);
  showTransport(match);
  showTip(orders);
  showLog(match.timeline, match.playback.beat);
  const { secret, seed, source } = match.report;
  byId("stop").hidden = !secret;
  byId("save").hidden = secret;
  say("subtitle", [source?.name, seed && `seed ${seed}`].filter(Boolean).join(" · "));
}

/** Puts a game on the table. @param {Report} report @param {File} [from] */
function lay(report, from) {
  orders?.match.leave();
  orders?.board.close();
  const match = new Match(report, changed);
  orders = Object.assign(new Orders(match, new Board(match.timeline)), { wantsHints: orders?.wantsHints ?? false });
  file = from;
  const { game, title, source } = report;
  if (source) sessionStorage.removeItem("game");
  else sessionStorage.setItem("game", game);
  document.body.classList.add("laid");
  document.title = `${title} · Skirmish`;
  say("title", title);
  byId("game-picker").hidden = !source || source.games < 2;
  Object.assign(gameNumber, { max: source?.games ?? 1, value: source?.number ?? 1 });
  say("game-count", `of ${source?.games}`);
  byId("differs").hidden = !source?.differs;
  say("differs-why", source?.differs ?? "");
  setup.close();
  orders.board.canvas.focus({ preventScroll: true });
  changed();
  return match;
}

/** @param {File | undefined} from @param {number} number */
async function openReplay(from, number) {
  try {
    lay(await (from ? upload(from, number) : request({ op: "open", number })), from);
  } catch (error) {
    gameNumber.value = String(orders?.match.report.source?.number ?? 1);
    complain(error);
    const onALine = /:\d+: /.test(String(error)); // so the file's other lines may be sound
    Object.assign(byId("next-game"), { hidden: !onALine, onclick: () => openReplay(from, number + 1) });
  }
}

/** @param {Match} match */
async function save(match) {
  const { replay } = await match.record();
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([replay, "\n"], { type: "application/jsonl" }));
  link.download = `${match.report.name.replace(/\W+/g, "-")}-${match.report.seed}.jsonl`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {number} factor */
function zoom(factor) {
  orders?.board.camera.magnify(factor, orders.match.pending ? orders.home : orders.board.camera.centre);
  changed();
}

function listen() {
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    new: () => setup.open(),
    open: () => fileInput.click(),
    "setup-open": () => fileInput.click(),
    "setup-close": () => setup.close(),
    save: () => orders && save(orders.match).catch(complain),
    stop: () => find("stopping", HTMLDialogElement).showModal(),
    "really-stop": () => orders?.match.stop(),
    "show-keys": () => find("keys", HTMLDialogElement).showModal(),
    hints: () => orders?.toggleHints(),
    "take-hint": () => orders?.takeHint(),
    pass: () => orders?.pass(),
    "zoom-in": () => zoom(1.5),
    "zoom-out": () => zoom(1 / 1.5),
  };
  for (const [id, press] of Object.entries(buttons)) byId(id).addEventListener("click", press);
  fileInput.addEventListener("change", () => {
    const chosen = fileInput.files?.[0];
    if (chosen) openReplay(chosen, 1);
    fileInput.value = ""; // so that choosing the same file again is a change
  });
  gameNumber.addEventListener("change", () => gameNumber.reportValidity() && openReplay(file, gameNumber.valueAsNumber));
  listenToPointer(() => orders);
  listenToKeys(() => orders);
  listenToTransport(() => orders?.match);
  new ResizeObserver(changed).observe(byId("board"));
}

/** Takes up the game that this tab had before it was reloaded, if the server still has it. */
async function resume() {
  const game = sessionStorage.getItem("game");
  const report = game && (await request({ op: "view", game }).catch(() => undefined));
  if (report) lay(report).playback.seekBeat(Infinity);
  return Boolean(report);
}

/** @type {Hello} */
const hello = await request({ op: "hello" });
const setup = new Setup(hello.tables, (table, players) => request({ op: "start", table, players }).then(lay).catch(complain));
listen();
if (!(await resume())) {
  if (hello.replay) await openReplay(undefined, hello.replay.number);
  else setup.open();
}
