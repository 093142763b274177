// What a scenario adds to its base game, as the server describes it. The page knows no scenario in any other way.

/** @import {Look, Model, Vocabulary} from "./types.js" */

/** The trait of a counter that may hide a warrior. */
export const TOKEN = "chit"; // the format's own name
/** The status of a dead model that lies there for the taking. */
export const FALLEN = "carcass"; // the format's own name

/** A name from a replay may well be "constructor". @template T @param {Record<string, T>} table @param {string} name */
export const lookUp = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

/** @param {Vocabulary} vocabulary @param {string} kind @returns {Look} */
export const lookOfMarker = ({ markers }, kind) => lookUp(markers, kind) ?? { shape: "pennant" };

/** The look of a model's condition that has a shape, if it is in one. @param {Vocabulary} vocabulary @param {Model} model @param {string} shape */
export const wears = ({ conditions }, model, shape) =>
  model.conditions?.map((name) => lookUp(conditions, name)).find((look) => look?.shape === shape);

/** A model's figure, unless it is a warrior. @param {Vocabulary} vocabulary @param {Model} model */
export const figureOf = ({ figures }, model) => model.traits?.map((trait) => lookUp(figures, trait)).find(Boolean);
