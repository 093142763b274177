// The table at one moment, and how an event changes it, as docs/replays.md lays down.

import { TOKEN, figureOf } from "./vocabulary.js";

/** @import {GameEvent, Marker, Model, Opening, Point, View} from "./types.js" */

/**
 * A model, with its seat's number, its latest move, and whether it looks west. Hop is how far it is off the ground.
 * Its link is sorted into the model that holds it, the warrior that it hides, or the piece that it slept in.
 * @typedef {Model & {side: number, figure?: string, holder?: number, hides?: number, bed?: number, trail?: Point[], west?: boolean, hop?: number}} Figure
 */
/** @typedef {{turn: number, active?: string, phase: string, models: Figure[], markers: Marker[]}} Scene */

/** @param {Opening} start @param {string[]} seats @returns {Scene} */
export function sceneAtStart(start, seats) {
  const models = start.models.map((m) => ({ ...m, side: seats.indexOf(m.seat ?? ""), figure: figureOf(start.vocabulary, m) }));
  return { turn: 0, phase: "set_up", models, markers: [] };
}

/** @param {Scene} scene @returns {Scene} */
export const copyOf = (scene) => ({ ...scene, models: scene.models.map((m) => ({ ...m })), markers: [...scene.markers] });

/** What a model's link means now. @param {Figure} m */
const tieOf = (m) => (m.traits?.includes(TOKEN) ? "hides" : m.status === "asleep" || m.bed !== undefined ? "bed" : "holder");

/** @param {Scene} scene @param {GameEvent} event @param {number} middle how far east the table's centre is */
export function apply(scene, event, middle) {
  const { type, model, at, path, turn, facing = 0 } = event;
  if (type === "phase") {
    if (scene.active !== event.seat || scene.turn !== turn) {
      for (const m of scene.models) if (m.seat === event.seat) m.trail = undefined;
    }
    Object.assign(scene, { active: event.seat, phase: event.phase });
  }
  scene.turn = turn;
  if (type === "marker" && at) scene.markers.push({ kind: event.marker ?? "", model, at, facing, turn });
  const m = scene.models[model ?? -1];
  if (!m) return;
  if (type === "place" && at) Object.assign(m, { at, status: event.status, trail: undefined, west: at[0] > middle });
  else if (type === "move" && path) Object.assign(m, { at: path.at(-1), trail: path, west: path[path.length - 1][0] < path[0][0] });
  else if (type === "face") Object.assign(m, { facing, west: Math.cos((facing * Math.PI) / 180) < 0 });
  else if (type === "status") Object.assign(m, { status: event.status });
  else if (type === "wounds") m.wounds = event.wounds ?? 0;
  else if (type === "conditions") m.conditions = event.conditions;
  else if (type === "link") m[tieOf(m)] = event.target;
  else {
    const foe = scene.models[event.target ?? -1]?.at;
    if (foe && m.at && type !== "roll") m.west = foe[0] < m.at[0];
  }
}

/** Lays the server's view over a scene of the same moment: it knows conditions that no event tells. @param {Scene} scene @param {View} view @returns {Scene} */
export function withView(scene, view) {
  const models = scene.models.map((m, id) => {
    const seen = view.models[id];
    const now = { ...m, conditions: undefined, ...seen, at: seen.at ?? m.at };
    return { ...now, [tieOf(now)]: seen.link };
  });
  return { ...scene, turn: view.turn, active: view.active, phase: view.phase, models };
}

/** @param {Model} model */
export const onTable = (model) => model.at !== undefined && ["standing", "knocked_down", "stunned"].includes(model.status);

/** @param {Model} model @param {string} condition */
export const has = (model, condition) => model.conditions?.includes(condition) ?? false;

/** @param {Point} p @param {Point} q */
export const distance = (p, q) => Math.hypot(q[0] - p[0], q[1] - p[1]);

/** @param {Point} p @param {Point} q @param {number} t */
export const between = (p, q, t) => [p[0] + (q[0] - p[0]) * t, p[1] + (q[1] - p[1]) * t];

/** @param {Point[]} path */
export const lengthOf = (path) => path.reduce((sum, p, i) => sum + (i ? distance(path[i - 1], p) : 0), 0);

/** The part of a path that is covered after a fraction of its length. @param {Point[]} path @param {number} fraction */
export function partOf(path, fraction) {
  let left = lengthOf(path) * fraction;
  for (let i = 1; i < path.length; i++) {
    const leg = distance(path[i - 1], path[i]);
    if (left < leg) return [...path.slice(0, i), between(path[i - 1], path[i], left / leg)];
    left -= leg;
  }
  return path;
}

/** @param {Point[]} points @returns {Point} */
export const middleOf = (points) => [0, 1].map((axis) => points.reduce((sum, p) => sum + p[axis], 0) / points.length);

/** @param {import("./types.js").Box} box @param {Point} point */
export const holds = ({ min, max }, [x, y]) => x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
