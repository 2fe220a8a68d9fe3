// What a match's log keeps of a ruling: keys and values, with no sentence and no name.

import { NONE } from "./position.js";

/** @import { Fact, Outcome, Verdict } from "./types.js" */

/** @param {string} key @param {Record<string, unknown>} values @returns {Fact} */
export const fact = (key, values = {}) => ({ key, ...values });

/** @param {string} topic @param {Fact} fact @param {string[]} laws @returns {Outcome} */
export const outcome = (topic, fact, ...laws) => ({ topic, fact, laws });

/** @param {Fact[]} happened @param {Partial<Verdict>} more @returns {Verdict} */
export const verdict = (happened, more = {}) => ({
  happened,
  do: [],
  grounds: [],
  place: NONE,
  centre: [],
  outcomes: [],
  ...more,
});
