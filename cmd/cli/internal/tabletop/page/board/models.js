// Draws the models of a scene: bases, figures, and badges for their state.

import { drawFigure, drawHull, is } from "../art/figures.js";
import { GOLD, INK, TURN, chance, fade, fill, glow, lettering, line, lump, oval, polygon, shade, stroke } from "../art/paint.js";
import { liveryOf, traceBase } from "../art/sides.js";
import { has, onTable } from "../scene.js";
import { FALLEN, TOKEN, lookUp, wears } from "../vocabulary.js";

/** @import {Pen} from "../art/paint.js" */
/** @import {Figure} from "../scene.js" */
/** @import {Stage} from "./board.js" */

/** On a wide table figures are drawn larger than life, up to this many pixels of base, so that they can be made out. */
const READABLE = 9;

/** The light round a figure that is no warrior. */
const GLOWS = { vermin: "#52f08a", bystander: "#ffffff" };

/** @param {Figure} model */
const glowOf = (model) => lookUp(GLOWS, model.figure ?? "") ?? GOLD;

/** Whether a model is drawn where it died. @param {Figure} model */
export const lies = (model) => model.at !== undefined && ["out_of_action", FALLEN].includes(model.status);

/** Where a model is on screen, the radius of its base, and the radius that its figure is drawn for. @param {Stage} stage @param {Figure} model */
export function placeOf({ camera }, model) {
  const [x, y] = camera.toScreen(model.at ?? [0, 0]);
  const r = Math.max(model.radius * camera.scale, 3);
  return { x, y, r, size: Math.max(r * 0.86, Math.min(READABLE, r * 1.1)) };
}

/** @param {Figure} model */
const hasHull = (model) => is(model, "vehicle") && !is(model, "walker");

/** The model whose base, or else whose body, is under a point of the table. @param {Stage} stage @param {import("../types.js").Point} point */
export function modelAt(stage, point, models = stage.scene.models.filter((m) => onTable(m) || m.status === FALLEN)) {
  const [px, py] = stage.camera.toScreen(point);
  /** @param {Figure} model */
  const miss = (model) => {
    const { x, y, r, size } = placeOf(stage, model);
    const onBase = Math.hypot(px - x, py - y) / Math.max(r, 7);
    const onBody = !hasHull(model) && Math.abs(px - x) < size * 0.8 && py < y && py > y - size * 3;
    return onBase <= 1.15 ? onBase : onBody ? 2 + onBase / 10 : Infinity;
  };
  return models.filter((m) => miss(m) < Infinity).sort((a, b) => miss(a) - miss(b))[0];
}

/** What lies flat: the fallen, and the bases of the rest. @param {Stage} stage */
export function drawBases(stage) {
  const { pen, scene, vocabulary } = stage;
  for (const model of scene.models.filter(lies)) fallen(stage, model);
  for (const model of scene.models.filter(onTable)) {
    const { x, y, r } = placeOf(stage, model);
    const { colour } = liveryOf(model.side);
    const keeper = scene.models[model.holder ?? -1];
    if (keeper?.at) line(pen, liveryOf(keeper.side).colour, 2.5, [x, y, ...stage.camera.toScreen(keeper.at)]);
    if (model.figure) glow(pen, glowOf(model), 0.75, x, y, r * 3.6);
    if (wears(vocabulary, model, "halo")) halo(pen, x, y, r * 1.7);
    oval(pen, "#00000055", x + r * 0.25, y + r * 0.25, r * 1.12, r * 1.02);
    traceBase(pen, model.side, x, y, r * 0.92);
    fill(pen, fade(shade(colour, 0.32), hasHull(model) || has(model, "hiding") ? 0.5 : 1));
    stroke(pen, INK, Math.min(r * 0.2, 3) + 2.2);
    stroke(pen, keeper ? liveryOf(keeper.side).colour : colour, Math.min(r * 0.2, 3) + 0.6, has(model, "hiding") ? [2, 4] : []);
    if (wears(vocabulary, model, "crosshair")) crosshair(pen, x, y, r * 1.75);
  }
}

/** @param {Stage} stage @param {Figure} model */
function fallen(stage, model) {
  const { pen } = stage;
  const { x, y, r, size } = placeOf(stage, model);
  const roll = chance(model.id);
  if (is(model, "vehicle")) glow(pen, "#000000", 0.9, x, y, r * 1.7);
  else polygon(pen, "#6a0f0fb0", lump(roll, x, y, r * 1.15, r * 0.85, 11, 0.45));
  const prize = model.status === FALLEN;
  if (prize) glow(pen, glowOf(model), 0.85, x, y, r * 3.4);
  pen.save();
  pen.globalAlpha = prize ? 1 : 0.6;
  pen.translate(x, y);
  if (hasHull(model)) {
    hull(pen, model, "#4a4540", r);
  } else {
    const beast = model.figure === "vermin" || is(model, "animal");
    pen.rotate(beast ? Math.PI : (model.west ? 1 : -1) * roll(1.3, 1.9));
    pen.translate(0, size * (beast ? 0.6 : 1.1));
    drawFigure(pen, model, shade(liveryOf(model.side).colour, 0.6), size * (prize ? 1 : 0.75), stage.squads);
  }
  pen.restore();
}

/** @param {Pen} pen @param {Figure} model @param {string} colour @param {number} r */
function hull(pen, model, colour, r) {
  pen.rotate((-(model.facing ?? 0) * Math.PI) / 180);
  pen.scale(r / 10, r / 10);
  drawHull(pen, model, colour);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} r */
function halo(pen, x, y, r) {
  glow(pen, GOLD, 0.9, x, y, r * 2);
  pen.beginPath();
  pen.arc(x, y, r, 0, TURN);
  stroke(pen, "#fff6d8", 1.6);
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} r */
function crosshair(pen, x, y, r) {
  pen.beginPath();
  pen.arc(x, y, r, 0, TURN);
  for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
    pen.moveTo(x + dx * r * 0.75, y + dy * r * 0.75);
    pen.lineTo(x + dx * r * 1.35, y + dy * r * 1.35);
  }
  stroke(pen, "#ff4d4d", 2);
}

/** What stands up, from north to south. @param {Stage} stage */
export function drawFigures(stage) {
  const { pen, scene } = stage;
  const standing = scene.models.filter(onTable).sort((a, b) => (b.at?.[1] ?? 0) - (a.at?.[1] ?? 0));
  sleepers(stage);
  for (const model of standing) {
    const { x, y, r, size } = placeOf(stage, model);
    const { colour } = liveryOf(model.side);
    pen.save();
    pen.translate(x, y);
    if (hasHull(model)) {
      hull(pen, model, colour, r);
    } else {
      pen.globalAlpha = has(model, "hiding") ? 0.62 : 1;
      pen.scale(model.west ? -1 : 1, 1);
      if (model.status !== "standing") pen.rotate(model.status === "stunned" ? -1.55 : -1.05);
      pen.translate(0, size * (model.status === "standing" ? 0.15 - 0.3 * (model.hop ?? 0) : 1));
      drawFigure(pen, hiddenBy(stage, model) ?? model, colour, size, stage.squads);
    }
    pen.restore();
  }
  for (const model of standing) badges(stage, model);
}

/** The warrior under a token, if the viewer knows of one. @param {Stage} stage @param {Figure} model */
export const hiddenBy = ({ scene }, model) => scene.models[model.hides ?? -1];

/** A row of heads on each tent that has sleepers. @param {Stage} stage */
function sleepers(stage) {
  const { pen, scene } = stage;
  const asleep = scene.models.filter((m) => m.status === "asleep" && m.at);
  for (const model of asleep) {
    const mates = asleep.filter((m) => String(m.at) === String(model.at));
    const { x, y, size } = placeOf(stage, model);
    const [r, nth] = [Math.max(size * 0.4, 4), mates.indexOf(model)];
    const left = x + (nth - (mates.length - 1) / 2) * r * 2.3;
    traceBase(pen, model.side, left, y, r);
    fill(pen, is(model, "leader") ? GOLD : liveryOf(model.side).colour);
    stroke(pen, INK, 1.4);
    line(pen, INK, 1.3, [-1, -1, 1, -1, -1, 1, 1, 1].map((d, i) => (i % 2 ? y : left) + d * r * 0.4));
  }
}

/** @param {Stage} stage @param {Figure} model */
function badges(stage, model) {
  const { pen, scene } = stage;
  const { x, y, r, size } = placeOf(stage, model);
  const small = Math.max(Math.min(size, 16), 10);
  if (is(model, TOKEN)) lettering(pen, "?", "#ffffff", small * 1.15, x + size * 0.95, y - size * 2.3);
  if (model.status === "stunned") lettering(pen, "* * *", GOLD, small * 1.1, x, y - size * 1.1);
  if (has(model, "dazed")) lettering(pen, "z", "#ffffff", small, x + size, y - size * 3);
  if (has(model, "immobilised")) lettering(pen, "×", "#ff6b5e", small * 1.6, x - r * 0.7, y + r * 0.7);
  if (has(model, "fleeing")) {
    line(pen, "#ffffff", 1.5, [x - size, y - size, x - size, y - size * 3.6]);
    polygon(pen, "#ffffff", [x - size, y - size * 3.6, x - size * 2.2, y - size * 3.2, x - size, y - size * 2.7]);
  }
  const pips = Math.min(model.profile.w, 10);
  for (let i = 0; i < pips && pips > 1; i++) {
    oval(pen, i < model.wounds ? "#ff5348" : "#2a2422", x + (i - (pips - 1) / 2) * small * 0.48, y + r + 2, small * 0.2);
    stroke(pen, i < model.wounds ? INK : "#ffffff99", 1);
  }
  scene.models.filter((m) => m.status === "carried" && m.holder === model.id).forEach((load, i) => {
    glow(pen, glowOf(load), 0.8, x, y - size * (3.3 + 0.7 * i), size * 1.8);
    pen.save();
    pen.translate(x, y - size * (3.8 + 0.7 * i));
    if (load.figure === "vermin") pen.scale(1, -1);
    else pen.transform(0, 1, -1, 0, -size * 1.1, size * 0.5); // across the shoulders
    drawFigure(pen, load, liveryOf(load.side).colour, size * 0.75, stage.squads);
    pen.restore();
  });
}
