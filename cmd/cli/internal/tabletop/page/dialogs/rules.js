// The briefing: a seat's goal, the rules in short, and a legend drawn with the board's own brushes.

import { penOf, stroke, trace } from "../art/paint.js";
import { paintScenery } from "../art/scenery.js";
import { Camera } from "../board/camera.js";
import { drawMarkers } from "../board/markers.js";
import { drawBases, drawFigures } from "../board/models.js";
import { drawArcs } from "../board/overlays.js";
import { byId, find, make, say } from "../dom.js";
import { recall, remember } from "../memory.js";

/** @import {Match} from "../match.js" */
/** @import {Timeline} from "../timeline.js" */
/** @import {Entry} from "../types.js" */

/** A legend's picture is so many pixels, and so many inches, across. */
const [PIXELS, INCHES] = [52, 2.8];

/** @type {Entry[]} */
const OWN = [
  { of: "side", key: "", title: "Sides", words: "A base's shape and colour give its side, and its number tells apart models of one name. A crown marks a leader." },
  { of: "lines", key: "", title: "Before you confirm", words: "A red dashed line comes from an enemy who could charge you there, and a dotted one from an enemy who would see you." },
];

/** Briefs a person the first time that they take a seat of a scenario. @param {Match} match */
export function briefOnce(match) {
  const { secret, name, person, sides } = match.report;
  const key = `briefed ${name} ${sides.find((side) => side.name === person)?.role}`;
  if (!secret || recall("localStorage", key)) return;
  remember("localStorage", key, true);
  showRules(match);
}

/** @param {Match} match */
export function showRules({ report, timeline }) {
  const { primer } = timeline.start;
  if (!primer) return;
  const mine = report.sides.find((side) => side.name === report.seat);
  say("rules-title", mine ? `${report.title}: ${mine.name === report.person ? "you play " : ""}${mine.force}` : report.title);
  say("rules-goal", primer.goal);
  const parts = { "This scenario": [primer.rules], "How it ends": [timeline.standingAt(0)?.end ?? ""], "The basics": primer.basics };
  byId("rules-text").replaceChildren(...Object.entries(parts).flatMap(([title, texts]) => (texts[0] ? [make("h3", "", title), ...texts.map((text) => make("p", "", text))] : [])));
  byId("legend").replaceChildren(...[...OWN, ...primer.legend].map((entry) => make("li", "", pictureOf(entry, timeline), make("p", "", make("b", "", entry.title), entry.words && `: ${entry.words}`))));
  const dialog = find("rules", HTMLDialogElement);
  dialog.showModal();
  byId("rules-close").focus({ preventScroll: true });
  dialog.scrollTop = 0;
}

/** @param {Entry} entry @param {Timeline} timeline */
function pictureOf({ of, key }, timeline) {
  const { start, seats, report } = timeline;
  const canvas = make("canvas");
  const table = { width: INCHES, depth: INCHES };
  const piece = of === "terrain" && start.terrain.find((p) => p.kind === key);
  if (piece) {
    paintScenery(canvas, { table: { width: 6, depth: 6 }, terrain: [{ ...piece, min: [0.8, 0.6], max: [5.2, 4.6] }] }, start.vocabulary.ground, (PIXELS / 6) * devicePixelRatio);
    return canvas;
  }
  canvas.width = canvas.height = PIXELS * devicePixelRatio;
  const pen = penOf(canvas);
  pen.scale(devicePixelRatio, devicePixelRatio);
  if (of === "lines") {
    for (const { y, colour, dashes } of [{ y: 20, colour: "#ff6b5e", dashes: [7, 5] }, { y: 34, colour: "#ffffff", dashes: [1, 4] }]) {
      trace(pen, [6, y, PIXELS - 6, y]);
      stroke(pen, colour, 2, dashes);
    }
    return canvas;
  }
  const camera = Object.assign(new Camera(table), { width: PIXELS, height: PIXELS });
  camera.zoom = PIXELS / INCHES / camera.scale;
  const { models } = timeline.sceneAt(0);
  const plain = models.filter((m) => !m.figure && m.radius < 0.7);
  const sample = (of === "figure" ? models.find((m) => m.traits?.includes(key)) : plain.find((m) => m.seat === report.seat)) ?? plain[0] ?? models[0];
  const at = [INCHES / 2, of === "marker" ? INCHES * 0.4 : INCHES * 0.25];
  const model = { ...sample, at, facing: 60, status: of === "status" ? key : "standing", conditions: of === "condition" ? [key] : [] };
  const look = start.vocabulary.markers[key];
  const vocabulary = { ...start.vocabulary, markers: { [key]: { ...look, size: INCHES * 0.35 } } };
  const shown = of === "marker" ? { models: [], markers: [{ kind: key, at, facing: 60, turn: 0 }] } : { models: [model], markers: [] };
  const stage = { pen, camera, scene: { turn: 0, phase: "", ...shown }, terrain: [], vocabulary, squads: start.squads, seats, names: [] };
  for (const draw of [drawArcs, drawMarkers, drawBases, drawFigures]) draw(stage);
  return canvas;
}
