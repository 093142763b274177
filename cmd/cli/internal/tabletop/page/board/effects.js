// Draws what is happening in a beat: shots, blows and dice.

import { GOLD, INK, TURN, clamp, fade, fill, glow, lettering, line, oval, stroke, trace } from "../art/paint.js";
import { between, onTable } from "../scene.js";
import { placeOf } from "./models.js";

/** @import {Pen} from "../art/paint.js" */
/** @import {Effect} from "../cues.js" */
/** @import {Stage} from "./board.js" */

const DIE = 19;
const MOST_DICE = 10;

/** Each face's pips, as places on a grid of three by three. */
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Stage} stage @param {Effect[]} effects */
export function drawEffects(stage, effects) {
  const { pen, scene, camera, vocabulary } = stage;
  for (const { event, done } of effects) {
    const [from, to] = [event.model, event.target].map((id) => {
      const model = scene.models[id ?? -1];
      if (!model?.at || model.status === "reserve") return undefined;
      const { x, y, size } = placeOf(stage, model);
      return [x, y - Math.min(size, 18) * 1.2];
    });
    if (vocabulary.alerts.includes(event.type)) {
      pen.beginPath();
      pen.rect(...camera.rect(camera.bounds));
      stroke(pen, fade("#ff3a2a", 0.7), 4 + 26 * Math.sin(done * Math.PI));
    } else if (from && to && (event.type === "shoot" || event.test === "shoot_hit")) {
      const [head, tail] = [between(from, to, done), between(from, to, Math.max(done - 0.2, 0))];
      trace(pen, [...from, ...head]);
      stroke(pen, fade(GOLD, 0.75), 1.4, [2, 5]);
      line(pen, "#fff6d8", 2.2, [...tail, ...head]);
      glow(pen, GOLD, 0.9, head[0], head[1], 13);
    } else if (from && to && (event.type === "strike" || event.test === "melee_hit")) {
      const [x, y] = between(from, to, 0.6);
      for (const lean of [-1, 1]) line(pen, "#fff6d8", 2.2, [x - 8 * lean, y - 8, x + (16 * done - 8) * lean, y - 8 + 16 * done]);
    } else if (from && event.type === "status" && event.status === "out_of_action" && done < 1) {
      glow(pen, "#ff3a2a", 1 - done, from[0], from[1], 16 + 26 * done);
    }
  }
  drawDice(stage, effects.filter(({ event }) => event.type === "roll" && event.test !== "scatter"));
}

/** Lays the beat's dice in a row over whoever rolled first. @param {Stage} stage @param {Effect[]} rolls */
function drawDice(stage, rolls) {
  const { pen, scene, camera } = stage;
  const dice = rolls.flatMap(({ event, done }) => (event.dice ?? []).map((value) => ({ value, done, passed: event.passed }))).slice(-MOST_DICE);
  if (dice.length === 0) return;
  const { model, target } = rolls[0].event;
  const over = [model, target].map((id) => scene.models[id ?? -1]).find((m) => m?.at && (onTable(m) || m.status === "out_of_action"));
  const { x, y, size } = over ? placeOf(stage, over) : { x: camera.width / 2, y: 60, size: 0 };
  const wide = dice.length * (DIE + 4);
  const left = clamp(x - wide / 2, 4, camera.width - wide - 4);
  const top = Math.max(y - Math.min(size, 22) * 4.2 - DIE, 6);
  dice.forEach(({ value, done, passed }, i) => {
    pen.save();
    pen.translate(left + i * (DIE + 4) + DIE / 2, top + DIE / 2);
    pen.rotate(Math.max(0.5 - done, 0) * TURN * 0.6);
    drawDie(pen, value, passed);
    pen.restore();
  });
}

/** A die that fails is dark, and one that passes has a gold rim. @param {Pen} pen @param {number} value @param {boolean | undefined} passed */
function drawDie(pen, value, passed) {
  pen.beginPath();
  pen.roundRect(-DIE / 2, -DIE / 2, DIE, DIE, 4);
  stroke(pen, INK, 4);
  fill(pen, passed === false ? "#4a4448" : "#f6efdc");
  if (passed) stroke(pen, "#f0b429", 2);
  for (const pip of PIPS[value - 1] ?? []) oval(pen, passed === false ? "#ded8d8" : INK, ((pip % 3) - 1) * 4.8, (Math.floor(pip / 3) - 1) * 4.8, 1.9);
  if (!PIPS[value - 1]) lettering(pen, String(value), "#ffffff", 11, 0, 0);
}
