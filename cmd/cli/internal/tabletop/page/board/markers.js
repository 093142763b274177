// Draws markers, each in the shape that its scenario gives its kind.

import { GOLD, INK, TURN, fade, fill, glow, lettering, line, polygon, stroke, trace } from "../art/paint.js";
import { liveryOf } from "../art/sides.js";
import { distance } from "../scene.js";
import { lookOfMarker, lookUp } from "../vocabulary.js";

/** @import {Marker, Point} from "../types.js" */
/** @import {Stage} from "./board.js" */

/** A marker on screen, with its size in pixels. @typedef {Marker & {x: number, y: number, size: number, colour: string, dashes: number[]}} Laid */

/** @type {Record<string, (stage: Stage, marker: Laid) => void>} */
const SHAPES = {
  pennant({ pen, camera }, { x, y, colour }) {
    const high = Math.max(1.3 * camera.scale, 22);
    line(pen, INK, 4, [x, y, x, y - high]);
    stroke(pen, "#e8dfc8", 1.8);
    polygon(pen, colour, [x, y - high, x + high * 0.7, y - high * 0.76, x, y - high * 0.52]);
    stroke(pen, INK, 1.2);
  },

  circle({ pen }, { x, y, size, colour }) {
    glow(pen, colour, 0.35, x, y, size);
    pen.beginPath();
    pen.arc(x, y, size, 0, TURN);
    fill(pen, fade(colour, 0.1));
    stroke(pen, fade(colour, 0.75), 2, [2, 6]); // dotted, unlike the rings of a model's reach
  },

  square({ pen }, { x, y, size, colour, dashes }) {
    pen.beginPath();
    pen.rect(x - size, y - size, 2 * size, 2 * size);
    stroke(pen, fade(colour, 0.55), 1.5, dashes);
  },

  edge({ pen, camera }, { at: [east, north], colour }) {
    const { width, depth } = camera.table;
    const upright = Math.min(east, width - east) < Math.min(north, depth - north);
    const ends = upright ? [[east, -1], [east, depth + 1]] : [[-1, north], [width + 1, north]];
    line(pen, fade(colour, 0.75), 7, ends.flatMap((end) => camera.toScreen(end)));
  },

  burst({ pen, camera }, { x, y }) {
    glow(pen, "#ff3a2a", 0.5, x, y, 2.2 * camera.scale);
    pen.beginPath();
    pen.arc(x, y, 1.2 * camera.scale, 0, TURN);
    stroke(pen, "#ff6b5e99", 1.5, [3, 5]);
  },

  /** It tells where something came from, which is stale after a turn. */
  arrow({ pen, scene }, { x, y, facing, turn }) {
    if (turn < scene.turn - 1) return;
    const [cos, sin] = [Math.cos, Math.sin].map((f) => f((-facing * Math.PI) / 180));
    /** @param {number} out @param {number} aside */
    const along = (out, aside = 0) => [x + cos * out - sin * aside, y + sin * out + cos * aside];
    trace(pen, [...along(22), ...along(64)]);
    stroke(pen, "#ffffffd0", 1.5, [4, 4]);
    polygon(pen, "#ffffff", [...along(13), ...along(23, 5), ...along(23, -5)]);
    lettering(pen, "?", "#ffffff", 13, x + cos * 72, y + sin * 72);
  },
};

/** @param {Stage} stage */
export function drawMarkers(stage) {
  const { camera, scene, vocabulary } = stage;
  for (const marker of scene.markers) {
    const { shape, size = 0 } = lookOfMarker(vocabulary, marker.kind);
    const [x, y] = camera.toScreen(marker.at);
    const owner = scene.models[marker.model ?? -1];
    const { colour, dashes } = owner ? liveryOf(owner.side) : { colour: GOLD, dashes: [] };
    lookUp(SHAPES, shape)?.(stage, { ...marker, x, y, size: Math.max(size, 0) * camera.scale, colour, dashes });
  }
}

/** The pennant or circle at a point, which a player can tell only by its name. @param {Stage} stage @param {Point} point */
export const markerAt = ({ scene, vocabulary }, point) =>
  scene.markers.findLast(({ kind, at }) => {
    const { shape, size = 0 } = lookOfMarker(vocabulary, kind);
    return (shape === "pennant" || shape === "circle") && distance(at, point) <= (shape === "circle" ? size : 1.3);
  });
