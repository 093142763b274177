// Woods, bushes and boulders. Like all terrain they are seen from a little to the south, and stand on their rectangle.

import { stone } from "./ground.js";
import { block, fill, line, lump, oval, polygon, shade, stroke } from "./paint.js";

/** @import {Pen, Chance, Rect} from "./paint.js" */
/** @import {Plan} from "./scenery.js" */

/** Marks the true extent of ground that can be walked on. @param {Pen} pen @param {string} colour @param {Rect} piece */
export function footprint(pen, colour, { x, y, w, h }) {
  pen.beginPath();
  pen.roundRect(x, y, w, h, 0.3);
  fill(pen, colour);
}

/** Points spread over a rectangle, from north to south. @param {Chance} roll @param {Rect} area @param {number} gap */
export function spread(roll, { x, y, w, h }, gap) {
  const [across, rows] = [w, h].map((side) => Math.min(Math.max(1, Math.round(side / gap)), 60));
  const points = Array.from({ length: across * rows }, (_, i) => [
    x + (((i % across) + roll(0.15, 0.85)) * w) / across,
    y + ((Math.floor(i / across) + roll(0.15, 0.85)) * h) / rows,
  ]);
  return points.sort((a, b) => a[1] - b[1]);
}

/** @param {Pen} pen @param {Chance} roll @param {number} x @param {number} y */
function fir(pen, roll, x, y) {
  const size = roll(0.75, 1.15);
  const green = shade(roll() < 0.3 ? "#3f7050" : "#356347", roll(0.8, 1.2));
  oval(pen, "#00000048", x + 0.2, y, size * 0.75, size * 0.3);
  block(pen, "#4a3525", x - 0.08, y - 0.35, 0.16, 0.38);
  for (let tier = 0; tier < 4; tier++) {
    const half = size * (0.72 - tier * 0.15);
    const foot = y - size * (0.25 + tier * 0.36);
    const top = foot - size * 0.68;
    polygon(pen, shade(green, 0.68 + tier * 0.07), [x, top, x + half, foot, x + half * 0.45, foot - 0.03, x + half * 0.2, foot + 0.12, x - half, foot]);
    polygon(pen, shade(green, 1.05 + tier * 0.12), [x, top, x + half * 0.1, foot + 0.06, x - half * 0.35, foot + 0.1, x - half * 0.55, foot - 0.03, x - half, foot]);
  }
}

/** @param {Pen} pen @param {Chance} roll @param {string} green @param {number} x @param {number} y @param {number} r */
function foliage(pen, roll, green, x, y, r) {
  polygon(pen, shade(green, 0.55), lump(roll, x, y, r, r * 0.85, 13, 0.16));
  for (const [tone, lift, size] of [[0.8, 0.08, 0.42], [1.02, 0.25, 0.33], [1.28, 0.42, 0.2]]) {
    for (let i = 0; i < 5; i++) {
      const [dx, dy] = [roll(-0.48, 0.48) - lift / 2, roll(-0.35, 0.35) - lift * 0.8];
      polygon(pen, shade(green, tone * roll(0.93, 1.07)), lump(roll, x + dx * r, y + dy * r, r * size, r * size * 0.85, 8));
    }
  }
}

/** @param {Pen} pen @param {Chance} roll @param {number} x @param {number} y */
function broadleaf(pen, roll, x, y) {
  oval(pen, "#00000048", x + 0.55, y + 0.05, 1.15, 0.5);
  line(pen, "#3b2c20", 0.24, [x, y, x + 0.05, y - 1.1]);
  if (roll() < 0.2) {
    line(pen, "#3b2c20", 0.11, [x - 0.55, y - 1.6, x, y - 0.8, x + 0.1, y - 1.9]);
    line(pen, "#3b2c20", 0.1, [x + 0.05, y - 1, x + 0.6, y - 1.5]);
    return;
  }
  foliage(pen, roll, roll() < 0.25 ? "#857433" : "#566d35", x, y - 1.25, roll(0.9, 1.25));
}

/** All woods are painted together, since trees overhang the next piece. @param {Pen} pen @param {Plan} plan @param {Rect[]} pieces */
export function woods(pen, { roll, setting }, pieces) {
  const night = setting === "camp";
  for (const piece of pieces) footprint(pen, night ? "#22382699" : "#333d22bb", piece);
  const trunks = pieces.flatMap((p) => {
    const inset = Math.min(night ? 0.7 : 1.3, p.h / 3);
    return spread(roll, { ...p, y: p.y + inset, h: p.h - inset }, night ? 1.12 : 1.5);
  });
  for (const [x, y] of trunks.sort((a, b) => a[1] - b[1])) (night ? fir : broadleaf)(pen, roll, x, y);
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function bushes(pen, { roll }, piece) {
  footprint(pen, "#1f2f1a66", piece);
  for (const [x, y] of spread(roll, piece, 0.85)) foliage(pen, roll, "#5b7f3f", x, y - 0.1, roll(0.45, 0.62));
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function boulder(pen, { roll }, { x, y, w, h }) {
  /** @param {number[]} corners as fractions of the piece */
  const on = (corners) => corners.map((f, i) => (i % 2 ? y + f * h : x + f * w));
  const [peak, ridge] = [roll(0.3, 0.55), roll(0.35, 0.55)];
  oval(pen, "#00000055", x + w * 0.62, y + h * 0.74, w * 0.6, h * 0.38);
  polygon(pen, "#6a6a6c", on([0, 0.4, 0.12, 0.02, peak, -0.16, 0.86, 0, 1, 0.42, 0.97, 0.86, 0.6, 1, 0.08, 0.92]));
  stroke(pen, "#26262a", 0.04);
  polygon(pen, "#a9a8a2", on([0.03, 0.38, 0.13, 0.04, peak, -0.14, 0.84, 0.02, 0.7, ridge, 0.3, ridge + 0.08]));
  polygon(pen, "#85847f", on([0.03, 0.38, 0.3, ridge + 0.08, 0.7, ridge, 0.58, 0.98, 0.09, 0.9]));
  polygon(pen, "#5d7a4588", lump(roll, x + w * 0.3, y + h * 0.2, w * 0.17, h * 0.11));
  line(pen, "#4a4a4c", 0.04, on([0.3, ridge + 0.08, 0.36, 0.72, 0.29, 0.9]));
  stone(pen, roll, "#92918c", x + w * 0.88, y + h * 0.92, Math.min(w, h) * 0.15);
}
