// What the champion would do, and why, with the next best. Pressing one makes it the draft.

import { byId, capital, make, say, signed } from "../dom.js";

/** @type {import("../types.js").Advice | undefined} */
let shown;

/** @param {import("../orders.js").Orders} orders */
export function showHint(orders) {
  const { advice, draft, match: { report } } = orders;
  if (report.ask) byId("hints").hidden = !report.ask.hints;
  byId("hints").ariaPressed = String(orders.wantsHints);
  byId("hint").hidden = !advice;
  if (advice !== shown) {
    shown = advice;
    byId("hint-options").replaceChildren(...(advice?.options ?? []).map(({ action, words, reasons, probability }) => {
      const share = make("small", "", `picked ${probability < 0.005 ? "<1" : Math.round(100 * probability)}%`);
      share.title = "How often the champion would choose this";
      const why = make("small", "reason", reasons.map((reason) => `${capital(reason)}.`).join(" "));
      why.title = why.textContent ?? ""; // a low window cuts them short
      const button = make("button", "", make("bdi", "", capital(words)), share, why);
      button.addEventListener("click", () => {
        orders.propose(action);
        orders.board.canvas.focus({ preventScroll: true });
      });
      return button;
    }));
  }
  if (!advice) return;
  [...byId("hint-options").children].forEach((button, rank) => (button.ariaPressed = String(advice.options[rank].action === draft?.action)));
  say("hint-value", signed(advice.value));
  byId("hint-needle").style.left = `${50 + 50 * advice.value}%`;
}
