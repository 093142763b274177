// The table on screen: scenery that is painted once, under a canvas for all that moves.

import { penOf } from "../art/paint.js";
import { paintScenery } from "../art/scenery.js";
import { byId, find } from "../dom.js";
import { Camera } from "./camera.js";
import { drawCursor, drawIntent, drawReach } from "./choices.js";
import { drawEffects } from "./effects.js";
import { drawNumbers, drawRuler } from "./labels.js";
import { drawMarkers } from "./markers.js";
import { drawBases, drawFigures } from "./models.js";
import { drawArcs, drawQuarters, drawTrails } from "./overlays.js";
import { drawStanding } from "./standing.js";

/**
 * What every brush needs.
 * @typedef {{pen: import("../art/paint.js").Pen, camera: Camera, scene: import("../scene.js").Scene,
 *   terrain: import("../types.js").Piece[], vocabulary: import("../types.js").Vocabulary, squads: boolean,
 *   seats: string[], names: string[], standing?: import("../types.js").Standing}} Stage
 */

/** The scenery's longest side, in pixels. */
const MOST_PIXELS = 3600;
/** Milliseconds that zooming must rest before the scenery is painted sharp again. */
const REST = 200;

export class Board {
  canvas = find("models", HTMLCanvasElement);
  #scenery = find("scenery", HTMLCanvasElement);
  #painted = 0;
  #repaint = 0;
  /** What was last drawn. @type {Stage | undefined} */
  stage;

  /** @param {import("../timeline.js").Timeline} timeline */
  constructor({ start, seats }) {
    this.start = start;
    this.seats = seats;
    this.camera = new Camera(start.table);
  }

  close() {
    clearTimeout(this.#repaint);
  }

  #layOut() {
    const { camera, canvas } = this;
    const { clientWidth, clientHeight } = byId("board");
    Object.assign(camera, { width: clientWidth, height: clientHeight });
    camera.pan(0, 0);
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const [x, y, w, h] = camera.rect(camera.bounds);
    Object.assign(this.#scenery.style, { left: `${x}px`, top: `${y}px`, width: `${w}px`, height: `${h}px` });

    const scale = Math.min(camera.scale * devicePixelRatio, MOST_PIXELS / Math.max(...camera.bounds.max));
    if (scale <= this.#painted * 1.1) return;
    const paint = () => paintScenery(this.#scenery, this.start, this.start.vocabulary.ground, scale);
    clearTimeout(this.#repaint);
    if (this.#painted) this.#repaint = window.setTimeout(paint, REST);
    else paint();
    this.#painted = scale;
  }

  /**
   * @param {ReturnType<import("../playback.js").Playback["frame"]>} frame
   * @param {import("./choices.js").Choices} [choices] @param {import("../types.js").Point} [cursor]
   */
  draw({ scene, effects, standing }, choices, cursor) {
    this.#layOut();
    const { camera, seats } = this;
    const { terrain, vocabulary, squads, names } = this.start;
    const pen = penOf(this.canvas);
    const stage = (this.stage = { pen, camera, scene, terrain, vocabulary, squads, seats, names, standing });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);
    pen.lineJoin = pen.lineCap = "round";
    pen.save();
    pen.beginPath();
    pen.rect(...camera.rect(camera.bounds));
    pen.clip();
    drawArcs(stage);
    drawQuarters(stage);
    drawStanding(stage);
    drawMarkers(stage);
    drawTrails(stage);
    if (choices) drawReach(stage, choices);
    pen.restore();
    drawRuler(stage);
    drawBases(stage);
    drawFigures(stage);
    drawNumbers(stage, choices?.decision);
    if (choices) drawIntent(stage, choices);
    drawEffects(stage, effects);
    if (cursor) drawCursor(stage, cursor);
  }
}
