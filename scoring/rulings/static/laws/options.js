// What clubs vary. The defaults are the ICF's.

import { Refusal } from "./errors.js";
import { MEN } from "./position.js";

/** @import { Options } from "./types.js" */

/** @type {Options} */
export const ICF = {
  game_points: 25,
  boards: 8,
  games: 3,
  queen_value: 3,
  queen_stops_at: 22,
  minutes: null,
  level_game: "extra_board",
  change_sides: "fourth_board_or_halfway",
  queen_with_last_man: "wins",
  queen_needs_cover: true,
};

/** Throws unless a match can be played like this. @param {Options} options */
export function checkOptions({ game_points, boards, games, queen_stops_at, minutes, queen_value }) {
  for (const [name, value] of Object.entries({ game_points, boards, games, queen_stops_at, minutes })) {
    if (value !== null && value < 1) throw new Refusal(`options.${name}`, "at_least_one");
  }
  if (queen_value < 0) throw new Refusal("options.queen_value", "negative");
}

/** @param {Options} options */
export const boardCap = (options) => MEN + options.queen_value;

/** The score at which sides change in the deciding game: 13 of 25. @param {Options} options */
export const halfway = (options) => Math.ceil(options.game_points / 2);

/** @param {Options} options @param {number} score */
export const queenCounts = ({ queen_stops_at }, score) => queen_stops_at === null || score < queen_stops_at;
