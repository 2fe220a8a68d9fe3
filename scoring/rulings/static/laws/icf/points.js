// What a board is worth (52-55).

import { boardCap, queenCounts } from "../options.js";
import { NONE, plus } from "../position.js";
import { ground, when } from "../ruling.js";

/** @import { Bonus, Colour, Ground, Options, Result } from "../types.js" */

export const ON_DEMAND = ground("on_demand", "87b");

/** The points for a winner who had `score` before the board. No board is worth nothing.
 * @param {number} men @param {Bonus} bonus @param {number} score @param {Options} options */
export function worth(men, bonus, score, options) {
  const queen = options.queen_value;
  const [full, reduced] = { none: [0, 0], point: [1, 1], queen: [queen, 0], award: [queen, 1] }[bonus];
  const extra = queenCounts(options, score) ? full : reduced;
  const points = Math.max(men + extra, 1);
  const grounds = [
    ...when(points < men + full, ground(bonus === "award" ? "award_reduced" : "queen_spent", "54")),
    ...when(points > men + extra, ground("", "", "at_least_one")),
  ];
  return { points, room: boardCap(options) - points, grounds };
}

/** Score a board whose loser made that many faults in its last stroke.
 * @param {Colour} winner @param {number} men @param {Bonus} bonus @param {number} score
 * @param {Options} options @returns {[Result, Ground[]]} */
export function result(winner, men, bonus, score, options, faults = 0) {
  const { points, room, grounds } = worth(men, bonus, score, options);
  const on_demand = Math.min(faults, room);
  return [
    { winner, points: plus(NONE, winner, points), on_demand, men, bonus },
    [...grounds, ...when(on_demand, ON_DEMAND), ...when(on_demand < faults, ground("capped", "55", "demand_capped"))],
  ];
}
