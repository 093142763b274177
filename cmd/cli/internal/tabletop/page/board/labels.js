// The figures by which the words beside the table can be found on it: models' numbers, and inches along its edges.

import { lettering } from "../art/paint.js";
import { onTable } from "../scene.js";
import { placeOf } from "./models.js";

/** @import {Decision} from "../types.js" */
/** @import {Stage} from "./board.js" */

/** Inches between the marks of the ruler. */
const STEP = 6;

/** Marks the south and west edges, since places are told in inches from their corner. @param {Stage} stage */
export function drawRuler({ pen, camera }) {
  [camera.table.width, camera.table.depth].forEach((side, axis) => {
    const step = STEP * Math.ceil(30 / (STEP * camera.scale));
    for (let inches = 0; inches <= side; inches += step) {
      const [x, y] = camera.toScreen(axis ? [0, inches] : [inches, 0]);
      lettering(pen, String(inches), "#8b877d", 10, axis ? Math.max(x - 14, 8) : x, axis ? y : Math.min(y + 13, camera.height - 8));
    }
  });
}

/**
 * A squad shows only its first number until there is room for all. One that would run into another waits for a closer look,
 * and those that a decision names come first.
 * @param {Stage} stage @param {Decision} [decision]
 */
export function drawNumbers(stage, decision) {
  const shown = stage.scene.models.filter(onTable);
  const named = [decision?.actor, ...(decision?.options ?? []).map(({ target }) => target)];
  /** @type {{x: number, y: number, half: number}[]} */
  const drawn = [];
  for (const model of shown.toSorted((a, b) => Number(named.includes(b.id)) - Number(named.includes(a.id)))) {
    const { x, y, r } = placeOf(stage, model);
    if (stage.squads && r < 9 && model.unit !== undefined && shown.find((m) => m.unit === model.unit && m.side === model.side) !== model) continue;
    const [text, size] = [String(model.id), Math.min(Math.max(r * 0.95, 10), 14)];
    const label = [1, -1].map((side) => ({ x: x + side * (r + 3), y: y + r * 0.8, half: size * (0.35 * text.length + 0.2) }))
      .find((mine) => drawn.every((other) => Math.abs(mine.x - other.x) > mine.half + other.half || Math.abs(mine.y - other.y) > size));
    if (!label) continue;
    drawn.push(label);
    lettering(stage.pen, text, "#ffffff", size, label.x, label.y);
  }
}
