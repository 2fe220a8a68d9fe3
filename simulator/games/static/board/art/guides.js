/** Draws where a strike will go: the guides, and a hint's paths. */

/** @import { Pen } from "./pen.js" */
/** @import { Aim } from "../aim.js" */
/** @import { Coin, Guide, Motion, Point } from "../types.js" */
import { COIN_RADIUS, POCKET_RADIUS, STRIKER_RADIUS } from "../geometry.js";
import { restingPoint, runOf } from "../motion.js";
import { along, arc, distance, rotated } from "../plane.js";
import { cast, rebound } from "../rays.js";

const STRIKER_INK = "#0d5688";
const COIN_INK = "#b3202a";
const HINT_INK = "#1c7a45";
const HALO = "rgb(255 252 240 / 62%)";

/**
 * A line with a pale edge, to read over wood and markings alike.
 *
 * @param {Pen} pen
 * @param {Point[]} points
 * @param {string} ink
 */
function chalk(pen, points, ink, dotted = false) {
  const width = pen.atLeast(1.8, 1.3) * (dotted ? 1.35 : 1);
  const dash = dotted ? [0.01, width * 2.6] : [];
  pen.line(points, HALO, width * 2, { dash });
  pen.line(points, ink, width, { dash });
}

/**
 * @param {Pen} pen
 * @param {Point} tip
 * @param {Point} direction
 * @param {string} ink
 */
function arrowhead(pen, tip, direction, ink) {
  const size = pen.atLeast(10, 6);
  const [left, right] = [0.5, -0.5].map((turn) => along(tip, rotated(direction, turn), -size));
  chalk(pen, [left, tip, right], ink);
}

/**
 * @param {Pen} pen
 * @param {Aim} aim
 * @param {Coin[]} coins
 * @param {Guide} guide
 */
export function drawGuide(pen, aim, coins, guide) {
  const { origin, direction } = aim;
  if (guide === "off") {
    // With no guide at all, a keyboard could not tell where it points.
    arrowhead(
      pen,
      along(origin, direction, pen.atLeast(STRIKER_RADIUS + 34, 36)),
      direction,
      STRIKER_INK,
    );
    return;
  }
  const contact = cast(origin, direction, STRIKER_RADIUS, coins);
  const run = runOf(aim.speed);
  const clear = Math.max(0, contact.length - STRIKER_RADIUS);
  // The line is solid as far as the striker will slide.
  if (run < clear)
    chalk(pen, [along(origin, direction, run), along(origin, direction, clear)], STRIKER_INK, true);
  chalk(pen, [origin, along(origin, direction, Math.min(run, clear))], STRIKER_INK);
  const outline = arc(contact.point, STRIKER_RADIUS);
  pen.fill(outline, "rgb(255 255 255 / 30%)");
  chalk(pen, outline, STRIKER_INK);

  if (contact.coin && guide !== "short") {
    const { coin, normal } = contact;
    const onward = cast(
      coin,
      normal,
      COIN_RADIUS,
      coins.filter((other) => other !== coin),
    );
    const length = Math.max(
      COIN_RADIUS + 22,
      Math.min(onward.length, guide === "full" ? Infinity : 150),
    );
    const tip = along(coin, normal, length);
    chalk(pen, [coin, tip], COIN_INK);
    arrowhead(pen, tip, normal, COIN_INK);
  }
  if (guide === "full" && contact.on !== "pocket") {
    const after = rebound(direction, contact);
    const next = cast(
      contact.point,
      after,
      STRIKER_RADIUS,
      coins.filter((other) => other !== contact.coin),
    );
    const length = Math.min(next.length, contact.coin ? 130 : Infinity);
    if (length > STRIKER_RADIUS) {
      chalk(
        pen,
        [STRIKER_RADIUS, length].map((step) => along(contact.point, after, step)),
        STRIKER_INK,
        true,
      );
    }
  }
}

/**
 * The way of each coin that drops, and the striker's until the first of them moves. If none
 * drops, that is until any coin moves.
 *
 * @param {Pen} pen
 * @param {Motion} motion
 * @param {boolean} plain It is a record of a shot, and no advice.
 */
export function drawHint(pen, { paths }, plain = false) {
  const ink = plain ? STRIKER_INK : HINT_INK;
  const moved = paths.filter((path) => path.coin !== null);
  const dropped = moved.filter((path) => path.pocket);
  const struck = Math.min(...(dropped.length ? dropped : moved).map((path) => path.segments[0][0]));
  for (const path of paths) {
    const striker = path.kind === "striker";
    const corners = path.segments.map(([, x, y]) => ({ x, y }));
    const points = [...corners, restingPoint(path)];
    if (striker) {
      const approach = Number.isFinite(struck)
        ? corners.filter((_, index) => path.segments[index][0] <= struck)
        : points;
      chalk(pen, approach, ink, true);
      chalk(pen, arc(approach[approach.length - 1], STRIKER_RADIUS), ink, true);
    } else if (path.pocket) {
      chalk(pen, points, ink);
      chalk(pen, arc({ x: path.pocket[1], y: path.pocket[2] }, POCKET_RADIUS + 2), ink);
    } else if (distance(points[0], points[points.length - 1]) > COIN_RADIUS) {
      pen.line(points, `${ink}${plain ? "99" : "47"}`, pen.atLeast(1.4, 1));
    }
  }
}
