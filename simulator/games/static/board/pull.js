/** How far a hand pulls, the power that it shows, and the speed that it gives. */

/** @import { Point } from "./types.js" */
import { MAX_SPEED } from "./geometry.js";
import { clamp } from "./plane.js";

/** A pull shorter than this many pixels is no pull. */
export const SLACK = 14;

const SOFTEST = 80;
const SHORTEST_REACH = 64;

/**
 * The curve spends half of the pull on the gentlest third of the speeds.
 *
 * @param {number} power
 */
export const speedOf = (power) => SOFTEST + ((MAX_SPEED - SOFTEST) * (power + 2 * power ** 2)) / 3;

/** @param {number} speed */
export const powerOf = (speed) =>
  (Math.sqrt(1 + (24 * Math.max(0, speed - SOFTEST)) / (MAX_SPEED - SOFTEST)) - 1) / 4;

/**
 * The pixels of pull that give full power: fewer where the window's edge would stop the finger.
 *
 * @param {Point} from In the window.
 * @param {Point} direction Of the pull.
 * @param {number} scale Pixels to a millimetre.
 */
export function reach(from, direction, scale) {
  /** @type {(at: number, step: number, size: number) => number} */
  const room = (at, step, size) => (step ? (step > 0 ? size - at : at) / Math.abs(step) : Infinity);
  const edge = Math.min(
    room(from.x, direction.x, innerWidth),
    room(from.y, direction.y, innerHeight),
  );
  return clamp(edge - 14, SHORTEST_REACH, clamp(280 * scale, 160, 260));
}
