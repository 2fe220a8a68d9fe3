/** What a sliding disc meets first. This serves the guides; the server decides what happens. */

/** @import { Coin, Point } from "./types.js" */
import {
  COIN_MASS,
  COIN_RADIUS,
  DISC_RESTITUTION,
  FRAME_RESTITUTION,
  FRAME,
  POCKET_OFFSET,
  POCKET_RADIUS,
  STRIKER_MASS,
} from "./geometry.js";
import { along, towards, unit } from "./plane.js";

/**
 * @typedef {object} Contact
 * @property {"coin" | "frame" | "pocket"} on
 * @property {number} length How far the disc slides first.
 * @property {Point} point Where its centre is then.
 * @property {Point} normal Into what it meets.
 * @property {Coin} [coin]
 */

const POCKETS = [-1, 1].flatMap((x) =>
  [-1, 1].map((y) => ({ x: x * POCKET_OFFSET, y: y * POCKET_OFFSET })),
);

/**
 * @param {Point} from
 * @param {Point} direction
 * @param {Point} centre
 * @param {number} radius
 */
function lengthToCircle(from, direction, centre, radius) {
  const [x, y] = [centre.x - from.x, centre.y - from.y];
  const ahead = x * direction.x + y * direction.y;
  const halfChord = Math.sqrt(radius ** 2 - (x * direction.y - y * direction.x) ** 2);
  return ahead > 0 && halfChord > 0 ? Math.max(0, ahead - halfChord) : Infinity;
}

/**
 * @param {Point} from
 * @param {Point} direction
 * @param {number} radius
 * @param {Coin[]} coins
 * @returns {Contact}
 */
export function cast(from, direction, radius, coins) {
  /** @type {Omit<Contact, "point">} */
  let first = { on: "frame", length: Infinity, normal: direction };
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const side = Math.sign(direction[axis]);
    const length = (side * (FRAME - radius) - from[axis]) / direction[axis];
    if (side && length < first.length)
      first = { on: "frame", length, normal: { x: 0, y: 0, [axis]: side } };
  }
  for (const pocket of POCKETS) {
    const length = lengthToCircle(from, direction, pocket, POCKET_RADIUS);
    if (length < first.length) first = { on: "pocket", length, normal: direction };
  }
  for (const coin of coins) {
    const length = lengthToCircle(from, direction, coin, radius + COIN_RADIUS);
    if (length < first.length)
      first = { on: "coin", length, coin, normal: towards(along(from, direction, length), coin) };
  }
  return { ...first, point: along(from, direction, first.length) };
}

/**
 * The striker's direction after a contact.
 *
 * @param {Point} direction
 * @param {Contact} contact
 */
export function rebound(direction, { on, normal }) {
  const loss =
    on === "frame"
      ? 1 + FRAME_RESTITUTION
      : ((1 + DISC_RESTITUTION) * COIN_MASS) / (COIN_MASS + STRIKER_MASS);
  return unit(along(direction, normal, -loss * (direction.x * normal.x + direction.y * normal.y)));
}
