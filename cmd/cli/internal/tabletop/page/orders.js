// Turns where the person points into a draft order for the decision in hand. Only confirming it plays it.

import { hasDestination, isRinged, optionAt, originOf } from "./board/choices.js";
import { modelAt } from "./board/models.js";
import { complain, sure } from "./dom.js";
import { recall, remember } from "./memory.js";
import { distance, holds, middleOf } from "./scene.js";

/** @import {Action, Advice, Option, Point, Preview} from "./types.js" */

/** An action that is being considered, with what it would do once the server has said. @typedef {{option: Option, action: Action, preview?: Preview}} Plan */

export class Orders {
  /** Where the person points, and whether by the keys. @type {Point | undefined} */
  point;
  byKeys = false;
  /** The option whose button is pointed at. @type {Option | undefined} */
  previewed;
  /** A way of moving that was picked by its button. Without one, the point decides. @type {Option | undefined} */
  gait;
  /** Why the last click picked nothing. */
  notice = "";
  wantsHints = recall("localStorage", "hints") === true;
  /** @type {Action | undefined} */
  #draft;
  /** @type {Advice | undefined} */
  #advice;
  /** Previews by action. One that was refused is there, but undefined. @type {Map<string, Preview | undefined>} */
  #previews = new Map();
  #decision = -1;
  #aiming = false;

  /** @param {import("./match.js").Match} match @param {import("./board/board.js").Board} board */
  constructor(match, board) {
    this.match = match;
    this.board = board;
  }

  /** The decision in hand. All that is kept here is about it, so nothing shows once it has been answered. */
  get #pending() {
    const { pending } = this.match;
    return pending?.decision === this.#decision ? pending : undefined;
  }

  /** Where a decision's pointing starts. */
  get home() {
    const { stage, camera } = this.board;
    const { pending } = this.match;
    const { min, max } = pending?.zone?.area ?? camera.bounds;
    return (stage && pending && originOf(stage, pending)) ?? middleOf([min, max]);
  }

  /** Keeps up with the game, once a frame has been drawn. */
  catchUp() {
    const { pending } = this.match;
    if (pending && pending.decision !== this.#decision) {
      this.#decision = pending.decision;
      this.gait = this.#advice = this.#draft = this.previewed = undefined;
      this.notice = "";
      this.#previews = new Map();
      this.point = this.byKeys ? this.home : undefined;
      this.board.camera.reveal(this.home);
      this.#fetchHint();
      this.match.changed();
    }
    this.#aim();
  }

  /** @param {Action | undefined} action @returns {Plan | undefined} */
  #planOf(action) {
    const option = action && this.#pending?.options.find((o) => o.kind === action.kind && o.target === action.target);
    return option && { option, action, preview: this.#previews.get(JSON.stringify(action)) };
  }

  /** The order that awaits confirming. */
  get draft() {
    return this.#planOf(this.#draft);
  }

  /** What a click would make the draft. */
  get pointed() {
    if (this.previewed) return hasDestination(this.previewed) ? undefined : this.#planOf(actionFor(this.previewed));
    const meant = this.point && this.#meaningOf(this.point);
    return typeof meant === "object" ? this.#planOf(meant) : undefined;
  }

  get advice() {
    return this.#pending && this.wantsHints ? this.#advice : undefined;
  }

  /** The action that a point of the board stands for, or why there is none. @param {Point} point @returns {Action | string} */
  #meaningOf(point) {
    const { stage, camera } = this.board;
    const pending = this.#pending;
    if (!pending || !stage) return "";
    const [place, move, run, leave] = ["place", "move", "run", "leave"].map((kind) => pending.options.find((option) => option.kind === kind));
    const target = this.gait ? undefined : optionAt(stage, pending, point);
    if (target) return target.fails ?? actionFor(target);
    if (!holds(camera.bounds, point)) return leave ? (leave.fails ?? actionFor(leave)) : "That is off the table, which this model cannot leave now.";
    const ringed = pending.options.some((option) => isRinged(stage, option));
    const instead = `Pick ${pending.options.some(hasDestination) ? "a free spot" : "one of the options"}${ringed ? ", or a gold ring on the table" : ""}.`;
    if (!this.gait && modelAt(stage, point)?.seat === pending.seat) return `That model is your own. ${instead}`;
    const far = distance(this.home, point) > (move?.reach ?? -1);
    const way = this.gait ?? place ?? (far ? (run ?? move) : move);
    return way ? actionFor(way, point) : instead;
  }

  /** Makes what is pointed at the draft. */
  select() {
    const meant = this.point ? this.#meaningOf(this.point) : "";
    [this.#draft, this.notice] = typeof meant === "string" ? [undefined, meant] : [meant, ""];
    if (!this.#draft) this.#askWhyNot();
  }

  /** The server knows why an enemy who has no gold ring cannot be attacked. */
  async #askWhyNot() {
    const { notice, board: { stage } } = this;
    const pending = this.#pending;
    const model = stage && this.point && modelAt(stage, this.point);
    if (!model || !pending || model.seat === pending.seat || !["charge", "shoot"].includes(pending.question)) return;
    const why = await this.match.aim({ kind: pending.question, target: model.id }).then(() => notice, (error) => String(error.message));
    if (this.#pending?.decision === pending.decision && this.notice === notice) this.notice = why;
    this.match.changed();
  }

  /** The order that all the rest would be given: the draft, or else to decline. */
  get repeatable() {
    return (this.draft ?? this.#planOf({ kind: "hold" }))?.action;
  }

  /** Makes an action the draft, as it is. @param {Action | undefined} action */
  propose(action) {
    [this.#draft, this.gait, this.notice] = [action, undefined, ""];
    this.match.changed();
  }

  /** Picks an option by its button. Only declining needs no confirming. @param {Option} option */
  pick(option) {
    if (option.fails && option.kind !== "hold") {
      this.propose(undefined);
      this.notice = option.fails;
      return;
    }
    const to = this.#draft?.to ?? option.spots?.[0];
    const gait = hasDestination(option) && this.gait !== option ? option : undefined;
    if (option.kind === "hold") this.match.play(actionFor(option));
    this.propose(!hasDestination(option) || (gait && to) ? actionFor(option, to) : undefined);
    this.gait = gait;
    this.previewed = undefined;
  }

  confirm() {
    if (this.draft) this.match.play(this.draft.action);
  }

  cancel() {
    this.propose(undefined);
    this.point = undefined;
    this.byKeys = false;
  }

  async undo() {
    const price = this.match.undoPrice;
    const text = "Dice have been rolled since that order, or you have seen more of the enemy. The dice will be fresh, and the replay will show the take-back.";
    if (price === "free" || (price && (await sure("Take it back?", text, "Take it back")))) this.match.undo(price);
  }

  /** Asks what the plans in sight would do, with one request under way at a time. */
  async #aim() {
    const previews = this.#previews;
    const plan = [this.draft, this.pointed, this.#advised].find((p) => p && !previews.has(JSON.stringify(p.action)));
    if (this.#aiming || !plan) return;
    this.#aiming = true;
    // Confirming may overtake the request, which is then refused. Any other fault shows when the action is played.
    previews.set(JSON.stringify(plan.action), await this.match.aim(plan.action).catch(() => undefined));
    this.#aiming = false;
    this.match.changed();
  }

  toggleHints() {
    this.wantsHints = !this.wantsHints;
    remember("localStorage", "hints", this.wantsHints);
    this.#fetchHint();
    this.match.changed();
  }

  async #fetchHint() {
    const pending = this.#pending;
    if (!this.wantsHints || !pending?.hints) return;
    const advice = await this.match.hint().catch((error) => void (this.#pending?.decision === pending.decision && complain(error)));
    if (this.#decision === pending.decision) this.#advice = advice;
    this.match.changed();
  }

  get #advised() {
    return this.#planOf(this.advice?.options[0]?.action);
  }

  /** What the board should draw. @returns {import("./board/choices.js").Choices | undefined} */
  get choices() {
    const decision = this.#pending;
    return decision && { decision, draft: this.draft, pointed: this.pointed, advised: this.#advised, gait: this.gait };
  }
}

/** @param {Option} option @param {Point} [to] @returns {Action} */
const actionFor = (option, to) => ({ kind: option.kind, target: option.target, to: hasDestination(option) ? to : undefined });
