// Turns where the person points, with the mouse or the keys, into an action for the decision in hand.

import { hasDestination, optionAt, originOf } from "./board/choices.js";
import { complain } from "./dom.js";
import { distance, middleOf } from "./scene.js";

/** @import {Action, Hint, Option, Point} from "./types.js" */

export class Orders {
  /** Where the person points, and whether by the keys. @type {Point | undefined} */
  point;
  byKeys = false;
  /** The option whose button is pointed at. @type {Option | undefined} */
  previewed;
  /** A way of moving that was picked by its button. Without one, the point decides. @type {Option | undefined} */
  gait;
  wantsHints = false;
  /** @type {Hint | undefined} */
  hint;
  /** The way that the pointed move would go. @type {Point[] | undefined} */
  path;
  #decision = -1;
  #aimed = "";
  #aiming = false;
  /** The phase that the person has chosen to sit out. */
  #passing = "";

  /** @param {import("./match.js").Match} match @param {import("./board/board.js").Board} board */
  constructor(match, board) {
    this.match = match;
    this.board = board;
  }

  /** Where a decision's pointing starts. */
  get home() {
    const { stage, camera } = this.board;
    const { pending } = this.match;
    const { min, max } = pending?.zone?.area ?? camera.bounds;
    return (stage && pending && originOf(stage, pending)) ?? middleOf([min, max]);
  }

  /** Keeps up with the game, once a frame has been drawn. */
  settle() {
    const { pending } = this.match;
    if (!pending) return;
    if (pending.decision !== this.#decision) {
      this.#decision = pending.decision;
      this.gait = this.hint = this.path = this.previewed = undefined;
      this.#aimed = "";
      if (this.#passing === this.#phase && this.hold) return this.pick(this.hold);
      this.#passing = "";
      if (this.byKeys) this.point = this.home;
      this.board.camera.reveal(this.home);
      this.#fetchHint();
      this.match.changed();
    }
    this.#aim();
  }

  get #phase() {
    const { view } = this.match.report;
    return `${view?.turn} ${view?.active} ${view?.decision?.question}`;
  }

  get hold() {
    return this.match.pending?.options.find((option) => option.kind === "hold");
  }

  /** Whether the decision is one that the rest of the force may be asked too. */
  get mayPass() {
    return this.hold !== undefined && ["charge", "move", "shoot"].includes(this.match.pending?.question ?? "");
  }

  /** Holds, and goes on holding until the question changes. */
  pass() {
    if (!this.mayPass || !this.hold) return;
    this.#passing = this.#phase;
    this.pick(this.hold);
  }

  /** The option that a click would take. */
  get pointed() {
    const { pending } = this.match;
    const { stage } = this.board;
    if (pending?.decision !== this.#decision || !stage || !this.point) return undefined;
    if (this.gait) return this.gait;
    const [place, move, run] = ["place", "move", "run"].map((kind) => pending.options.find((option) => option.kind === kind));
    const far = distance(this.home, this.point) > (move?.reach ?? -1);
    return optionAt(stage, pending, this.point) ?? place ?? (far ? (run ?? move) : move);
  }

  /** @param {Option} option @returns {Action} */
  #actionFor(option) {
    return { kind: option.kind, target: option.target, to: hasDestination(option) ? this.point : undefined };
  }

  /** Asks where the pointed move leads, with one request under way at a time. */
  async #aim() {
    const option = this.pointed;
    const action = option && hasDestination(option) ? this.#actionFor(option) : undefined;
    const [key, decision] = [JSON.stringify(action) ?? "", this.#decision];
    if (this.#aiming || key === this.#aimed) return;
    this.#aimed = key;
    this.#aiming = true;
    // A click may overtake the request, which is then refused. Any other fault shows when the action is played.
    const reply = action && (await this.match.aim(action).catch(() => undefined));
    this.#aiming = false;
    if (decision === this.#decision) this.path = reply?.path;
    this.match.changed();
  }

  /** Takes the pointed option. */
  confirm() {
    const option = this.pointed;
    if (option) this.match.play(this.#actionFor(option));
  }

  /** Takes an option from its button. One that needs a destination waits for it. @param {Option} option */
  pick(option) {
    if (hasDestination(option)) this.gait = this.gait === option ? undefined : option;
    else this.match.play(this.#actionFor(option));
    this.previewed = undefined;
    this.match.changed();
  }

  toggleHints() {
    this.wantsHints = !this.wantsHints;
    this.hint = undefined;
    this.#fetchHint();
    this.match.changed();
  }

  async #fetchHint() {
    const { pending } = this.match;
    if (!this.wantsHints || !pending?.hints) return;
    const current = () => this.wantsHints && this.match.pending?.decision === pending.decision;
    const hint = await this.match.hint().catch((error) => void (current() && complain(error)));
    if (this.wantsHints && this.#decision === pending.decision) this.hint = hint;
    this.match.changed();
  }

  takeHint() {
    if (this.hint && this.match.pending?.decision === this.#decision) this.match.play(this.hint.action);
  }

  /** What the board should draw. @returns {import("./board/choices.js").Choices | undefined} */
  get choices() {
    const decision = this.match.pending;
    if (decision?.decision !== this.#decision) return undefined;
    const { hint } = this;
    const option = decision.options.find((o) => o.kind === hint?.action.kind && o.target === hint.action.target);
    const advice = hint && option && { option, path: hint.path };
    return { decision, pointed: this.previewed ?? this.pointed, path: this.previewed ? undefined : this.path, advice };
  }
}
