// Figures that stand on a base of radius 10, face east, and are about 30 tall. A model's look comes from its scenario's
// vocabulary, then from its traits and gear and, where those do not tell, from its name.

import { TOKEN } from "../vocabulary.js";
import { GOLD, disc, part, rod, shade, sheet } from "./paint.js";

/** @import {Pen} from "./paint.js" */
/** @typedef {import("../types.js").Model & {figure?: string}} Model */

const STEEL = "#d3d9df";
const WOOD = "#9a6f42";
const LEATHER = "#4b3a2e";
const GUNMETAL = "#3c4048";

/** Names that tell a warrior's look. */
const HOODED = /assassin|acolyte|desperado|necro|dreg/i; // as in "Assassin Adept"
const BLACK_FURRED = /black|assassin/i; // as in "Assassin Adept"
const RODENT = /\brat\b/i; // as in "Giant Rat"

/** @param {Model} model @param {string} trait */
export const is = (model, trait) => model.traits?.includes(trait) ?? false;

/** @param {Model} model @param {RegExp} pattern */
const carries = (model, pattern) => model.gear?.some((item) => pattern.test(item)) ?? false;

/** The first that a warrior carries is the one in his hand, at (7, -13). @type {[RegExp, (pen: Pen) => void][]} */
const WEAPONS = [
  [/crossbow/, (pen) => {
    rod(pen, WOOD, 2, "M0-12L14-16");
    rod(pen, STEEL, 1.3, "M9-22Q16-17 12-9");
  }],
  [/bow/, (pen) => {
    rod(pen, "#e8dfc8", 0.2, "M6-27V0");
    rod(pen, "#c8954f", 1.5, "M6-27Q15-13 6 0");
  }],
  [/halberd/, (pen) => {
    rod(pen, WOOD, 1.3, "M6 0L9-33");
    part(pen, STEEL, "M9-37L10-31L15-33Q16-28 14-25L9-28L5-29L8-31Z");
  }],
  [/spear/, (pen) => {
    rod(pen, WOOD, 1.3, "M6 0L9-31");
    part(pen, STEEL, "M9.6-39L11.5-32L9-29L7-32.5Z");
  }],
  [/sword|blade|two-handed|hand weapon/, (pen) => {
    part(pen, STEEL, "M6.5-15L12-29L14.5-31L14.5-27.5L9-14Z");
    rod(pen, GOLD, 1.2, "M5-16L11-13.5");
  }],
  [/axe/, (pen) => {
    rod(pen, WOOD, 1.5, "M6-10L11-26");
    part(pen, STEEL, "M10-26L16-28Q17.5-23 14-19L9.5-22Z");
  }],
  [/club/, (pen) => part(pen, WOOD, "M6-12L9.5-25Q13-29 14.5-24L8-11Z")],
  [/pistol/, (pen) => rod(pen, GUNMETAL, 2, "M7-12L8-15L15-16")],
  [/^/, (pen) => part(pen, STEEL, "M7-15L14-21L9-12.5Z")],
];

/** @param {Pen} pen @param {Model} model @param {string} colour @param {string} skin */
function arms(pen, model, colour, skin) {
  WEAPONS.find(([pattern]) => carries(model, pattern) || pattern.test(""))?.[1](pen);
  rod(pen, shade(colour, 0.85), 2.6, "M3.5-17.5L6.5-13.5");
  part(pen, skin, disc(7.3, -13, 1.7), 0.8);
  if (is(model, "shield") || is(model, "buckler")) {
    part(pen, "#ece4d0", "M-10-18H-1V-12Q-1-7-5.5-5Q-10-7-10-12Z");
    part(pen, shade(colour, 0.8), "M-9.5-17.5H-5.5V-5.6Q-9.5-7.5-9.5-12Z", 0);
  } else {
    rod(pen, shade(colour, 0.7), 2.6, "M-4.5-17.5L-6.5-11");
  }
}

/** @param {Pen} pen @param {Model} model @param {string} colour */
function man(pen, model, colour) {
  const dead = /zombie|ghoul|vampire|skelet/i.test(model.name);
  const skin = dead ? "#b4c4ad" : "#edbf98";
  if (is(model, "hero") || is(model, "leader")) part(pen, is(model, "leader") ? "#a8242c" : shade(colour, 0.45), "M-4-20Q-10-12-11-1Q-4 0 3-4Z");
  part(pen, LEATHER, "M-4.5-9L-5.5 1.5H-1L0-5L1.5 1.5H6.5L4.5-9Z");
  part(pen, colour, dead ? "M-5-19Q0-21.5 5-19L6-6L3-8L1-5L-2-8L-6-6Z" : "M-5-19Q0-21.5 5-19L6.2-6.5Q0-4.5-6.2-6.5Z");
  part(pen, "#00000030", "M-5-19L-1.5-20L-2-6L-6-6.5Z", 0);
  if (carries(model, /armour/)) part(pen, STEEL, "M-3.8-19H4L3.5-13.5Q0-12-3.3-13.5Z", 0.6);
  part(pen, LEATHER, "M-5.6-11.8H5.6V-10H-5.6Z", 0);
  part(pen, skin, disc(0.6, -23.5, 4.2));
  part(pen, dead ? "#b01c1c" : "#2a1d16", disc(2.6, -23.2, 0.7), 0);
  if (HOODED.test(model.name)) {
    part(pen, "#34303f", "M5.5-25Q2-31-3-29L-7-30Q-5-25-5.5-19L0-19Q-1-25 5.5-25Z");
  } else if (is(model, "helmet") || is(model, "shield") || carries(model, /heavy armour|halberd|spear/)) {
    part(pen, STEEL, "M-6-24L-3.8-25.5Q-3-30 .6-30Q4.5-30 5-25.5L7-24Z");
  } else if (!dead) {
    part(pen, shade(colour, 0.55), "M-5.5-24.5Q-5-30 1-29.5Q6-29 6.5-25.5Q0-26.5-5.5-24.5Z");
  }
  if (is(model, "leader")) part(pen, GOLD, "M-3.5-28L-4.5-34L-1.5-31.5L.5-35.5L2.5-31.5L5.5-34L4.5-28Z", 0.9);
  arms(pen, model, colour, skin);
}

/** @param {Pen} pen @param {Model} model @param {string} colour */
function ratman(pen, model, colour) {
  const fur = BLACK_FURRED.test(model.name) ? "#7d7570" : "#a07f5c";
  const master = is(model, "leader");
  rod(pen, "#e3a3a0", 1.3, "M-4-5Q-13-1-13-8T-10-16");
  part(pen, fur, "M-4-8L-3-3L-5.5 1.5H0L.5-4L2.5 1.5H7.5L4.5-3L5-8Z");
  part(pen, colour, "M-1-21Q4-21 6-16L6-6L3-7.5L0-4.5L-3-7L-7-5Q-8-17-1-21Z");
  if (master) part(pen, "#665d80", "M1-22Q-9-20-11-3L-7-5.5L-4-3L-1-14Z");
  part(pen, "#e3a3a0", disc(0, -27, 2.2), 0.9);
  part(pen, fur, "M2-26Q7-26 13-20.5Q8-17 2-18Z");
  part(pen, master ? "#665d80" : shade(colour, 0.6), "M7-25.5Q2-29-2-25Q-4-21-2-17.5L3.5-17.5Q2-23 7-25.5Z");
  part(pen, "#ff3a2a", disc(6.8, -22.6, 0.95), 0);
  part(pen, "#f0b0b0", disc(12.8, -20.6, 1), 0.6);
  if (master) part(pen, GOLD, "M-2.5-28L-3.5-33L-.5-31L1.5-34.5L3.5-31L6.5-33L5.5-27.5Z", 0.9);
  pen.translate(2, 4);
  arms(pen, model, colour, fur);
}

/** @param {Pen} pen @param {Model} model @param {string} colour */
function hound(pen, model, colour) {
  const coat = /wolf/i.test(model.name) ? "#868b96" : "#9c7448";
  rod(pen, coat, 1.8, "M-9-11Q-13-13-13-18");
  for (const leg of ["M-7-8L-8.5-3L-7 1", "M-4-8L-4 0", "M3-8L2.5 0", "M6-9L7.5 1"]) rod(pen, shade(coat, 0.8), 2, leg);
  part(pen, coat, "M-10-10Q-9-14-2-13L4-15L5-22L8-19Q11-19 12-16.5L16-15Q15-11.5 9-12Q8-6 3-6L-4-7.5Q-10-5-10-10Z");
  part(pen, colour, "M-5-13.3L3-14.6L4.5-6.5L-4-7.5Z", 0.8);
  part(pen, "#ffe27a", disc(10, -16.5, 0.8), 0);
}

/** Vermin glow, where a warband's own wear its colour. @param {Pen} pen @param {Model} model @param {string} colour */
function rodent(pen, model, colour) {
  const wild = model.figure === "vermin";
  const fur = wild ? "#c9b9a0" : "#8d7358";
  rod(pen, "#eaa9a6", 1.3, "M-8-3Q-15-1-14-8T-11-16");
  for (const leg of ["M-5-3L-3 1", "M4-3L6 1"]) rod(pen, "#eaa9a6", 1.5, leg);
  part(pen, fur, "M-10-4Q-10-14-1-13.5Q4-13 7-10Q11-9 15-4.5Q10-2 5-2.5Q-8 1-10-4Z");
  part(pen, wild ? "#52f08a" : colour, wild ? "M-7-11L-7-16L-4-12.5L-2-19L.5-12.5L3.5-16L3.5-10.5Q-2-9-7-11Z" : "M-5-13L1-13.3L2-2L-4-1.5Z", 0.8);
  part(pen, "#eaa9a6", disc(6, -11, 2.1), 0.8);
  part(pen, wild ? "#0c8a3c" : "#ff3a2a", disc(10, -6.8, 0.95), 0);
}

/** @param {Pen} pen @param {Model} model @param {number} y the height of the gun */
function gun(pen, model, y) {
  pen.translate(0, y);
  if (carries(model, /cannon|launcher|heavy|lance/)) part(pen, GUNMETAL, "M-6-3H10V-2H18V1H10V3H-6Z");
  else part(pen, GUNMETAL, "M-1-2H10V-1H14V1H9V2H7V5H4.5V2H-1Z");
  part(pen, carries(model, /plasma|blaster|melta|flamer/) ? "#7dfff0" : "#9aa2ad", "M2-1.2H8V0H2Z", 0);
  pen.translate(0, -y);
  if (carries(model, /power|agoniser/)) rod(pen, "#9fe8ff", 1.5, "M-9-13L-13-29");
}

/** @param {Pen} pen @param {Model} model @param {string} colour */
function marine(pen, model, colour) {
  if (is(model, "character")) part(pen, "#a8242c", "M-6-21Q-12-12-12 0H8L6-21Z");
  part(pen, GUNMETAL, "M-8-27H-4V-24H4V-27H8V-17H-8Z");
  part(pen, shade(colour, 0.68), "M-5-10L-8 2H-1.5L0-5L1.5 2H8L5-10Z");
  part(pen, shade(colour, 0.9), "M-6-21H6L5-9H-5Z");
  part(pen, "#efe4c8", "M-3-26Q-7-28-6-33Q-4-29-1-28ZM4-26Q8-28 7-33Q5-29 2-28Z", 0.7);
  part(pen, is(model, "character") ? GOLD : colour, disc(0.5, -24, 4));
  part(pen, "#14110e", "M-1-25.2H4.4V-23H-1Z", 0);
  part(pen, "#8dff7a", "M1-24.7H4V-23.5H1Z", 0);
  for (const x of [-7, 7]) {
    part(pen, colour, `M${x - 4.2}-15.5a4.2 6 0 0 1 8.4 0Z`);
    part(pen, GOLD, `M${x - 4.2}-16.2h8.4v1.4h-8.4Z`, 0.5);
  }
  gun(pen, model, -12);
}

/** @param {Pen} pen @param {Model} model @param {string} colour */
function raider(pen, model, colour) {
  if (is(model, "jump_pack")) part(pen, "#4b3f6b", "M0-18L-8-31L-17-22L-12-21L-13-13L-8-16L0-12L8-16L13-13L12-21L17-22L8-31Z");
  if (is(model, "character")) part(pen, "#7b2fa0", "M-4-20Q-11-12-11 0H5Z");
  part(pen, shade(colour, 0.68), "M-3.5-11L-6 1.5H-2.5L0-6L3 1.5H6.5L3.5-11Z");
  part(pen, is(model, "infiltrator") ? shade(colour, 0.6) : colour, "M-9-23L-3-20.5H3L9-23L5-16L3-12L5-7L0-9L-5-7L-3-12L-5-16Z");
  const helm = is(model, "infiltrator") ? "#e9edf2" : is(model, "character") ? GOLD : shade(colour, 1.15);
  part(pen, helm, "M-2.5-34Q4-30 4-23.5L1.5-19.5Q-4-21-3.5-26Z");
  part(pen, "#ff3a4a", "M0-25L3.8-24.5L3-23L.5-23.5Z", 0);
  gun(pen, model, -13.5);
}

/** @param {Pen} pen @param {Model} _ @param {string} colour */
function walker(pen, _, colour) {
  for (const x of [-4.5, 4.5]) part(pen, GUNMETAL, `M${x - 1.8}-6h3.6v6l1.7 3h-7l1.7-3Z`, 0.6);
  part(pen, GUNMETAL, "M-5-20h2v4h-2ZM3-20h2v4h-2Z", 0.6);
  part(pen, colour, "M-7-15L-5-17.5H5L7-15V-7L4-4.5H-4L-7-7Z", 0.6);
  part(pen, "#efe4c8", "M-2.2-16H2.2V-8L0-6L-2.2-8Z", 0.5);
  part(pen, "#d42a1e", "M-1.5-13.5H1.5V-12.5H-1.5Z", 0);
  part(pen, shade(colour, 0.7), "M-11-15H-7V-7L-8-3L-9-6L-10.5-3L-11-7ZM7-15H11V-8H7Z", 0.6);
  part(pen, GUNMETAL, "M8-12H15.5V-9.5H8Z", 0.6);
}

/** @param {Pen} pen */
function bystander(pen) {
  part(pen, "#f6f1e4", "M-4-19Q0-21 4-19L7 1H-7Z");
  part(pen, "#b48be0", "M-1.3-20H1.3L2 1H-2Z", 0);
  rod(pen, "#8a6a3c", 1, "M-4.8-14H4.8M-5.2-11.5H5.2");
  part(pen, "#edbf98", disc(0, -23.5, 4.2));
  part(pen, "#f6f1e4", "M-4.8-23Q-5-30 0-30T4.8-23Q0-28-4.8-23Z");
}

/** A shape in the gloom, which may be nobody. @param {Pen} pen @param {Model} _ @param {string} colour */
function lurker(pen, _, colour) {
  part(pen, "#211d29", "M0-25Q6-23 6-16Q9-8 8 0L4-2L1 1L-3-2L-8 0Q-9-8-6-16Q-6-23 0-25Z");
  pen.strokeStyle = colour;
  pen.lineWidth = 1;
  pen.stroke(new Path2D("M-8 0Q-9-8-6-16Q-6-23 0-25Q6-23 6-16Q9-8 8 0"));
  part(pen, colour, "M-3.6-18.5L-.8-17.5L-3-16ZM3.6-18.5L.8-17.5L3-16Z", 0);
}

/** @param {Model} model @param {boolean} squads @returns {(pen: Pen, model: Model, colour: string) => void} */
function painterOf(model, squads) {
  if (is(model, TOKEN)) return lurker;
  if (model.figure === "bystander") return bystander;
  if (is(model, "walker")) return walker;
  if (model.figure === "vermin" || (is(model, "animal") && RODENT.test(model.name))) return rodent;
  if (is(model, "animal")) return hound;
  if (squads) return model.profile.t >= 4 ? marine : raider;
  return /skaven|runner|vermin|adept|eshin/i.test(model.name) ? ratman : man;
}

/** A sprite's extent, in the figure's units. */
const FRAME = { x: -20, y: -41, w: 42, h: 47 };

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/**
 * Draws a figure with its feet at the origin, for a base of radius r.
 * @param {Pen} pen @param {Model} model @param {string} colour @param {number} r @param {boolean} squads
 */
export function drawFigure(pen, model, colour, r, squads) {
  const detail = Math.min(Math.ceil(r * devicePixelRatio * 0.6) / 4, 16);
  const key = JSON.stringify([model.name, model.figure, model.traits, model.gear, model.profile.t, colour, squads, detail]);
  let sprite = sprites.get(key);
  if (!sprite) {
    if (sprites.size > 400) sprites.clear();
    const own = sheet(FRAME.w * detail, FRAME.h * detail);
    own.scale(own.canvas.width / FRAME.w, own.canvas.height / FRAME.h);
    own.translate(-FRAME.x, -FRAME.y);
    own.lineJoin = own.lineCap = "round";
    painterOf(model, squads)(own, model, colour);
    sprites.set(key, (sprite = own.canvas));
  }
  const unit = r / 10;
  pen.drawImage(sprite, FRAME.x * unit, FRAME.y * unit, FRAME.w * unit, FRAME.h * unit);
}

/** A tank or skimmer is seen from above, since its facing matters. @param {Pen} pen @param {Model} model @param {string} colour */
export function drawHull(pen, model, colour) {
  if (is(model, "skimmer")) {
    part(pen, "#2f3550", "M-6-3L-9-7.5L1-5L4-6.5L2-2.5V2.5L4 6.5L1 5L-9 7.5L-6 3Z", 0.3);
    part(pen, colour, "M11 0Q4-4-5-3.4L-9-1.5V1.5L-5 3.4Q4 4 11 0Z", 0.3);
    part(pen, "#20243a", "M4 0L2-1.9H-6V1.9H2Z", 0.2);
    part(pen, "#8b4fb8", "M0 0Q-3-6-7-5.5Q-4.5-2.5-5.5 0Z", 0.25);
    for (const y of [-4.6, 0, 4.6]) part(pen, STEEL, `M${y ? -1 : 3} ${y - 0.35}h6.5v.7h-6.5Z`, 0.2);
    return;
  }
  for (const y of [-6.8, 3.6]) part(pen, "#33302c", `M-7.5 ${y}h15v3.2h-15Z`, 0.3);
  part(pen, shade(colour, 0.8), "M-8-4.8H5.5L9-2V2L5.5 4.8H-8Z", 0.3);
  part(pen, GUNMETAL, "M0-.7H11V.7H0Z", 0.3);
  part(pen, colour, disc(-1, 0, 3.2), 0.3);
}
