// The picture on a scenario's card.

import { paintScenery } from "../art/scenery.js";
import { make } from "../dom.js";
import { distance, holds, middleOf } from "../scene.js";

/** @import {Offer, Piece, Point} from "../types.js" */

/** How much of a table its card shows, in inches. */
const [WIDE, DEEP] = [20, 11.25];

/** Rates a part of a table by the whole pieces in it, the solid and the central above all. @param {Piece[]} pieces @param {Point} min */
function interestOf(pieces, min) {
  const frame = { min, max: [min[0] + WIDE, min[1] + DEEP - 1] }; // roofs stand up into the last inch
  const centre = middleOf([frame.min, frame.max]);
  return pieces.filter((p) => holds(frame, p.min) && holds(frame, p.max)).reduce((sum, p) => {
    const size = distance(p.min, p.max) * (p.effects.includes("blocks_move") ? 3 : 1);
    return sum + size * (WIDE - distance(centre, middleOf([p.min, p.max])));
  }, 0);
}

/** Paints the best part of a sample table. @param {Offer} offer */
export function posterOf({ ground, table, terrain }) {
  const pieces = terrain ?? [];
  let [corner, best] = [[0, 0], 0];
  for (let x = 0; x <= Math.max(table.width - WIDE, 0); x++) {
    for (let y = 0; y <= Math.max(table.depth - DEEP, 0); y++) {
      const interest = interestOf(pieces, [x, y]);
      if (interest > best) [corner, best] = [[x, y], interest];
    }
  }
  /** @param {Point} point */
  const shifted = (point) => point.map((inches, axis) => inches - corner[axis]);
  const canvas = make("canvas");
  const part = { table: { width: WIDE, depth: DEEP }, terrain: pieces.map((p) => ({ ...p, min: shifted(p.min), max: shifted(p.max) })) };
  paintScenery(canvas, part, ground, 10 * devicePixelRatio);
  return canvas;
}
