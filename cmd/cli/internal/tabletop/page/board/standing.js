// Draws how the game stands: who holds what, and what the viewer has learnt of what is hidden.

import { GOLD, TURN, fade, fill, lettering, stroke } from "../art/paint.js";
import { liveryOf } from "../art/sides.js";
import { capital } from "../dom.js";
import { onTable } from "../scene.js";
import { placeOf } from "./models.js";

/** @import {Stage} from "./board.js" */

/** A bearing is known to a point of the compass, and a fan shows it for so many inches. */
const [SPREAD, FAN] = [TURN / 16, 14];

/** A clue that leaves more tokens than this open tells a player nothing. */
const MOST_SUSPECTS = 5;

/** @param {import("../types.js").Standing | undefined} standing */
export const lessonsOf = (standing) => standing?.learnt.filter((lesson) => (lesson.chits?.length ?? 0) <= MOST_SUSPECTS) ?? []; // the format's own name

/** What goes under the figures. @param {Stage} stage */
export function drawStanding(stage) {
  const { pen, camera, scene, standing, seats } = stage;
  for (const { area, seat, words } of standing?.holdings ?? []) {
    if (!area) continue;
    const [x, y, w, h] = camera.rect(area);
    const colour = seat ? liveryOf(seats.indexOf(seat)).colour : "#d8d2c2";
    pen.beginPath();
    pen.rect(x + 2, y + 2, w - 4, h - 4);
    if (seat) fill(pen, fade(colour, 0.09));
    if (seat) stroke(pen, fade(colour, 0.7), 2);
    const northern = area.min[1] + area.max[1] > camera.table.depth;
    lettering(pen, capital(words), colour, 12, x + w / 2, northern ? y + 14 : y + h - 14);
  }
  for (const { marker, bearing } of standing?.learnt ?? []) {
    if (!marker || !bearing || marker.turn < scene.turn - 1) continue;
    const [x, y] = camera.toScreen(marker.at);
    const [angle, reach] = [(-marker.facing * TURN) / 360, FAN * camera.scale];
    const light = pen.createRadialGradient(x, y, 0, x, y, reach);
    light.addColorStop(0, fade("#ff6b5e", 0.45));
    light.addColorStop(1, fade("#ff6b5e", 0));
    pen.beginPath();
    pen.moveTo(x, y);
    pen.arc(x, y, reach, angle - SPREAD, angle + SPREAD);
    fill(pen, light);
  }
  for (const model of scene.models.filter(onTable)) {
    const holder = standing?.holdings.find((h) => h.seat && (h.model === model.id || h.holder === model.id))?.seat;
    const suspect = lessonsOf(standing).some((lesson) => lesson.chits?.includes(model.id)); // the format's own name
    if (!holder && !suspect) continue;
    const { x, y, r } = placeOf(stage, model);
    pen.beginPath();
    pen.arc(x, y, r * 1.5 + 3, 0, TURN);
    stroke(pen, holder ? liveryOf(seats.indexOf(holder)).colour : GOLD, 2, holder ? [] : [2, 4]);
  }
}
