// Draws the person's decision: who acts, how far they can go, what they can pick, and where they are pointing.

import { drawFigure, is } from "../art/figures.js";
import { GOLD, INK, TURN, fade, fill, glow, lettering, line, oval, polygon, stroke, trace } from "../art/paint.js";
import { liveryOf, traceBase } from "../art/sides.js";
import { between, distance, holds, lengthOf, middleOf, onTable } from "../scene.js";
import { hiddenBy, lies, modelAt, placeOf } from "./models.js";

/** @import {Plan} from "../orders.js" */
/** @import {Figure} from "../scene.js" */
/** @import {Box, Decision, Option, Point, Zone} from "../types.js" */
/** @import {Stage} from "./board.js" */

/**
 * The draft awaits confirming, pointed is under the pointer, and advised is the hint's. Gait is a way of moving that was picked.
 * @typedef {{decision: Decision, draft?: Plan, pointed?: Plan, advised?: Plan, gait?: Option}} Choices
 */

const ADVICE = "#7df2c8";
const DANGER = "#ff6b5e";

/** @param {Option} option */
export const hasDestination = ({ kind }) => ["place", "move", "run", "hide"].includes(kind);

/** Those of a model's unit who are on the table. @param {Stage} stage @param {Figure} model */
const unitOf = ({ scene }, model) =>
  scene.models.filter((m) => onTable(m) && (m === model || (model.unit !== undefined && m.unit === model.unit && m.side === model.side)));

/** Who acts: one warrior, or all of a squad. @param {Stage} stage @param {Decision} decision */
function actorsOf(stage, decision) {
  const actor = stage.scene.models[decision.actor ?? -1];
  if (!actor) return [];
  return stage.squads ? unitOf(stage, actor) : [actor].filter(onTable);
}

/** Where the actor's reach is measured from. @param {Stage} stage @param {Decision} decision */
export function originOf(stage, decision) {
  const actors = actorsOf(stage, decision);
  return actors.length > 0 ? middleOf(actors.map((m) => m.at ?? [0, 0])) : undefined;
}

/** The ground that an option picks, if it picks a piece or a quarter. @param {Stage} stage @param {Option} option @returns {Box | undefined} */
function groundOf({ terrain, camera }, { on, target = 0 }) {
  if (on === "piece") return terrain[target];
  if (on !== "quarter") return undefined;
  const [w, d] = [camera.table.width / 2, camera.table.depth / 2];
  const min = [(target % 2) * w, Math.floor(target / 2) * d];
  return { min, max: [min[0] + w, min[1] + d] };
}

/** The model that an option names, wherever it is. @param {Stage} stage @param {Option} option @returns {Figure | undefined} */
export const targetOf = ({ scene }, { on, target }) => (on === undefined || on === "unit" ? scene.models[target ?? -1] : undefined);

/** The models that can be clicked to take an option. @param {Stage} stage @param {Option} option */
function modelsOf(stage, option) {
  const target = targetOf(stage, option);
  if (!target) return [];
  return option.on === "unit" ? unitOf(stage, target) : [target].filter((m) => onTable(m) || lies(m));
}

/** Whether an option can be picked on the table. @param {Stage} stage @param {Option} option */
export const isRinged = (stage, option) => !option.fails && (modelsOf(stage, option).length > 0 || groundOf(stage, option) !== undefined);

/** The option whose target is at a point: a model before a piece, and that before a quarter. @param {Stage} stage @param {Decision} decision @param {Point} point */
export function optionAt(stage, { options }, point) {
  const model = modelAt(stage, point, options.flatMap((option) => modelsOf(stage, option)));
  if (model) return options.find((option) => modelsOf(stage, option).includes(model));
  const under = options.filter((option) => {
    const ground = groundOf(stage, option);
    return ground && holds(ground, point);
  });
  return under.find((option) => option.on === "piece") ?? under[0];
}

/** What goes under the figures. @param {Stage} stage @param {Choices} choices */
export function drawReach(stage, { decision, draft, pointed, advised, gait }) {
  const { pen, camera } = stage;
  const lit = [draft?.option, pointed?.option, gait];
  if (decision.zone) drawZone(stage, decision.zone, stage.scene.models[decision.actor ?? -1]?.side ?? -1);
  const origin = originOf(stage, decision);
  const reaches = new Set(decision.options.filter((o) => o.on !== "piece").map((o) => o.reach ?? 0));
  for (const reach of reaches) {
    if (!origin || !reach) continue;
    const [x, y] = camera.toScreen(origin);
    pen.beginPath();
    pen.arc(x, y, reach * camera.scale, 0, TURN);
    fill(pen, "#ffffff0c");
    stroke(pen, lit.some((option) => option?.reach === reach) ? "#ffffffe0" : "#ffffff80", 1.4, reach === Math.min(...[...reaches].filter(Boolean)) ? [] : [7, 6]);
  }
  for (const spot of gait?.spots ?? []) {
    const [x, y] = camera.toScreen(spot);
    oval(pen, GOLD, x, y, 2.5);
  }
  for (const option of decision.options.filter((o) => !o.fails)) {
    const colour = option === advised?.option ? ADVICE : GOLD;
    const ground = groundOf(stage, option);
    if (ground) {
      const [x, y, w, h] = camera.rect(ground);
      pen.beginPath();
      if (option.on === "piece") pen.roundRect(x - 4, y - 6, w + 8, h + 10, 6);
      else pen.roundRect(x + 5, y + 5, w - 10, h - 10, 6);
      fill(pen, fade(colour, lit.includes(option) ? 0.22 : 0.04));
      stroke(pen, colour, lit.includes(option) ? 3 : 1.8);
    }
    for (const model of modelsOf(stage, option)) ring(stage, model, colour, lit.includes(option) ? 1 : 0.45);
  }
  for (const model of actorsOf(stage, decision)) ring(stage, model, "#ffffff", 0.7);
}

/** @param {Stage} stage @param {Figure} model @param {string} colour @param {number} strength */
function ring(stage, model, colour, strength) {
  const { x, y, r } = placeOf(stage, model);
  const out = r + Math.min(r * 0.35, 6) + 2.5;
  glow(stage.pen, colour, strength, x, y, out + 16);
  stage.pen.beginPath();
  stage.pen.arc(x, y, out, 0, TURN);
  stroke(stage.pen, colour, 1.4 + strength * 1.4);
}

/** @param {Stage} stage @param {Zone} zone @param {number} side */
function drawZone({ pen, camera }, { area, hole, circle }, side) {
  const { colour } = liveryOf(side);
  pen.save();
  pen.beginPath();
  if (circle) {
    const [x, y] = camera.toScreen(circle.at);
    pen.rect(...camera.rect(area));
    pen.clip();
    pen.beginPath();
    pen.arc(x, y, circle.radius * camera.scale, 0, TURN);
  } else {
    pen.rect(...camera.rect(area));
  }
  if (hole) pen.rect(...camera.rect(hole));
  pen.fillStyle = fade(colour, hole ? 0.3 : 0.11);
  pen.fill("evenodd");
  stroke(pen, fade(colour, 0.9), 1.5, [6, 4]);
  pen.restore();
}

/** What goes over the figures. @param {Stage} stage @param {Choices} choices */
export function drawIntent(stage, { decision, draft, pointed, advised }) {
  const { pen, camera, scene } = stage;
  const origin = originOf(stage, decision);
  /** @param {number | undefined} id @param {string} colour */
  const pointAt = (id, colour) => {
    const model = scene.models[id ?? -1];
    if (origin && model?.at && onTable(model)) arrow(stage, [origin, model.at], colour, placeOf(stage, model).r + 5);
  };
  pointAt(decision.subject, DANGER);
  const foremost = draft ?? pointed;
  if (foremost) drawExposure(stage, foremost, origin);
  for (const { plan, colour } of [{ plan: advised, colour: ADVICE }, { plan: pointed, colour: draft ? "#9a9a9a" : "#ffffff" }, { plan: draft, colour: GOLD }]) {
    const path = plan?.preview?.path ?? [];
    if (plan && (hasDestination(plan.option) || (path.length > 1 && plan.option.kind !== "hold"))) ghost(stage, decision, path, colour);
    else if (plan) pointAt(targetOf(stage, plan.option)?.id, colour);
  }
  const [lead] = actorsOf(stage, decision);
  if (lead) {
    const { x, y, size } = placeOf(stage, lead);
    const top = y - (is(lead, "vehicle") ? size * 2.1 : size * 3.7) - 3;
    polygon(pen, "#ffffff", [x, top, x - 6, top - 9, x + 6, top - 9]);
    stroke(pen, INK, 1.2);
  }
  const hinted = advised?.action.to && advised.action !== draft?.action && advised.preview?.path.at(-1);
  if (hinted) {
    const [x, y] = camera.toScreen(hinted);
    lettering(pen, "hint", ADVICE, 12, x, y + 0.5 * camera.scale + 11);
  }
}

/** Ties to the end of a plan those who could charge it there, those who would see it, and those whom it could shoot. @param {Stage} stage @param {Plan} plan @param {Point | undefined} origin */
function drawExposure(stage, { preview }, origin) {
  const end = preview?.path.at(-1) ?? origin;
  if (!preview || !end) return;
  const { pen, camera, scene } = stage;
  const { watchers = [], chargers = [], interceptors = [], targets = [] } = preview;
  for (const model of scene.models.filter(onTable)) {
    const threatens = chargers.includes(model.id) || interceptors.includes(model.id);
    if (targets.includes(model.id)) ring(stage, model, GOLD, 0.1);
    if (!threatens && !watchers.includes(model.id)) continue;
    trace(pen, [...camera.toScreen(model.at ?? end), ...camera.toScreen(end)]);
    stroke(pen, threatens ? DANGER : "#ffffff90", threatens ? 2 : 1.2, threatens ? [7, 5] : [1, 5]);
  }
}

/** Where a plan ends on the table, as far as is known yet. @param {Stage} stage @param {Plan} plan @returns {Point | undefined} */
export function endOf(stage, { option, action, preview }) {
  const [ground, [model]] = [groundOf(stage, option), modelsOf(stage, option)];
  return model?.at ?? (ground && middleOf([ground.min, ground.max])) ?? (option.kind === "hold" ? undefined : preview?.path.at(-1)) ?? action.to;
}

/** The actor as it would stand at the end of a path. @param {Stage} stage @param {Decision} decision @param {Point[]} path @param {string} colour */
function ghost(stage, decision, path, colour) {
  const { pen } = stage;
  const actor = stage.scene.models[decision.actor ?? -1];
  if (path.length === 0) return;
  if (!actor) return drawCursor(stage, path[path.length - 1]);
  const { x, y, r, size } = placeOf(stage, { ...actor, at: path[path.length - 1] });
  const stays = path.length > 1 && lengthOf(path) < actor.radius;
  if (path.length > 1 && !stays) arrow(stage, path, colour, r + 2);
  traceBase(pen, actor.side, x, y, r);
  fill(pen, fade(colour, 0.25));
  stroke(pen, colour, 1.6);
  if (stays || is(actor, "vehicle")) return;
  pen.save();
  pen.globalAlpha = 0.55;
  pen.translate(x, y);
  drawFigure(pen, hiddenBy(stage, actor) ?? actor, liveryOf(actor.side).colour, size, stage.squads);
  pen.restore();
}

/** @param {Stage} stage @param {Point[]} path @param {string} colour @param {number} short how many pixels before the end it stops */
function arrow({ pen, camera }, path, colour, short) {
  const points = path.map((p) => camera.toScreen(p));
  points[0] = between(points[0], points[1], Math.min(camera.scale / 2 / distance(points[0], points[1]), 0.5)); // clear of the actor's base
  const [[fromX, fromY], [x, y]] = points.slice(-2);
  const angle = Math.atan2(y - fromY, x - fromX);
  const back = Math.min(short, Math.hypot(x - fromX, y - fromY));
  /** @param {number} out @param {number} aside */
  const behind = (out, aside = 0) => [x - Math.cos(angle) * out - Math.sin(angle) * aside, y - Math.sin(angle) * out + Math.cos(angle) * aside];
  trace(pen, [...points.slice(0, -1).flat(), ...behind(back + 4)]);
  stroke(pen, fade(INK, 0.5), 4.5);
  stroke(pen, colour, 2.2);
  polygon(pen, colour, [...behind(back), ...behind(back + 10, 5), ...behind(back + 10, -5)]);
}

/** The keyboard's pointer. @param {Stage} stage @param {Point} point */
export function drawCursor({ pen, camera }, point) {
  const [x, y] = camera.toScreen(point);
  for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
    line(pen, INK, 4, [x + dx * 4, y + dy * 4, x + dx * 12, y + dy * 12]);
    stroke(pen, "#ffffff", 2);
  }
}
