// Where a coin may lie. The server checks again.

import { onBed } from "../board/due.js";
import { COIN_RADIUS, POCKET_OFFSET, POCKET_RADIUS } from "../board/geometry.js";
import { arc, distance } from "../board/plane.js";
import { tenths } from "./address.js";

/** @import { Point } from "../board/types.js" */

const POCKET = { x: POCKET_OFFSET, y: POCKET_OFFSET };

/** @param {Point} point @param {Point[]} others */
const isFree = (point, others) =>
  distance({ x: Math.abs(point.x), y: Math.abs(point.y) }, POCKET) >= POCKET_RADIUS &&
  others.every((other) => distance(other, point) >= 2 * COIN_RADIUS);

/** The free spot nearest to a point, to the tenth of a millimetre that an address keeps.
 * @param {Point} wanted @param {Point[]} others @returns {Point} */
export function roomNear(wanted, others) {
  const centre = onBed(wanted);
  for (let reach = 0; ; reach += reach < 1 ? 0.1 : 1) {
    const ring = arc(centre, reach).map(onBed);
    const spot = ring.map(({ x, y }) => ({ x: tenths(x), y: tenths(y) })).find((point) => isFree(point, others));
    if (spot) return spot;
  }
}
