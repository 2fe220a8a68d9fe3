/** The striker in hand: where it sits on its line, where it points, and how hard. */

/** @import { Coin, Colour, Point, Strike } from "./types.js" */
import {
  STRIKER_MAX_X,
  STRIKER_Y,
  BASE_CIRCLE_RADIUS,
  COIN_RADIUS,
  MIN_ANGLE,
  STRIKER_RADIUS,
  TOLERANCE,
} from "./geometry.js";
import { DEGREE, clamp, distance, polar, seated } from "./plane.js";
import { powerOf, speedOf } from "./pull.js";

/** @typedef {{top: boolean, spots: number[][], backward?: boolean, kind?: Colour | null}} Turn */

/** The stretch beside a base circle on which a striker would only partly cover it. */
const SNAP = STRIKER_RADIUS + BASE_CIRCLE_RADIUS;
/** How far a striker can move and still cover a base circle. */
const PLAY = STRIKER_RADIUS - BASE_CIRCLE_RADIUS + TOLERANCE;

export class Aim {
  x = 0;
  angle = 90;
  speed = speedOf(0.5);
  /** Whether the line and the power are shown. */
  drawn = false;

  /** @param {Turn} turn @param {Coin[]} coins */
  constructor({ top, spots, backward = false, kind }, coins) {
    this.top = top;
    this.spots = spots;
    this.backward = backward;
    this.kind = kind;
    this.coins = coins;
    this.x = this.#nearestSpot(0) ?? 0;
  }

  get legal() {
    return this.spots.some(([low, high]) => low <= this.x && this.x <= high);
  }

  get origin() {
    return seated({ x: this.x, y: STRIKER_Y }, this.top);
  }

  get direction() {
    return seated(polar(this.angle * DEGREE), this.top);
  }

  get power() {
    return powerOf(this.speed);
  }

  set power(power) {
    this.speed = speedOf(clamp(power, 0, 1));
  }

  /** @returns {Strike} */
  get strike() {
    return { x: this.x, angle: this.angle, speed: this.speed };
  }

  /** @param {number} x */
  #nearestSpot(x, spots = this.spots) {
    const nearest = spots.map(([low, high]) => clamp(x, low, high));
    return nearest.sort((a, b) => Math.abs(a - x) - Math.abs(b - x)).at(0);
  }

  /**
   * Moves along the line. It may sit on a coin, but is drawn on or off a base circle.
   *
   * @param {number} x
   */
  slide(x) {
    this.x = clamp(x, -STRIKER_MAX_X, STRIKER_MAX_X);
    if (this.legal) return;
    const onCoin = this.coins.some(
      (coin) => distance(coin, this.origin) < STRIKER_RADIUS + COIN_RADIUS,
    );
    const spot = this.#nearestSpot(
      this.x,
      onCoin ? this.spots.filter(([low, high]) => high - low <= PLAY) : this.spots,
    );
    if (spot !== undefined && Math.abs(spot - this.x) <= SNAP / (onCoin ? 2 : 1)) this.x = spot;
  }

  /**
   * Slides by `step`, or by as many as it takes to come free of a snap.
   *
   * @param {number} step
   */
  nudge(step) {
    const from = this.x;
    for (let by = step; this.x === from && Math.abs(by) < 2 * SNAP; by += step)
      this.slide(from + by);
  }

  /** @param {number} degrees */
  point(degrees) {
    const angle = ((degrees % 360) + 360) % 360;
    this.angle = this.backward ? angle : clamp(angle > 270 ? 0 : angle, MIN_ANGLE, 180 - MIN_ANGLE);
  }

  /**
   * Follows a pull. One that points well behind a forward-only striker has been slid back.
   *
   * @param {Point} direction In the board's frame.
   * @param {number} power Nothing or less for a slack pull.
   */
  draw(direction, power) {
    const { x, y } = seated(direction, this.top);
    this.drawn = power > 0 && (this.backward || y > -0.5);
    if (!this.drawn) return;
    this.point(Math.atan2(y, x) / DEGREE);
    this.power = power;
  }
}
