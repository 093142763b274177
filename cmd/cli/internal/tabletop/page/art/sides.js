// How seats are told apart: by the shape of their bases and the dashes of their tracks, as well as by colours that
// stay distinct to colour-blind eyes. The pictures that "skirmish replay --png" draws use the same.

import { TURN } from "./paint.js";

/** @typedef {{colour: string, corners: number, dashes: number[]}} Livery */

/** @type {Livery[]} */
const LIVERIES = [
  { colour: "#f2763a", corners: 0, dashes: [] },
  { colour: "#56b4e9", corners: 4, dashes: [7, 5] },
  { colour: "#f0e442", corners: 3, dashes: [1, 4] },
  { colour: "#dd8fbb", corners: 6, dashes: [9, 4, 1, 4] },
];

/** @param {number} seat -1 for nobody's @returns {Livery} */
export const liveryOf = (seat) => LIVERIES[seat] ?? { colour: "#c4bdb0", corners: 0, dashes: [1, 5] };

/** Traces a seat's shape. @param {import("./paint.js").Pen} pen @param {number} seat @param {number} x @param {number} y @param {number} r */
export function traceBase(pen, seat, x, y, r) {
  const { corners } = liveryOf(seat);
  pen.beginPath();
  if (corners === 0) pen.arc(x, y, r, 0, TURN);
  const out = r * (corners === 3 ? 1.42 : corners === 4 ? 1.24 : 1.08);
  for (let i = 0; i < corners; i++) {
    const angle = ((corners === 4 ? i + 0.5 : i) * TURN) / corners;
    pen.lineTo(x + Math.sin(angle) * out, y + Math.cos(angle) * out);
  }
  pen.closePath();
}
