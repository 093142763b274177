// Which part of the table is on screen.

import { clamp } from "../art/paint.js";

/** @import {Point} from "../types.js" */

/** Pixels round the whole table, where a click leaves it, and inches more to the north for the heads of those who stand on that edge. */
const [MARGIN, HEADROOM] = [22, 1];
const MOST_SCALE = 72;

export class Camera {
  width = 1;
  height = 1;
  zoom = 1;

  /** @param {{width: number, depth: number}} table */
  constructor(table) {
    this.table = table;
    this.centre = [table.width / 2, table.depth / 2];
  }

  /** Pixels to the inch. */
  get scale() {
    const fit = Math.min((this.width - 2 * MARGIN) / this.table.width, (this.height - 2 * MARGIN) / (this.table.depth + HEADROOM));
    return this.zoom * Math.max(fit, 0.5);
  }

  /** @param {Point} point */
  toScreen([x, y]) {
    return [this.width / 2 + (x - this.centre[0]) * this.scale, this.height / 2 - (y - this.centre[1]) * this.scale];
  }

  /** @param {number[]} pixel @returns {Point} */
  toTable([x, y]) {
    return [this.centre[0] + (x - this.width / 2) / this.scale, this.centre[1] - (y - this.height / 2) / this.scale];
  }

  /** The screen's x, y, width and height for a box. @param {import("../types.js").Box} box @returns {[number, number, number, number]} */
  rect({ min, max }) {
    const [x, y] = this.toScreen([min[0], max[1]]);
    return [x, y, (max[0] - min[0]) * this.scale, (max[1] - min[1]) * this.scale];
  }

  get bounds() {
    return { min: [0, 0], max: [this.table.width, this.table.depth] };
  }

  /** Drags the table by so many pixels, but never out of sight. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const wanted = [this.centre[0] - dx / this.scale, this.centre[1] + dy / this.scale];
    this.centre = [this.width, this.height].map((pixels, axis) => {
      const side = this.bounds.max[axis] + axis * HEADROOM;
      const half = Math.min((pixels / 2 - MARGIN) / this.scale, side / 2);
      return clamp(wanted[axis], half, side - half);
    });
  }

  /** Zooms, keeping one point of the table where it is. @param {number} factor @param {Point} point */
  magnify(factor, point) {
    const before = this.toScreen(point);
    this.zoom = clamp(this.zoom * factor, 1, Math.max((MOST_SCALE * this.zoom) / this.scale, 1));
    const after = this.toScreen(point);
    this.pan(before[0] - after[0], before[1] - after[1]);
  }

  /** Pans as little as brings a point well into sight. @param {Point} point */
  reveal(point) {
    const [x, y] = this.toScreen(point);
    this.pan(clamp(x, this.width * 0.2, this.width * 0.8) - x, clamp(y, this.height * 0.2, this.height * 0.8) - y);
  }
}
