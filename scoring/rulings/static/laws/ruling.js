// What the Laws decide about one event.

import { NONE } from "./position.js";

/** @import { Ground, Position, Ruling } from "./types.js" */

/** One reason for a ruling. @param {string} key @param {string} laws With spaces between.
 * @param {string | false} reading Our reading, where the Laws are silent. @returns {Ground} */
export const ground = (key, laws = "", reading = "") => ({
  key,
  laws: laws.split(" ").filter(Boolean),
  reading_key: reading || "",
});

/** @param {Position} after @param {Ground[]} grounds @param {Partial<Ruling>} more @returns {Ruling} */
export const ruling = (after, grounds, more = {}) => ({
  after,
  grounds,
  place: NONE,
  centre: [],
  result: null,
  void: false,
  ...more,
});

/** The Laws that apply, the deciding one first. @param {Ground[]} grounds */
export const lawsOf = (grounds) => [...new Set(grounds.flatMap((each) => each.laws))];

/** For spreading into a list. @template T @param {unknown} condition @param {T[]} items */
export const when = (condition, ...items) => (condition ? items : []);
