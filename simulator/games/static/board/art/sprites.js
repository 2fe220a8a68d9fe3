/** Turns each piece on a lathe: a painted face, lit pixel by pixel from its profile. */

/** @import { Kind } from "../types.js" */
import { TAU, clamp, ease } from "../plane.js";
import { blank, graded } from "./pen.js";

/** @typedef {{face: HTMLCanvasElement, side: HTMLCanvasElement}} Sprite */
/** @typedef {Record<Kind, Sprite> & {shadow: HTMLCanvasElement}} Sprites */

const LIGHT = [-0.36, -0.56, 0.746];
const HALFWAY = [-0.193, -0.3, 0.934];

const FINISH = {
  white: {
    face: "#fdf3dc",
    groove: "#c9a56a",
    side: ["#b49a6e", "#ead9b4", "#8a7048"],
    gloss: 60,
    edge: 0.42,
  },
  black: {
    face: "#2e2724",
    groove: "#0e0b0a",
    side: ["#100d0c", "#3a322e", "#080606"],
    gloss: 125,
    edge: 0.4,
  },
  queen: {
    face: "#d0222f",
    groove: "#7d0d17",
    side: ["#6d0c14", "#b8222c", "#50070e"],
    gloss: 125,
    edge: 0.35,
  },
  striker: {
    face: "#f6fafb",
    groove: "",
    side: ["#7f99a6", "#dce9ee", "#5d7684"],
    gloss: 95,
    edge: 0.3,
  },
};

/** @type {(r: number, at: number, width: number) => number} */
const bump = (r, at, width) => Math.exp(-(((r - at) / width) ** 2));
/** @type {(r: number, from: number) => number} */
const shoulder = (r, from) =>
  (1 - from) * Math.sqrt(Math.max(0, 1 - (Math.max(0, r - from) / (1.02 - from)) ** 2));

/**
 * Heights, in radii. A coin has a fat rim round a dish, with a ring and a boss inside.
 *
 * @param {number} r
 */
const coinProfile = (r) =>
  shoulder(r, 0.78) +
  0.11 * ease(r, 0.56, 0.78) +
  0.04 * bump(r, 0.4, 0.075) +
  0.06 * bump(r, 0, 0.17);
/** @param {number} r */
const strikerProfile = (r) => shoulder(r, 0.82) - 0.07 * r * r - 0.012 * bump(r, 0.79, 0.03);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} radius
 * @param {string | CanvasGradient} ink
 */
function spot(context, radius, ink, x = 0, y = 0) {
  context.beginPath();
  context.arc(x, y, radius, 0, TAU);
  context.fillStyle = ink;
  context.fill();
}

/**
 * A canvas on which the piece has radius 1.
 *
 * @param {number} size
 */
function chuck(size) {
  const context = blank(size, size);
  context.setTransform(size / 2, 0, 0, size / 2, size / 2, size / 2);
  return context;
}

/**
 * A gold lotus on deep blue.
 *
 * @param {CanvasRenderingContext2D} context
 */
function inlay(context) {
  spot(context, 0.77, "#d8ac52");
  spot(
    context,
    0.72,
    graded(context.createRadialGradient(0, 0, 0.1, 0, 0, 0.72), ["#1f93b4", "#0c3a68"]),
  );
  for (const [length, ink] of /** @type {const} */ ([
    [0.56, "#e9c46f"],
    [0.68, "#f7fbfc"],
  ])) {
    context.rotate(TAU / 16);
    for (let petal = 0; petal < 8; petal++) {
      context.rotate(TAU / 8);
      context.beginPath();
      context.moveTo(0.2, 0);
      context.quadraticCurveTo(0.42, 0.16, length, 0);
      context.quadraticCurveTo(0.42, -0.16, 0.2, 0);
      context.fillStyle = ink;
      context.fill();
    }
  }
  spot(context, 0.2, "#e9c46f");
  spot(context, 0.12, "#0c3a68");
}

/** @param {Kind} kind @param {number} size */
function face(kind, size) {
  const finish = FINISH[kind];
  const context = chuck(size);
  spot(context, 1, finish.face);
  if (kind === "striker") inlay(context);
  else {
    spot(context, 0.57, finish.groove);
    spot(context, 0.52, finish.face);
    spot(context, 0.28, kind === "queen" ? "#edc56e" : finish.groove);
    spot(context, kind === "queen" ? 0.19 : 0.245, finish.face);
  }

  const profile = kind === "striker" ? strikerProfile : coinProfile;
  const pixels = context.getImageData(0, 0, size, size);
  for (let at = 0; at < size * size; at++) {
    const x = (((at % size) + 0.5) / size) * 2 - 1;
    const y = ((Math.floor(at / size) + 0.5) / size) * 2 - 1;
    const r = Math.hypot(x, y) || 1e-6;
    const slope = (profile(Math.min(r, 1) - 0.01) - profile(Math.min(r, 1) + 0.01)) / 0.02;
    /** @type {(ray: number[]) => number} */
    const facing = (ray) =>
      Math.max(0, ((slope * (x * ray[0] + y * ray[1])) / r + ray[2]) / Math.hypot(slope, 1));
    const shade = (0.6 + 0.5 * facing(LIGHT)) * (1 - finish.edge * ease(r, 0.9, 1));
    const shine = finish.gloss * (facing(HALFWAY) ** 60 + 0.2 * facing(HALFWAY) ** 9);
    for (let channel = 0; channel < 3; channel++) {
      const lit = pixels.data[at * 4 + channel] * shade;
      pixels.data[at * 4 + channel] = lit + shine * (1 - lit / 330);
    }
  }
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** @param {Kind} kind @param {number} size */
function side(kind, size) {
  const context = chuck(size);
  const [left, lit, right] = FINISH[kind].side;
  spot(context, 1, graded(context.createLinearGradient(-1, 0, 1, 0), [left, lit, left, right]));
  return context.canvas;
}

function shadow() {
  const context = chuck(64);
  const alphas = [62, 62, 62, 60, 52, 34, 15, 4, 0].map((alpha) => `rgb(44 20 4 / ${alpha}%)`);
  spot(context, 1, graded(context.createRadialGradient(0, 0, 0, 0, 0, 1), alphas));
  return context.canvas;
}

/**
 * @param {number} scale Device pixels to a millimetre.
 * @returns {Sprites}
 */
export function turnPieces(scale) {
  /**
   * Half as large again as it is shown, which a canvas shrinks without blur or jaggies.
   *
   * @param {Kind} kind
   */
  const turn = (kind) => {
    const size = clamp(Math.ceil((kind === "striker" ? 41.3 : 31) * scale * 1.6), 24, 256);
    return { face: face(kind, size), side: side(kind, size) };
  };
  return {
    white: turn("white"),
    black: turn("black"),
    queen: turn("queen"),
    striker: turn("striker"),
    shadow: shadow(),
  };
}
