// The bare ground of each setting. Units are inches, and y runs south.

import { TURN, block, chance, channels, clamp, fade, glow, line, lump, oval, polygon, shade, sheet, speck, stroke } from "./paint.js";

/** @import {Pen, Chance} from "./paint.js" */
/** @import {Plan} from "./scenery.js" */

/** @param {number} t */
const ease = (t) => t * t * (3 - 2 * t);

/** Smooth noise from 0 to 1, in blotches about a unit across. @param {number} x @param {number} y */
function mottle(x, y) {
  const i = Math.floor(x);
  const j = Math.floor(y);
  const u = ease(x - i);
  const v = ease(y - j);
  return (speck(i, j) * (1 - u) + speck(i + 1, j) * u) * (1 - v) + (speck(i, j + 1) * (1 - u) + speck(i + 1, j + 1) * u) * v;
}

/** @param {number} x @param {number} y */
const clouds = (x, y) => 0.55 * mottle(x, y) + 0.3 * mottle(2.3 * x + 9, 2.3 * y) + 0.15 * mottle(6.1 * x, 6.1 * y + 5);

/**
 * Lays a colour over the table, as thickly at each point as cover says.
 * @param {Pen} pen @param {Plan} plan @param {string} colour @param {(x: number, y: number) => number} cover
 */
function wash(pen, { width, depth, scale }, colour, cover) {
  const detail = Math.min(180 / Math.max(width, depth), scale / 2);
  const layer = sheet(width * detail, depth * detail);
  const image = layer.createImageData(layer.canvas.width, layer.canvas.height);
  const rgb = channels(colour);
  for (let i = 0; i < image.width * image.height; i++) {
    image.data.set(rgb, 4 * i);
    image.data[4 * i + 3] = 255 * cover((i % image.width) / detail, Math.floor(i / image.width) / detail);
  }
  layer.putImageData(image, 0, 0);
  pen.drawImage(layer.canvas, 0, 0, width, depth);
}

/** Repeats a square so many inches across. @param {Pen} pen @param {Plan} plan @param {number} side @param {(tile: Pen) => void} paint */
function pave(pen, plan, side, paint) {
  const pixels = Math.round(side * plan.scale);
  const tile = sheet(pixels, pixels);
  tile.scale(pixels / side, pixels / side);
  paint(tile);
  pen.save();
  pen.resetTransform();
  pen.fillStyle = pen.createPattern(tile.canvas, "repeat") ?? "transparent";
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  pen.restore();
}

/** Calls paint at random points, so many to each hundred square inches. @param {Plan} plan @param {number} density @param {(x: number, y: number) => void} paint */
function strew({ width, depth, roll }, density, paint) {
  for (let n = (width * depth * density) / 100; n > 0; n--) paint(roll(0, width), roll(0, depth));
}

/** @param {Pen} pen @param {Plan} plan */
function grit(pen, plan) {
  const roll = chance(3);
  pave(pen, plan, 7, (tile) => {
    for (let i = 0; i < 2600; i++) block(tile, i % 2 ? "#0000001c" : "#ffffff12", roll(0, 7), roll(0, 7), roll(0.03, 0.11), roll(0.03, 0.07));
  });
}

/** @param {Pen} pen @param {Chance} roll @param {string} colour @param {number} x @param {number} y @param {number} size */
function tuft(pen, roll, colour, x, y, size) {
  pen.beginPath();
  for (const lean of [-0.6, 0, 0.6]) {
    pen.moveTo(x + lean * size * 0.3, y);
    pen.lineTo(x + lean * size + roll(-0.05, 0.05), y - size * roll(0.6, 1));
  }
  stroke(pen, shade(colour, roll(0.75, 1.2)), size / 6);
}

/** A loose stone. @param {Pen} pen @param {Chance} roll @param {string} colour @param {number} x @param {number} y @param {number} r */
export function stone(pen, roll, colour, x, y, r) {
  const tone = roll(0.75, 1.15);
  oval(pen, "#00000050", x + r * 0.3, y + r * 0.35, r, r * 0.65);
  polygon(pen, shade(colour, tone * 0.72), lump(roll, x, y, r, r * 0.8, 5));
  polygon(pen, shade(colour, tone * 1.1), lump(roll, x - r * 0.12, y - r * 0.25, r * 0.78, r * 0.55, 5));
}

/** A fallen timber. @param {Pen} pen @param {Chance} roll @param {number} x @param {number} y @param {number} length */
export function plank(pen, roll, x, y, length) {
  const angle = roll(0, TURN);
  const [dx, dy] = [(Math.cos(angle) * length) / 2, (Math.sin(angle) * length) / 2];
  line(pen, "#00000060", 0.17, [x - dx + 0.05, y - dy + 0.07, x + dx + 0.05, y + dy + 0.07]);
  line(pen, shade("#77573a", roll(0.6, 1.1)), 0.15, [x - dx, y - dy, x + dx, y + dy]);
}

/** @param {Pen} pen @param {Plan} plan */
export function meadow(pen, plan) {
  const { roll, width, depth } = plan;
  const tents = plan.pieces.filter((p) => p.kind === "tent");
  /** @param {number} x @param {number} y */
  const worn = (x, y) => {
    const nearest = Math.min(...tents.map((t) => Math.hypot(x - t.x - t.w / 2, y - t.y - t.h * 0.8) - t.w / 2));
    return clamp((2.1 - nearest) / 1.3 + (clouds(x / 1.5, y / 1.5) - 0.5) * 2.2, 0, 0.9);
  };
  block(pen, "#55743f", 0, 0, width, depth);
  wash(pen, plan, "#33522f", (x, y) => clouds(x / 3, y / 3) * 2 - 0.6);
  wash(pen, plan, "#977a52", worn);
  grit(pen, plan);
  strew(plan, 190, (x, y) => worn(x, y) < 0.3 && tuft(pen, roll, "#6f9250", x, y, 0.2));
  strew(plan, 12, (x, y) => stone(pen, roll, "#a09a8c", x, y, roll(0.05, 0.11)));
}

/** @param {Pen} pen @param {Plan} plan */
export function streets(pen, plan) {
  const { roll, width, depth } = plan;
  block(pen, "#47433f", 0, 0, width, depth);
  pave(pen, plan, 12, (tile) => {
    const [across, rows] = [18, 26];
    const [w, h] = [12 / across, 12 / rows];
    for (let row = 0; row < rows; row++) {
      for (let i = -1; i < across; i++) {
        const cobble = chance(row * across + ((i + across) % across));
        tile.beginPath();
        tile.roundRect((i + (row % 2) / 2) * w + cobble(0.02, 0.06), row * h + cobble(0.02, 0.05), w - cobble(0.06, 0.12), h - 0.07, 0.13);
        tile.fillStyle = shade(cobble() < 0.25 ? "#6e675c" : "#666562", cobble(0.86, 1.12));
        tile.fill();
      }
    }
  });
  wash(pen, plan, "#574a3a", (x, y) => clamp(clouds(x / 5, y / 5) * 5.5 - 2.6, 0, 0.95));
  wash(pen, plan, "#38452f", (x, y) => clamp(clouds(x / 4 + 40, y / 4) * 3 - 1.6, 0, 0.6));
  wash(pen, plan, "#16161a", (x, y) => clouds(x / 9, y / 9 + 70) * 0.9 - 0.3);
  grit(pen, plan);
  strew(plan, 0.5, (x, y) => {
    const r = roll(0.5, 1.1);
    for (let i = 0; i < 3; i++) oval(pen, "#46525f", x + roll(-r, r) * 0.7, y + roll(-r, r) * 0.25, r * roll(0.5, 0.9), r * 0.35);
    line(pen, "#a9c0d655", 0.05, [x - r * 0.4, y - r * 0.08, x + r * 0.2, y - r * 0.08]);
  });
  strew(plan, 9, (x, y) => stone(pen, roll, roll() < 0.3 ? "#96604a" : "#8d887e", x, y, roll(0.07, 0.18)));
  strew(plan, 0.9, (x, y) => plank(pen, roll, x, y, roll(0.6, 1.3)));
  strew(plan, 7, (x, y) => tuft(pen, roll, "#66763f", x, y, 0.26));
}

/** @param {Pen} pen @param {Plan} plan */
export function wasteland(pen, plan) {
  const { roll, width, depth } = plan;
  block(pen, "#85724f", 0, 0, width, depth);
  wash(pen, plan, "#5b6039", (x, y) => clamp(clouds(x / 9, y / 9) * 4.5 - 1.9, 0, 0.85));
  wash(pen, plan, "#4c3c2c", (x, y) => clamp(clouds(x / 6 + 31, y / 6) * 3 - 1.35, 0, 0.8));
  for (let i = 0; i < 3; i++) ruts(pen, plan);
  grit(pen, plan);
  strew(plan, 0.55, (x, y) => shellHole(pen, roll, x, y, roll(0.5, 1.35)));
  strew(plan, 26, (x, y) => tuft(pen, roll, "#8b8c4e", x, y, 0.34));
  strew(plan, 7, (x, y) => stone(pen, roll, "#988d79", x, y, roll(0.08, 0.22)));
}

/** The tracks of a tank that crossed the field. @param {Pen} pen @param {Plan} plan */
function ruts(pen, { width, depth, roll }) {
  const bends = [0, 1, 2, 3].map(() => roll(-0.1 * depth, 1.1 * depth));
  for (const offset of [0, 1.3]) {
    pen.beginPath();
    pen.moveTo(-1, bends[0] + offset);
    pen.bezierCurveTo(width / 3, bends[1] + offset, (2 * width) / 3, bends[2] + offset, width + 1, bends[3] + offset);
    stroke(pen, "#2e22161c", 0.6);
    stroke(pen, "#2e22162c", 0.45, [0.16, 0.16]);
  }
}

/** It is drawn shallow and faint, so as not to be taken for terrain. @param {Pen} pen @param {Chance} roll @param {number} x @param {number} y @param {number} r */
function shellHole(pen, roll, x, y, r) {
  glow(pen, "#1d1611", 0.6, x, y, r * 2.6);
  polygon(pen, fade("#a38d66", 0.3), lump(roll, x, y, r * 1.12, r * 0.92, 16, 0.14));
  polygon(pen, fade("#2a2018", 0.5), lump(roll, x, y, r * 0.85, r * 0.68, 14, 0.12));
  oval(pen, fade("#6d5a40", 0.6), x + r * 0.14, y + r * 0.16, r * 0.58, r * 0.42);
}
