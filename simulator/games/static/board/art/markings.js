/** What is printed on the bed. */

/** @import { Pen } from "./pen.js" */
/** @import { Point } from "../types.js" */
import {
  STRIKER_MAX_X,
  STRIKER_Y,
  BASE_CIRCLE_RADIUS,
  CENTRE_CIRCLE_RADIUS,
  OUTER_CIRCLE_RADIUS,
  POCKET_OFFSET,
  POCKET_RADIUS,
} from "../geometry.js";
import { CENTRE, DEGREE, QUARTERS, TAU, along, arc, polar, rotated } from "../plane.js";

const BLACK = "#26160e";
const RED = "#a8212a";
// The star is inlaid in woods, not inked, so that black coins stand out on it.
const MAPLE = "#f1d9a6";
const WALNUT = "#a06a35";
const PADAUK = "#c4603f";
const RED_RADIUS = 12.7;
const ARROW = { gap: 50, length: 240, curl: 31.75 };

/** @param {Pen} pen */
export function printMarkings(pen) {
  const fine = pen.atLeast(1.2, 0.62);
  for (const quarter of QUARTERS) {
    baseLines(pen, quarter, fine);
    arrow(pen, quarter + TAU / 8, fine);
  }
  rosette(pen, fine);
}

/**
 * @param {Pen} pen
 * @param {Point} centre
 * @param {number} radius To its outer edge.
 * @param {number} width
 */
function circle(pen, centre, radius, width, ink = BLACK) {
  pen.fill([...arc(centre, radius), ...arc(centre, radius - width).reverse()], ink);
}

/** @param {Pen} pen @param {number} quarter @param {number} fine */
function baseLines(pen, quarter, fine) {
  /** @type {(x: number, y: number) => Point} */
  const at = (x, y) => rotated({ x, y: STRIKER_Y + y }, quarter);
  const r = BASE_CIRCLE_RADIUS;
  pen.fill(
    [
      at(-STRIKER_MAX_X, r),
      at(STRIKER_MAX_X, r),
      at(STRIKER_MAX_X, r - fine),
      at(-STRIKER_MAX_X, r - fine),
    ],
    BLACK,
  );
  // The heavy outer line ends against the curve of each base circle.
  const [down, bite] = [quarter - TAU / 4, Math.acos((r - 5) / r)];
  const [left, right] = [at(-STRIKER_MAX_X, 0), at(STRIKER_MAX_X, 0)];
  const inset = r - fine / 2;
  pen.fill(
    [
      at(-STRIKER_MAX_X, -r),
      ...arc(left, inset, down, down + bite),
      ...arc(right, inset, down - bite, down),
      at(STRIKER_MAX_X, -r),
    ],
    BLACK,
  );
  for (const centre of [left, right]) {
    circle(pen, centre, r, fine);
    pen.fill(arc(centre, RED_RADIUS), RED);
  }
}

/**
 * @param {Pen} pen
 * @param {Point} tip
 * @param {number} heading
 * @param {number} size
 */
function barb(pen, tip, heading, size) {
  /** @type {(turn: number, length: number) => Point} */
  const back = (turn, length) => along(tip, polar(heading + turn * DEGREE), -length * size);
  pen.fill([tip, back(19, 1), back(0, 0.72), back(-19, 1)], BLACK);
}

/** @param {Pen} pen @param {number} heading @param {number} fine */
function arrow(pen, heading, fine) {
  const tip = POCKET_OFFSET * Math.SQRT2 - POCKET_RADIUS - ARROW.gap;
  const tail = tip - ARROW.length;
  pen.line([polar(heading, tail), polar(heading, tip - 8)], BLACK, fine);
  barb(pen, polar(heading, tip), heading, 15);

  const centre = polar(heading, tail + ARROW.curl);
  const opening = 52 * DEGREE;
  pen.line(arc(centre, ARROW.curl, heading + opening, heading + TAU - opening), BLACK, fine);
  for (const side of [1, -1]) {
    const end = heading + side * opening;
    const onward = end - (side * TAU) / 4;
    barb(pen, along(along(centre, polar(end), ARROW.curl), polar(onward), 7), onward, 10);
  }
  pen.fill(arc(centre, 3.4), RED);
  circle(pen, centre, 6.4, fine * 0.7);
}

/** @param {Pen} pen @param {number} fine */
function rosette(pen, fine) {
  const band = OUTER_CIRCLE_RADIUS - 10;
  pen.fill(arc(CENTRE, OUTER_CIRCLE_RADIUS), "rgb(150 88 30 / 13%)");
  circle(pen, CENTRE, OUTER_CIRCLE_RADIUS, 10, MAPLE);
  circle(pen, CENTRE, OUTER_CIRCLE_RADIUS, 2.2);
  circle(pen, CENTRE, band, fine * 0.8);
  for (let bead = 0; bead < 48; bead++) {
    const big = bead % 3 === 0;
    pen.fill(arc(polar((bead * TAU) / 48, band + 3.9), big ? 2 : 0.95), big ? RED : BLACK);
  }

  // A compass star: each point is half dark and half pale, as if it caught the light.
  for (const [offset, length, ink] of /** @type {const} */ ([
    [0.5, 59, PADAUK],
    [0, band - 2, WALNUT],
  ])) {
    for (let point = 0; point < 8; point++) {
      const heading = ((point + offset) * TAU) / 8;
      const tip = polar(heading, length);
      const [left, right] = [1, -1].map((side) => polar(heading + (side * TAU) / 16, 29));
      pen.fill([CENTRE, left, tip, right], MAPLE);
      pen.fill([CENTRE, left, tip], ink);
      pen.line([left, tip, right, CENTRE], ink, fine * 0.6);
    }
  }
  pen.fill(arc(CENTRE, CENTRE_CIRCLE_RADIUS + 3), MAPLE);
  circle(pen, CENTRE, CENTRE_CIRCLE_RADIUS + 3.4, fine * 0.7);
  pen.fill(arc(CENTRE, CENTRE_CIRCLE_RADIUS), RED);
}
