// The lists that an umpire picks from, each with the Law against it.

import { Refusal } from "./errors.js";

/** These can only be done in striking. */
export const IN_STRIKING = {
  push: "33", striker_position: "130a", base_circle: "130b", elbow: "37a", leaning: "38a", early_break: "47",
  too_soon: "124c",
};

export const VIOLATIONS = {
  ...IN_STRIKING,
  touched_board: "30a", reached: "32 37b", jolted: "126a", touched_man: "134",
  wrong_colour: "82a", outside_circle: "85", on_centre: "89b", moved_man: "86", fetched_due: "90", lined_up: "114",
  slow_change: "61", powder: "122b", distracting: "129", signals: "131", spectators: "132", holding: "133",
  testing: "135", striker_on_frame: "136a",
  slow_stroke: "50", slow_break: "46", slow_placing: "88b",
};

export const FORFEITS = { out_of_turn: "51", left_seat: "91", during_appeal: "121b", scattered: "126b" };

export const VOIDS = { no_room: "142", mishap: "140" };

export const CONCESSIONS = {
  conceded: "139", late: "143i", left_area: "143a", overstayed: "143b", defied: "143c 143d", smoking: "143e",
  striker: "143f", stopped_play: "143g", distracting: "143h", disqualified: "143",
};

/** The Laws of the cause of that name. Throws if the list has none.
 * @param {Record<string, string>} causes @param {string} what */
export function lawsAgainst(causes, what) {
  if (!Object.hasOwn(causes, what)) throw new Refusal("what", "choose_one_of", { names: Object.keys(causes).join(", ") });
  return causes[what];
}
