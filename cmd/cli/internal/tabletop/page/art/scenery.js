// Paints all that never moves: the ground, the terrain and the light on them.

import { barricade, building, rubble, ruin, tent, wall } from "./buildings.js";
import { meadow, stone, streets, wasteland } from "./ground.js";
import { boulder, bushes, woods } from "./nature.js";
import { TURN, block, chance, fade, fill, glow, line, oval, penOf, polygon, sheet } from "./paint.js";

/** @import {Pen, Chance, Rect} from "./paint.js" */
/** @import {View} from "../types.js" */

/** @typedef {"camp" | "city" | "field"} Setting */
/** @typedef {{x: number, y: number, reach: number, colour: string, flame: number}} Light */
/**
 * A table in the painter's terms: inches from the north-west corner, at scale pixels to the inch.
 * @typedef {{setting: Setting, width: number, depth: number, scale: number, roll: Chance, lights: Light[],
 *   pieces: (Rect & {kind: string, solid: boolean})[]}} Plan
 */

const SETTINGS = {
  camp: { ground: meadow, sky: "#6474ab", edge: 0.5 },
  city: { ground: streets, sky: "#cfd0e2", edge: 0.38 },
  field: { ground: wasteland, sky: "#f6e8d6", edge: 0.3 },
};

/** @type {Record<string, (pen: Pen, plan: Plan, piece: Rect) => void>} */
const PAINTERS = { wall, building, ruin, rubble, barricade, boulder, bushes, tent };

/**
 * Sizes a canvas to the table and paints it.
 * @param {HTMLCanvasElement} canvas @param {Pick<View, "table" | "terrain">} view @param {string} ground @param {number} scale
 */
export function paintScenery(canvas, { table: { width, depth }, terrain }, ground, scale) {
  const setting = ground === "camp" || ground === "field" ? ground : "city";
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(depth * scale);
  const pen = penOf(canvas);
  pen.scale(canvas.width / width, canvas.height / depth);
  pen.lineJoin = "round";
  const pieces = terrain.map(({ kind, min, max, effects }) => {
    const [x, y] = [Math.max(min[0], -1), Math.max(depth - max[1], -1)];
    const [w, h] = [Math.min(max[0], width + 1) - x, Math.min(depth - min[1], depth + 1) - y];
    return { kind, x, y, w, h, solid: effects.includes("blocks_move") };
  }).filter((p) => p.w > 0 && p.h > 0);
  const seed = pieces.reduce((sum, p) => sum + Math.round(100 * p.x + 7 * p.y), 1);
  /** @type {Plan} */
  const plan = { setting, width, depth, scale, pieces, roll: chance(seed), lights: [] };
  SETTINGS[setting].ground(pen, plan);
  if (setting === "camp") campfires(pen, plan);
  woods(pen, plan, pieces.filter((p) => p.kind === "woods"));
  for (const piece of pieces.toSorted((a, b) => a.y + a.h - b.y - b.h)) PAINTERS[piece.kind]?.(pen, plan, piece);
  illuminate(pen, plan);
}

/** Lays fires on open ground among the tents. @param {Pen} pen @param {Plan} plan */
function campfires(pen, plan) {
  const tents = plan.pieces.filter((p) => p.kind === "tent");
  const { roll, lights } = plan;
  for (let tries = 0; tries < 20 * tents.length && lights.length < 6; tries++) {
    const near = tents[tries % tents.length];
    const [angle, out] = [roll(0, TURN), near.w / 2 + roll(1, 1.8)];
    const [x, y] = [near.x + near.w / 2 + Math.cos(angle) * out, near.y + near.h / 2 + Math.sin(angle) * out];
    const crowded = plan.pieces.some((p) => x > p.x - 0.8 && x < p.x + p.w + 0.8 && y > p.y - 1.6 && y < p.y + p.h + 1.1);
    if (crowded || lights.some((fire) => Math.hypot(fire.x - x, fire.y - y) < 7.5)) continue;
    oval(pen, "#2a2018", x, y, 0.42, 0.3);
    for (let i = 0; i < 9; i++) stone(pen, roll, "#a8a294", x + Math.cos((i * TURN) / 9) * 0.42, y + Math.sin((i * TURN) / 9) * 0.3, 0.1);
    for (const lean of [-0.1, 0.1]) line(pen, "#5a3a20", 0.1, [x - 0.26, y + lean, x + 0.26, y - lean]);
    lights.push({ x, y, reach: 7, colour: "#ff9a3c", flame: 0.62 });
  }
}

/** @param {Pen} pen @param {Plan} plan */
function illuminate(pen, plan) {
  const { width, depth, lights, setting } = plan;
  const detail = Math.min(plan.scale / 2, 14); // coarse, which softens the shadows
  const [sky, lamp] = [0, 1].map(() => sheet(width * detail, depth * detail));
  for (const layer of [sky, lamp]) layer.scale(layer.canvas.width / width, layer.canvas.height / depth);
  block(sky, SETTINGS[setting].sky, 0, 0, width, depth);
  const dusk = sky.createRadialGradient(width / 2, depth / 2, Math.min(width, depth) * 0.3, width / 2, depth / 2, Math.hypot(width, depth) / 2);
  dusk.addColorStop(0, fade("#0a0c1c", 0));
  dusk.addColorStop(1, fade("#0a0c1c", SETTINGS[setting].edge));
  sky.fillStyle = dusk;
  sky.fillRect(0, 0, width, depth);
  sky.globalCompositeOperation = "lighter";
  for (const light of lights) {
    lamp.clearRect(0, 0, width, depth);
    glow(lamp, light.colour, 1, light.x, light.y, light.reach);
    if (light.flame) for (const piece of plan.pieces) if (piece.solid) castShadow(lamp, light, piece);
    sky.drawImage(lamp.canvas, 0, 0, width, depth);
  }
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(sky.canvas, 0, 0, width, depth);
  pen.globalCompositeOperation = "lighter";
  for (const { x, y, reach, colour } of lights) glow(pen, colour, 0.3, x, y, reach * 0.45);
  pen.globalCompositeOperation = "source-over";
  for (const light of lights) if (light.flame) flames(pen, plan.roll, light);
}

/** Rubs out the light behind a piece, but not that on the piece itself. @param {Pen} lamp @param {Light} light @param {Rect} piece */
function castShadow(lamp, light, { x, y, w, h }) {
  const corners = [[x, y], [x + w, y], [x + w, y + h], [x, y + h]];
  /** @param {number[]} corner */
  const beyond = ([cx, cy]) => [cx + (cx - light.x) * 20, cy + (cy - light.y) * 20];
  lamp.globalCompositeOperation = "destination-out";
  corners.forEach((a, i) => {
    const b = corners[(i + 1) % 4];
    const facesAway = (b[0] - a[0]) * (light.y - a[1]) - (b[1] - a[1]) * (light.x - a[0]) > 0;
    if (facesAway) polygon(lamp, "#000000c0", [...a, ...b, ...beyond(b), ...beyond(a)]);
  });
  lamp.globalCompositeOperation = "source-over";
}

/** @param {Pen} pen @param {Chance} roll @param {Light} light */
function flames(pen, roll, { x, y, flame }) {
  for (let i = 1; i < 7; i++) glow(pen, "#b9b4b8", 0.13, x + i * i * 0.03, y - flame - i * 0.3, 0.3 + i * 0.12);
  for (const [colour, size] of /** @type {const} */ ([["#e8501c", 1], ["#ffa52e", 0.74], ["#fff0b0", 0.42]])) {
    for (const lean of [-0.22, 0.24, 0]) {
      const [half, high, foot] = [flame * size * 0.42, flame * size * (1.25 - 1.9 * Math.abs(lean)), x + lean * flame * size];
      pen.beginPath();
      pen.moveTo(foot + lean * flame * 0.6 + roll(-0.04, 0.04), y - high);
      pen.bezierCurveTo(foot + half * 0.2, y - high * 0.5, foot + half * 1.5, y, foot, y + 0.08);
      pen.bezierCurveTo(foot - half * 1.5, y, foot - half * 0.2, y - high * 0.5, foot + lean * flame * 0.6, y - high);
      fill(pen, colour);
    }
  }
  for (let i = 0; i < 6; i++) oval(pen, "#ffc960", x + roll(-0.3, 0.45), y - flame * roll(1.2, 2.4), 0.022);
}
