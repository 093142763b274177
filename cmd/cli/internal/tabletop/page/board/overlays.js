// What a player would mark on the table: sentries' arcs, homes, markers and tracks.

import { TURN, fade, fill, glow, lettering, line, polygon, stroke, trace } from "../art/paint.js";
import { liveryOf } from "../art/sides.js";
import { has, holds, onTable } from "../scene.js";

/** @import {Box, Point} from "../types.js" */
/** @import {Stage} from "./board.js" */

/** In inches: the most that a sentry's 2D6 can give, and the side of a deployment corner. */
const [FARTHEST_SIGHT, HOME_SIDE] = [12, 18];

/** How far a ray goes before it enters a box. @param {Point} from @param {number[]} way @param {Box} box */
function freeRun(from, way, { min, max }) {
  const [x, y] = [0, 1].map((axis) => [min, max].map((side) => (side[axis] - from[axis]) / way[axis]));
  const enter = Math.max(Math.min(...x), Math.min(...y));
  return enter >= 0 && enter < Math.min(Math.max(...x), Math.max(...y)) ? enter : Infinity;
}

/** Lights the ground that each sentry watches, fading as the odds of seeing that far do. @param {Stage} stage */
export function drawArcs({ pen, camera, scene, terrain }) {
  for (const sentry of scene.models) {
    const { at } = sentry;
    if (!at || !has(sentry, "sentry") || sentry.status !== "standing") continue;
    const screens = terrain.filter((p) => p.effects.includes("blocks_sight") && !holds(p, at));
    const [x, y] = camera.toScreen(at);
    const corners = [x, y];
    for (let degrees = -45; degrees <= 45; degrees += 0.75) {
      const angle = (((sentry.facing ?? 0) + degrees) * Math.PI) / 180;
      const way = [Math.cos(angle), Math.sin(angle)];
      const reach = Math.min(FARTHEST_SIGHT, ...screens.map((box) => freeRun(at, way, box))) * camera.scale;
      corners.push(x + way[0] * reach, y - way[1] * reach);
    }
    const light = pen.createRadialGradient(x, y, 0, x, y, FARTHEST_SIGHT * camera.scale);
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
export function drawMarkers({ pen, camera, scene, squads }) {
  const { width, depth } = camera.table;
  if (squads) {
    trace(pen, [...camera.toScreen([width / 2, 0]), ...camera.toScreen([width / 2, depth])]);
    stroke(pen, "#ffffff40", 1, [8, 8]);
    trace(pen, [...camera.toScreen([0, depth / 2]), ...camera.toScreen([width, depth / 2])]);
    stroke(pen, "#ffffff40", 1, [8, 8]);
  }
  for (const marker of scene.markers) {
    const [x, y] = camera.toScreen(marker.at);
    const { colour, dashes } = liveryOf(scene.models[marker.model ?? -1]?.side ?? -1);
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((-marker.facing * Math.PI) / 180));
    if (marker.kind === "home") {
      const side = HOME_SIDE * camera.scale;
      pen.beginPath();
      pen.rect(x - side, y - side, 2 * side, 2 * side);
      stroke(pen, fade(colour, 0.55), 1.5, dashes);
    } else if (marker.kind === "edge") {
      const far = (width + depth) * camera.scale;
      line(pen, fade(colour, 0.75), 7, [x - sin * far, y + cos * far, x + sin * far, y - cos * far]);
    } else if (marker.kind === "alarm") {
      glow(pen, "#ff3a2a", 0.5, x, y, 2.2 * camera.scale);
      pen.beginPath();
      pen.arc(x, y, 1.2 * camera.scale, 0, TURN);
      stroke(pen, "#ff6b5e99", 1.5, [3, 5]);
    } else if (marker.kind === "shot_bearing" && marker.turn >= scene.turn - 1) {
      /** @param {number} out @param {number} aside */
      const along = (out, aside = 0) => [x + cos * out - sin * aside, y + sin * out + cos * aside];
      trace(pen, [...along(22), ...along(64)]);
      stroke(pen, "#ffffffd0", 1.5, [4, 4]);
      polygon(pen, "#ffffff", [...along(13), ...along(23, 5), ...along(23, -5)]);
      lettering(pen, "?", "#ffffff", 13, x + cos * 72, y + sin * 72);
    }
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
