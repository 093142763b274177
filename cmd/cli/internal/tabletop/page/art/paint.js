// Brushes that all the art shares.

/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{x: number, y: number, w: number, h: number}} Rect */
/** @typedef {(low?: number, high?: number) => number} Chance */

export const INK = "#15110f";
export const GOLD = "#ffd75e";
export const TURN = 2 * Math.PI;

/** @param {number} width @param {number} height @returns {Pen} */
export function sheet(width, height) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return penOf(canvas);
}

/** @param {HTMLCanvasElement} canvas @returns {Pen} */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw the table");
  return pen;
}

/** A seeded source, so that a table looks the same each time that it is painted. @param {number} seed @returns {Chance} */
export function chance(seed) {
  let count = 0;
  return (low = 0, high = 1) => low + (high - low) * speck(seed, count++);
}

/** A fixed number from 0 to 1 for each cell of a grid. @param {number} x @param {number} y */
export function speck(x, y) {
  let h = Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca77);
  h = Math.imul(h ^ (h >>> 15), 0x2c1b3c6d);
  h = Math.imul(h ^ (h >>> 12), 0x297a2d39);
  return ((h ^ (h >>> 15)) >>> 8) / (1 << 24);
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {string} colour as #rrggbb */
export const channels = (colour) => [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16));

/** Darkens a colour for a factor below 1, and lightens it above. @param {string} colour @param {number} factor */
export function shade(colour, factor) {
  const digits = channels(colour).map((c) => Math.round(clamp(c * factor, 0, 255)).toString(16).padStart(2, "0"));
  return "#" + digits.join("");
}

/** @param {string} colour @param {number} alpha */
export const fade = (colour, alpha) => `rgb(${channels(colour).join(" ")} / ${clamp(alpha, 0, 1)})`;

/** Traces corners given as x, y, x, y and so on. @param {Pen} pen @param {number[]} corners */
export function trace(pen, corners) {
  pen.beginPath();
  for (let i = 0; i < corners.length; i += 2) pen.lineTo(corners[i], corners[i + 1]);
}

/** @param {Pen} pen @param {string} colour @param {number[]} corners */
export function polygon(pen, colour, corners) {
  trace(pen, corners);
  pen.closePath();
  fill(pen, colour);
}

/** @param {Pen} pen @param {string} colour @param {number} width @param {number[]} corners */
export function line(pen, colour, width, corners) {
  trace(pen, corners);
  stroke(pen, colour, width);
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} w @param {number} h */
export function block(pen, colour, x, y, w, h) {
  pen.fillStyle = colour;
  pen.fillRect(x, y, w, h);
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} rx */
export function oval(pen, colour, x, y, rx, ry = rx) {
  pen.beginPath();
  pen.ellipse(x, y, Math.abs(rx), Math.abs(ry), 0, 0, TURN);
  fill(pen, colour);
}

/** @param {Pen} pen @param {string | CanvasGradient} colour */
export function fill(pen, colour) {
  pen.fillStyle = colour;
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} width @param {number[]} dashes */
export function stroke(pen, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** A pool of colour that fades outwards. @param {Pen} pen @param {string} colour @param {number} alpha @param {number} x @param {number} y @param {number} r */
export function glow(pen, colour, alpha, x, y, r) {
  const light = pen.createRadialGradient(x, y, 0, x, y, r);
  for (const step of [0, 0.25, 0.5, 0.75, 1]) light.addColorStop(step, fade(colour, alpha * (1 - step) ** 1.7));
  pen.fillStyle = light;
  pen.fillRect(x - r, y - r, 2 * r, 2 * r);
}

/** The corners of a rough oval. @param {Chance} roll @param {number} x @param {number} y @param {number} rx @param {number} ry */
export function lump(roll, x, y, rx, ry, corners = 7, roughness = 0.25) {
  const start = roll(0, TURN);
  return Array.from({ length: corners }, (_, i) => {
    const angle = start + (i * TURN) / corners;
    const out = roll(1 - roughness, 1);
    return [x + Math.cos(angle) * rx * out, y + Math.sin(angle) * ry * out];
  }).flat();
}

/** Fills an SVG path and outlines it, as every part of a figure is. @param {Pen} pen @param {string} colour @param {string} path */
export function part(pen, colour, path, outline = 1.1) {
  const shape = new Path2D(path);
  pen.fillStyle = colour;
  pen.fill(shape);
  if (!outline) return;
  pen.strokeStyle = INK;
  pen.lineWidth = outline;
  pen.stroke(shape);
}

/** Strokes an SVG path over a darker copy of itself. @param {Pen} pen @param {string} colour @param {number} width @param {string} path */
export function rod(pen, colour, width, path) {
  const shape = new Path2D(path);
  pen.strokeStyle = INK;
  pen.lineWidth = width + 1.5;
  pen.stroke(shape);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(shape);
}

/** An SVG path for a circle. @param {number} x @param {number} y @param {number} r */
export const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** Writes a few outlined characters, centred. @param {Pen} pen @param {string} text @param {string} colour @param {number} size @param {number} x @param {number} y */
export function lettering(pen, text, colour, size, x, y) {
  pen.font = `700 ${size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.strokeStyle = INK;
  pen.lineWidth = size / 4;
  pen.strokeText(text, x, y);
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}
