// What a player would mark on the table: arcs of sight, quarters and tracks.

import { fade, fill, stroke, trace } from "../art/paint.js";
import { liveryOf } from "../art/sides.js";
import { holds, onTable } from "../scene.js";
import { wears } from "../vocabulary.js";

/** @import {Box, Point} from "../types.js" */
/** @import {Stage} from "./board.js" */

/** How far a ray goes before it enters a box. @param {Point} from @param {number[]} way @param {Box} box */
function freeRun(from, way, { min, max }) {
  const [x, y] = [0, 1].map((axis) => [min, max].map((side) => (side[axis] - from[axis]) / way[axis]));
  const enter = Math.max(Math.min(...x), Math.min(...y));
  return enter >= 0 && enter < Math.min(Math.max(...x), Math.max(...y)) ? enter : Infinity;
}

/** Lights the ground that models watch, fading with distance. @param {Stage} stage */
export function drawArcs({ pen, camera, scene, terrain, vocabulary }) {
  for (const model of scene.models) {
    const { at } = model;
    const sight = wears(vocabulary, model, "arc")?.size;
    if (!at || !sight || model.status !== "standing") continue;
    const screens = terrain.filter((p) => p.effects.includes("blocks_sight") && !holds(p, at));
    const [x, y] = camera.toScreen(at);
    const corners = [x, y];
    for (let degrees = -45; degrees <= 45; degrees += 0.75) {
      const angle = (((model.facing ?? 0) + degrees) * Math.PI) / 180;
      const way = [Math.cos(angle), Math.sin(angle)];
      const reach = Math.min(sight, ...screens.map((box) => freeRun(at, way, box))) * camera.scale;
      corners.push(x + way[0] * reach, y - way[1] * reach);
    }
    const light = pen.createRadialGradient(x, y, 0, x, y, sight * camera.scale);
    for (const [step, alpha] of [[0, 0.5], [0.3, 0.3], [0.6, 0.16], [1, 0.03]]) light.addColorStop(step, fade("#fff0b8", alpha));
    trace(pen, corners);
    pen.closePath();
    fill(pen, light);
    pen.strokeStyle = light;
    pen.lineWidth = 1.5;
    pen.stroke();
  }
}

/** @param {Stage} stage */
export function drawQuarters({ pen, camera, vocabulary }) {
  if (!vocabulary.quarters) return;
  const { width, depth } = camera.table;
  for (const ends of [[[width / 2, 0], [width / 2, depth]], [[0, depth / 2], [width, depth / 2]]]) {
    trace(pen, ends.flatMap((end) => camera.toScreen(end)));
    stroke(pen, "#ffffff40", 1, [8, 8]);
  }
}

/** Each model's latest move. @param {Stage} stage */
export function drawTrails({ pen, camera, scene, squads }) {
  for (const model of scene.models) {
    if (!model.trail || !onTable(model)) continue;
    const { colour, dashes } = liveryOf(model.side);
    trace(pen, model.trail.flatMap((p) => camera.toScreen(p)));
    stroke(pen, fade(colour, squads ? 0.3 : 0.5), squads ? 1.2 : 1.8, dashes);
  }
}
