// Joins the parts of the page, and draws a frame whenever one of them has changed.

import { request, upload } from "./api.js";
import { Board } from "./board/board.js";
import { askToBranch } from "./dialogs/branch.js";
import { briefOnce, showRules } from "./dialogs/rules.js";
import { showSaved } from "./dialogs/saved.js";
import { Setup } from "./dialogs/setup.js";
import { byId, complain, find, onSingleClick, say, sure } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { Match } from "./match.js";
import { recall, remember } from "./memory.js";
import { Orders } from "./orders.js";
import { showDecision } from "./panel/decision.js";
import { showHint } from "./panel/hint.js";
import { showLog } from "./panel/log.js";
import { showResult } from "./panel/result.js";
import { showReview, toggleReview } from "./panel/review.js";
import { showSides } from "./panel/sides.js";
import { showTip } from "./panel/tip.js";
import { listenToTransport, showTransport } from "./panel/transport.js";
import { listenToPointer } from "./pointer.js";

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
  orders.catchUp();
  showSides(match, frame);
  showDecision(orders);
  showHint(orders);
  showReview(match);
  showResult(match);
  showTransport(match);
  showTip(orders);
  showLog(match.timeline, match.playback.beat);
  const { secret, seed, source, unsaved } = match.report;
  byId("stop").hidden = !secret;
  byId("save").hidden = secret;
  byId("unsaved").hidden = !unsaved;
  say("unsaved", `This game could not be saved, so it will be lost if skirmish view stops: ${unsaved}`);
  say("subtitle", [source?.name, seed && `seed ${seed}`].filter(Boolean).join(" · "));
}

/** Puts a game on the table. @param {Report} report @param {File} [from] */
function lay(report, from) {
  orders?.match.leave();
  orders?.board.close();
  const match = new Match(report, changed);
  orders = new Orders(match, new Board(match.timeline));
  file = from;
  const { title, source, start } = report;
  document.body.classList.add("laid");
  document.title = `${title} · Skirmish`;
  say("title", title);
  byId("game-picker").hidden = !source || source.games < 2 || !(from ?? source.given);
  Object.assign(gameNumber, { max: source?.games ?? 1, value: source?.number ?? 1 });
  say("game-count", `of ${source?.games}`);
  byId("show-rules").hidden = !start?.primer;
  byId("differs").hidden = !source?.differs;
  say("differs-why", source?.differs ?? "");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  orders.board.canvas.focus({ preventScroll: true });
  notePlace();
  briefOnce(match);
  changed();
  return match;
}

/** Puts a game on the table at its latest moment. @param {Report} report */
const resume = (report) => lay(report).playback.seekBeat(Infinity);

/** @param {File | undefined} from @param {number} number */
async function openReplay(from, number) {
  try {
    return lay(await (from ? upload(from, number) : request({ op: "open", number })), from);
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

async function stop() {
  const text = "You can then see what was hidden, review the game and save its replay. To come back to it later, just leave: it is kept under Your games.";
  if (await sure("End the game here?", text, "End game")) orders?.match.stop();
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
    "show-saved": () => showSaved(resume),
    "setup-saved": () => showSaved(resume),
    "show-rules": () => orders && showRules(orders.match),
    "show-keys": () => find("keys", HTMLDialogElement).showModal(),
    "show-review": () => orders && toggleReview(orders.match),
    "show-branch": () => orders && askToBranch(orders.match, resume),
    save: () => orders && save(orders.match).catch(complain),
    stop,
    hints: () => orders?.toggleHints(),
    cancel: () => orders?.cancel(),
    retry: () => orders?.match.keepUp(),
    "zoom-in": () => zoom(1.5),
    "zoom-out": () => zoom(1 / 1.5),
  };
  for (const [id, press] of Object.entries(buttons)) byId(id).addEventListener("click", press);
  /** @type {Record<string, (orders: Orders) => unknown>} */
  const spending = {
    confirm: (orders) => orders.confirm(),
    "confirm-here": (orders) => orders.confirm(),
    undo: (orders) => orders.undo(),
    "settle-repeat": (orders) => orders.repeatable && orders.match.settle("repeat", orders.repeatable),
    "settle-deputy": ({ match }) => match.settle("deputy"),
  };
  for (const [id, press] of Object.entries(spending)) {
    onSingleClick(byId(id), () => {
      orders?.board.canvas.focus({ preventScroll: true }); // so that Enter confirms, and does not press this again
      if (orders) press(orders);
    });
  }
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
  addEventListener("pagehide", notePlace);
}

/** Notes what this tab shows, for when it is reloaded. */
function notePlace() {
  if (!orders) return;
  const { report: { game, seat, source, secret }, playback } = orders.match;
  remember("sessionStorage", "place", { game, seat, source, position: secret ? undefined : playback.position });
}

/** Goes back to what this tab showed. The server forgets a replay when it stops, but can open its own again. */
async function comeBack() {
  const place = recall("sessionStorage", "place");
  if (!place) return false;
  const { game, seat, source, position } = place;
  try {
    const again = async (/** @type {unknown} */ error) => {
      if (!source?.given || source.name !== hello.replay?.name) throw error;
      return request({ op: "view", game: (await request({ op: "open", number: source.number })).game, seat });
    };
    const { playback, timeline } = lay(await request({ op: "view", game, seat }).catch(again));
    playback.seekBeat(timeline.begun(position ?? Infinity));
    return true;
  } catch (error) {
    remember("sessionStorage", "place", null);
    if (!hello.replay) setup.open();
    if (!hello.replay || !source) complain(error);
    return !hello.replay;
  }
}

/** @type {Hello} */
const hello = await request({ op: "hello" });
const setup = new Setup(hello, lay);
listen();
if (!(await comeBack())) {
  if (hello.replay) await openReplay(undefined, hello.replay.number);
  else setup.open();
}
