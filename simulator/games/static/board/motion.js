/** Reads the server's paths: where each disc is at a given time. */

/** @import { Coin, Disc, Motion, Path, Point } from "./types.js" */
import { DECELERATION } from "./geometry.js";
import { between, ease } from "./plane.js";

const DROP_SECONDS = 0.42;
const LIFT_SECONDS = 0.22;

/**
 * How far a disc slides before it stops.
 *
 * @param {number} speed
 */
export const runOf = (speed) => speed ** 2 / (2 * DECELERATION);

/**
 * How long a disc takes to slide `length`, or to stop short of it.
 *
 * @param {number} speed
 * @param {number} length
 */
export const secondsToSlide = (speed, length) =>
  (speed - Math.sqrt(Math.max(0, speed ** 2 - 2 * DECELERATION * length))) / DECELERATION;

/** @param {number[]} segment @param {number} time @returns {Point} */
export function slid([start, x, y, vx, vy], time) {
  const speed = Math.hypot(vx, vy);
  if (!speed) return { x, y };
  const elapsed = Math.min(Math.max(0, time - start), speed / DECELERATION);
  const share = elapsed - (DECELERATION * elapsed ** 2) / (2 * speed);
  return { x: x + vx * share, y: y + vy * share };
}

/** @param {Path} path @param {number} time */
const pointAt = ({ segments }, time) =>
  slid(segments.findLast(([start]) => start <= time) ?? segments[0], time);

/**
 * Where a disc stops, or tips into a pocket.
 *
 * @param {Path} path
 */
export const restingPoint = (path) => pointAt(path, path.pocket?.[0] ?? Infinity);

/**
 * The stroke's length on screen: the last coin must drop, and the striker be picked up.
 *
 * @param {Motion} motion
 */
export const secondsOf = ({ duration, paths }) =>
  Math.max(
    duration + LIFT_SECONDS,
    ...paths.map(({ pocket }) => (pocket ? pocket[0] + DROP_SECONDS : 0)),
  );

/** @param {Path} path @param {number} time @returns {Disc} */
function discAt(path, time) {
  const { kind, pocket } = path;
  if (!pocket || time < pocket[0]) return { kind, ...pointAt(path, time) };
  const hole = {
    x: pocket[1],
    y: pocket[2],
    depth: Math.min(1, (time - pocket[0]) / DROP_SECONDS),
  };
  return { kind, hole, ...between(restingPoint(path), hole, 1 - (1 - hole.depth) ** 5) };
}

/** @param {Coin[]} coins Before the stroke. @param {Motion} motion @param {number} time */
export function discsAt(coins, motion, time) {
  /** @type {Disc[]} */
  const discs = [...coins];
  for (const path of motion.paths) {
    const disc = discAt(path, time);
    const lifted = ease(time - motion.duration, 0, LIFT_SECONDS);
    if (path.coin === null) discs.push({ ...disc, alpha: 1 - lifted, lift: 30 * lifted });
    else discs[path.coin] = disc;
  }
  return discs;
}

/** @param {Coin[]} coins Before the stroke. @param {Motion} motion @returns {Coin[]} */
export function coinsAfter(coins, { paths }) {
  return coins.flatMap((coin, index) => {
    const path = paths.find((moved) => moved.coin === index);
    if (!path) return [coin];
    return path.pocket ? [] : [{ kind: coin.kind, ...restingPoint(path) }];
  });
}
