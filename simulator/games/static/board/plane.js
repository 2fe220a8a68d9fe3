/** Points and directions. */

/** @import { Point } from "./types.js" */

export const TAU = 2 * Math.PI;
export const DEGREE = Math.PI / 180;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/**
 * How far `value` is from `start` to `end`, eased at both.
 *
 * @type {(value: number, start?: number, end?: number) => number}
 */
export const ease = (value, start = 0, end = 1) => {
  const share = clamp((value - start) / (end - start), 0, 1);
  return share * share * (3 - 2 * share);
};

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Point, to: Point) => Point} */
export const towards = (from, to) => unit({ x: to.x - from.x, y: to.y - from.y });

/** @type {(vector: Point) => Point} */
export const unit = ({ x, y }) => {
  const length = Math.hypot(x, y) || 1;
  return { x: x / length, y: y / length };
};

/** @type {(from: Point, direction: Point, length: number) => Point} */
export const along = (from, direction, length) => ({
  x: from.x + direction.x * length,
  y: from.y + direction.y * length,
});

/** @type {(a: Point, b: Point, share: number) => Point} */
export const between = (a, b, share) => ({ x: mix(a.x, b.x, share), y: mix(a.y, b.y, share) });

/** @type {(radians: number, length?: number) => Point} */
export const polar = (radians, length = 1) => ({
  x: Math.cos(radians) * length,
  y: Math.sin(radians) * length,
});

/** @type {(point: Point, radians: number) => Point} */
export const rotated = ({ x, y }, radians) => {
  const cos = Math.cos(radians);
  const sin = Math.sin(radians);
  return { x: x * cos - y * sin, y: x * sin + y * cos };
};

/**
 * From a seat's own frame to the board's, or back.
 *
 * @type {(point: Point, top: boolean) => Point}
 */
export const seated = ({ x, y }, top) => (top ? { x: -x, y: -y } : { x, y });

/** @type {(centre: Point, radius: number, from?: number, to?: number) => Point[]} */
export const arc = (centre, radius, from = 0, to = TAU) => {
  const steps = Math.ceil(Math.abs(to - from) * (4 + Math.sqrt(radius) * 1.4)) || 1;
  return Array.from({ length: steps + 1 }, (_, step) =>
    along(centre, polar(mix(from, to, step / steps)), radius),
  );
};

export const CENTRE = { x: 0, y: 0 };
export const QUARTERS = [0, 1, 2, 3].map((quarter) => (quarter * TAU) / 4);
