// What was built: tents, houses, bunkers, ruins, walls and barricades.

import { plank, stone } from "./ground.js";
import { footprint, spread } from "./nature.js";
import { block, fill, glow, line, lump, oval, polygon, shade, stroke } from "./paint.js";

/** @import {Pen, Chance, Rect} from "./paint.js" */
/** @import {Plan} from "./scenery.js" */

const MASONRY = "#9b958a";
const TIMBER = "#3d2b1e";

/** @param {Pen} pen @param {Rect} piece @param {number} length */
function shadow(pen, { x, y, w, h }, length) {
  const drop = length * 0.6;
  polygon(pen, "#00000052", [x, y, x + w, y, x + w + length, y + drop, x + w + length, y + h + drop, x + length, y + h + drop, x, y + h]);
}

/** The first tent is the General's. @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function tent(pen, plan, piece) {
  const { x, y, w, h } = piece;
  const grand = piece === plan.pieces.find((p) => p.kind === "tent");
  const [cloth, trim] = grand ? ["#f3e8cf", "#3f6fb5"] : ["#e2d3b0", "#b9a57c"];
  const [mid, foot, eave, peak, back] = [x + w / 2, y + h, y + h * 0.66, y - h * 0.02, y + h * 0.02];
  oval(pen, "#00000050", mid + w * 0.06, foot - h * 0.06, w * 0.62, h * 0.17);
  for (const side of [-1, 1]) {
    for (const from of [back + h * 0.1, eave]) line(pen, "#d8c9a499", 0.025, [mid + (side * w) / 2, from, mid + side * (w / 2 + 0.3), from + h * 0.32]);
  }
  const panels = grand ? 9 : 5;
  polygon(pen, shade(cloth, 0.7), [x, eave, x + w * 0.03, back + h * 0.12, mid, peak - h * 0.1, x + w * 0.97, back + h * 0.12, x + w, eave]);
  stroke(pen, "#3a2e20", 0.035);
  polygon(pen, shade(trim, 0.85), [x, eave, x + w * 0.015, back + h * 0.36, mid, peak]);
  polygon(pen, shade(trim, 0.6), [x + w, eave, x + w * 0.985, back + h * 0.36, mid, peak]);
  for (let i = 0; i < panels; i++) {
    const [left, wide] = [x + (w * i) / panels, w / panels];
    const colour = shade(i % 2 ? trim : cloth, 1.04 - (0.24 * i) / panels);
    block(pen, shade(colour, 0.74), left, eave, wide + 0.01, foot - eave);
    pen.beginPath();
    pen.moveTo(mid, peak);
    pen.quadraticCurveTo((mid * 1.2 + left * 0.8) / 2, eave - h * 0.24, left, eave);
    pen.quadraticCurveTo(left + wide / 2, eave + wide * 0.75, left + wide, eave);
    pen.quadraticCurveTo((mid * 1.2 + (left + wide) * 0.8) / 2, eave - h * 0.24, mid, peak);
    fill(pen, colour);
    stroke(pen, "#3a2e2055", 0.02);
  }
  polygon(pen, grand ? "#ffca6a" : "#2a1d13", [mid, eave + h * 0.09, mid + w * 0.13, foot, mid - w * 0.13, foot]);
  stroke(pen, "#3a2e20", 0.04);
  const top = peak - h * (grand ? 0.34 : 0.3);
  line(pen, TIMBER, 0.05, [mid, peak, mid, top]);
  polygon(pen, grand ? "#f2c14a" : "#4f82c8", [mid, top, mid + w * 0.26, top + h * 0.06, mid, top + h * 0.13]);
  if (grand) plan.lights.push({ x: mid, y: foot + 0.15, reach: 2.6, colour: "#ffb860", flame: 0 });
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function building(pen, plan, piece) {
  shadow(pen, piece, 1.2);
  (plan.setting === "field" ? bunker : house)(pen, plan, piece);
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
function house(pen, { roll, lights }, { x, y, w, h }) {
  const front = Math.min(1.7, h * 0.4);
  const [eave, top] = [y + h - front, y - 0.35];
  block(pen, shade("#c2b295", roll(0.8, 1)), x, eave, w, front);
  block(pen, "#6f6a62", x, y + h - front * 0.18, w, front * 0.18);
  const bays = Math.max(2, Math.round(w / 1.1));
  const door = Math.floor(roll(0, bays));
  for (let i = 0; i < bays; i++) {
    const [left, wide] = [x + (w * i) / bays, w / bays];
    if (i === door) {
      block(pen, "#2a1c13", left + wide * 0.2, eave + front * 0.3, wide * 0.6, front * 0.7);
    } else if (roll() < 0.7) {
      const lit = roll() < 0.3;
      block(pen, lit ? "#ffd27a" : "#1c1b20", left + wide * 0.27, eave + front * 0.3, wide * 0.46, front * 0.36);
      line(pen, TIMBER, 0.05, [left + wide / 2, eave + front * 0.3, left + wide / 2, eave + front * 0.66]);
      if (lit) lights.push({ x: left + wide / 2, y: y + h + 0.05, reach: 3.2, colour: "#e08a30", flame: 0 });
    } else {
      line(pen, TIMBER, 0.1, [left, eave + front * 0.8, left + wide, eave]);
    }
    pen.strokeStyle = TIMBER;
    pen.lineWidth = 0.12;
    pen.strokeRect(left + 0.03, eave, wide - 0.06, front * 0.82);
  }
  block(pen, "#00000060", x, eave, w, front * 0.2);
  const tile = ["#8c4f3c", "#56647a", "#75604a"][Math.floor(roll(0, 3))];
  const ridge = top + (eave - top) * 0.36;
  block(pen, shade(tile, 0.4), x - 0.12, top, w + 0.24, eave - top + 0.06);
  const [across, rows] = [w / 0.42, (eave - top) / 0.36].map((n) => Math.min(Math.ceil(n), 60));
  for (let row = 0; row < rows; row++) {
    const [wide, high] = [(w + 0.2) / across, (eave - top) / rows];
    for (let i = -(row % 2) / 2; i < across; i++) {
      const [from, to] = [Math.max(i, 0), Math.min(i + 1, across)];
      const lit = top + row * high < ridge - high / 2 ? 0.68 : 1.12 - (0.2 * row) / rows;
      block(pen, shade(tile, lit * roll(0.86, 1.12)), x - 0.1 + from * wide, top + row * high, (to - from) * wide - 0.035, high - 0.05);
    }
  }
  line(pen, shade(tile, 1.35), 0.14, [x - 0.12, ridge, x + w + 0.12, ridge]);
  caveIn(pen, roll, x + w * roll(0.3, 0.7), (ridge + eave) / 2, w * roll(0.18, 0.28), (eave - ridge) * 0.44);
  stack(pen, roll, "#8a7466", x + w * (roll() < 0.5 ? 0.1 : 0.76), ridge - 0.3, Math.min(0.55, w / 5), 0.4, 0.7);
}

/** A hole in a roof, with its rafters showing. @param {Pen} pen @param {Chance} roll @param {number} x @param {number} y @param {number} rx @param {number} ry */
function caveIn(pen, roll, x, y, rx, ry) {
  glow(pen, "#000000", 0.7, x, y, Math.min(rx, ry) * 1.9);
  pen.save();
  polygon(pen, "#120e0c", lump(roll, x, y, rx, ry, 13, 0.4));
  pen.clip();
  for (let at = x - rx; at < x + rx; at += 0.42) line(pen, "#6b4c30", 0.11, [at, y - ry, at, y + ry * roll(-0.2, 1.4)]);
  pen.restore();
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
function bunker(pen, { roll }, { x, y, w, h }) {
  const front = Math.min(1.5, h * 0.35);
  const [eave, top] = [y + h - front, y - 0.3];
  block(pen, "#5c5d5a", x, eave, w, front);
  for (let at = x + 0.4; at < x + w - 0.9; at += 1.3) {
    block(pen, "#141414", at, eave + front * 0.3, 0.75, front * 0.17);
    block(pen, "#73746f", at + 0.9, eave, 0.22, front);
  }
  for (let at = x; at < x + w - 0.3; at += 0.6) block(pen, "#b8982f", at, y + h - 0.2, 0.3, 0.14);
  block(pen, "#a3a39b", x, top, w, eave - top);
  const roof = { x: x + 0.28, y: top + 0.28, w: Math.max(w - 0.56, 0), h: Math.max(eave - top - 0.56, 0) };
  block(pen, "#7b7c77", roof.x, roof.y, roof.w, roof.h);
  block(pen, "#00000038", roof.x, roof.y, roof.w, Math.min(0.22, roof.h));
  for (let at = roof.x + 1.4; at < roof.x + roof.w; at += 1.4) line(pen, "#00000024", 0.05, [at, roof.y, at, roof.y + roof.h]);
  glow(pen, "#3a2412", 0.6, x + w * roll(0.3, 0.7), (top + eave) / 2, Math.min(roof.w, roof.h) * 0.55 + 0.01);
  const [hatchX, hatchY, r] = [x + w * 0.3, (top + eave) / 2, Math.min(0.55, roof.h / 3)];
  oval(pen, "#3d3f3e", hatchX, hatchY + 0.1, r, r * 0.8);
  oval(pen, "#8f928c", hatchX, hatchY, r * 0.9, r * 0.7);
  line(pen, "#3d3f3e", 0.07, [hatchX - r / 2, hatchY, hatchX + r / 2, hatchY]);
  stack(pen, roll, "#7f8a86", x + w * 0.62, hatchY - 0.1, w * 0.2, Math.min(0.6, roof.h / 3), 0.35);
  line(pen, "#232323", 0.06, [x + w - 0.5, top + 0.6, x + w - 0.5, top - 1]);
}

/**
 * A pillar of masonry that stands on a rectangle.
 * @param {Pen} pen @param {Chance} roll @param {string} colour
 * @param {number} x @param {number} y @param {number} w @param {number} h @param {number} height
 */
function stack(pen, roll, colour, x, y, w, h, height) {
  block(pen, shade(colour, 0.33), x - 0.02, y - height - 0.02, w + 0.04, h + height + 0.04);
  for (let up = 0; up < height; up += 0.26) {
    const course = Math.min(0.26, height - up);
    block(pen, shade(colour, roll(0.55, 0.76)), x, y + h - up - course, w - 0.01, Math.max(course - 0.035, 0));
  }
  block(pen, shade(colour, roll(1, 1.22)), x, y - height, w - 0.01, h - 0.02);
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function ruin(pen, { roll, lights, setting }, piece) {
  const { x, y, w, h } = piece;
  block(pen, "#3a332d", x, y, w, h);
  const [across, rows] = [w, h].map((side) => Math.min(Math.max(2, Math.round(side / 0.55)), 60));
  const [wide, deep, thick] = [w / across, h / rows, Math.min(0.38, w / 3, h / 3)];
  const boards = setting === "city" && roll() < 0.6;
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < across; i += 2) {
      const colour = shade(boards ? "#7a5b3d" : "#827b6f", roll(0.7, 1.05));
      const length = wide * Math.min(2, across - i) - 0.04;
      if (roll() > 0.14) block(pen, colour, x + i * wide, y + row * deep, length, deep - 0.05);
    }
  }
  glow(pen, "#0d0a08", 0.75, x + w * roll(0.3, 0.7), y + h * roll(0.4, 0.7), Math.min(w, h) * 0.6 + 0.01);
  block(pen, "#00000050", x, y, w, Math.min(thick + 0.7, h));
  for (const [px, py] of spread(roll, piece, 1.25)) {
    if (roll() < 0.25) plank(pen, roll, px, py, roll(0.8, 1.5));
    else stone(pen, roll, MASONRY, px, py, roll(0.12, 0.28));
  }
  // The walls stand highest at one of the far corners, and have crumbled away from it.
  const corner = roll() < 0.5 ? 0 : 1;
  /** @param {number} u @param {number} v */
  const height = (u, v) => Math.max(2.1 - 2 * Math.abs(u - corner) - 2.3 * v + roll(-0.25, 0.25), roll(-0.25, 0.55));
  /** @param {number} px @param {number} py @param {number} pw @param {number} ph @param {number} high */
  const raise = (px, py, pw, ph, high) => {
    if (high < 0.1) return stone(pen, roll, MASONRY, px + pw / 2, py + ph / 2, 0.22);
    shadow(pen, { x: px, y: py, w: pw, h: ph }, high * 0.3);
    stack(pen, roll, MASONRY, px, py, pw, ph, high);
  };
  for (let i = 0; i < across; i++) {
    const high = height(i / (across - 1), 0);
    raise(x + i * wide, y, wide, thick, high);
    if (high > 1.1 && i % 2) {
      const [left, right, sill] = [x + (i + 0.15) * wide, x + (i + 0.85) * wide, y + thick - 0.3];
      polygon(pen, "#17151a", [left, sill, left, sill - 0.5, (left + right) / 2, sill - 0.78, right, sill - 0.5, right, sill]);
    }
  }
  for (let row = 1; row < rows; row++) {
    for (const side of [0, 1]) raise(x + side * (w - thick), y + row * deep, thick, deep, height(side, row / rows));
  }
  for (let i = 1; i < across - 1; i++) raise(x + i * wide, y + h - thick, wide, thick, height(i / across, 1));
  if (setting !== "camp" && roll() < 0.4) lights.push({ x: x + w / 2, y: y + h * 0.6, reach: 6, colour: "#e8822c", flame: 0.45 });
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function wall(pen, { roll }, piece) {
  shadow(pen, piece, 0.5);
  const [across, rows] = [piece.w, piece.h].map((side) => Math.min(Math.max(1, Math.round(side / 0.6)), 60));
  const [w, h] = [piece.w / across, piece.h / rows];
  for (let i = 0; i < across * rows; i++) {
    stack(pen, roll, MASONRY, piece.x + (i % across) * w, piece.y + Math.floor(i / across) * h, w, h, roll(0.5, 0.8));
  }
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function rubble(pen, { roll, lights, setting }, piece) {
  footprint(pen, "#2c262199", piece);
  for (const [x, y] of spread(roll, piece, 0.5)) {
    if (roll() < 0.07) plank(pen, roll, x, y, roll(0.7, 1.3));
    else stone(pen, roll, roll() < 0.25 ? "#a26a50" : MASONRY, x, y, roll(0.14, 0.38));
  }
  if (setting !== "city") return;
  const [x, y] = [piece.x + piece.w * roll(0.3, 0.7), piece.y + piece.h * roll(0.4, 0.7)];
  for (const lean of [-0.25, 0.28, 0]) {
    polygon(pen, lean ? "#49d97c" : "#b4ffc4", [x + lean / 2 - 0.1, y, x + lean * 1.3, y - 0.65 + Math.abs(lean), x + lean / 2 + 0.1, y]);
  }
  lights.push({ x, y: y - 0.2, reach: 3.4, colour: "#2fc468", flame: 0 });
}

/** @param {Pen} pen @param {Plan} plan @param {Rect} piece */
export function barricade(pen, { roll, setting }, piece) {
  shadow(pen, piece, 0.3);
  for (const [x, y] of spread(roll, piece, 0.55)) {
    if (setting === "field") {
      for (const up of [0, 0.2]) {
        oval(pen, shade("#b3a178", roll(0.75, 1) + up), x, y - up, 0.38, 0.22);
        stroke(pen, "#3a3120", 0.04);
      }
    } else if (roll() < 0.5) {
      block(pen, "#5d4029", x - 0.27, y - 0.4, 0.54, 0.62);
      for (const hoop of [-0.15, 0.1]) line(pen, "#24201e", 0.06, [x - 0.27, y + hoop, x + 0.27, y + hoop]);
      oval(pen, "#97714a", x, y - 0.4, 0.27, 0.16);
    } else {
      stack(pen, roll, "#a07a4c", x - 0.3, y - 0.15, 0.6, 0.4, 0.42);
      plank(pen, roll, x, y - 0.1, 0.9);
    }
  }
}
