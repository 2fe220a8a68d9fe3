/** Where a due man in hand may be put down. The server checks again. */

/** @import { Coin, Point } from "./types.js" */
import { CIRCLE_RADIUS, COIN_RADIUS, HALF, OUTER_RADIUS } from "./geometry.js";
import { CENTRE, clamp, distance } from "./plane.js";

/** So that no rounding makes the server disagree. */
const HAIR = 0.001;

/** @param {Point} point @param {Coin[]} coins */
export function hasRoom(point, coins) {
  const out = distance(point, CENTRE);
  return (
    out <= OUTER_RADIUS - COIN_RADIUS - HAIR &&
    out >= CIRCLE_RADIUS + COIN_RADIUS + HAIR &&
    coins.every((coin) => distance(coin, point) >= 2 * COIN_RADIUS + HAIR)
  );
}

/** @param {Point} point @returns {Point} */
export function onBed({ x, y }) {
  const limit = HALF - COIN_RADIUS;
  return { x: clamp(x, -limit, limit), y: clamp(y, -limit, limit) };
}
