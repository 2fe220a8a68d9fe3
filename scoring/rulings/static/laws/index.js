// The ICF's Laws for the browser and for Node.js: the twin of scoring.laws, file for file.
// It holds decisions only. Change a rule on both sides, or tests/laws/twin will fail.

import { ImpossiblePosition, Refusal } from "./errors.js";
import { boardEvent } from "./events.js";
import * as icf from "./icf/index.js";
import { ICF } from "./options.js";
import { positionFrom } from "./position.js";
import { lawsOf } from "./ruling.js";

/** @import { Entry, Options } from "./types.js" */

export { Refusal };

/** The request and the answer are those of POST /api/v1/rulings/, with the catalogue's keys under
 * `grounds` in place of `text` and `readings`. Throws a `Refusal` for what cannot happen.
 * @param {{rules?: string, options?: Partial<Options> | null, before?: object, event: Entry}} request */
export function rule({ rules = "icf", options, before, event }) {
  if (rules !== "icf") throw new Refusal("rules", "choose_one_of", { names: "icf" });
  try {
    const { result, ...ruling } = icf.rule(positionFrom(before), boardEvent(event), { ...ICF, ...options });
    return {
      ...ruling,
      result: result && { winner: result.winner, points: result.points, on_demand: result.on_demand },
      laws: lawsOf(ruling.grounds),
    };
  } catch (error) {
    if (error instanceof Refusal && !error.field.startsWith("options.")) {
      error.field = `${error instanceof ImpossiblePosition ? "before" : "event"}.${error.field}`;
    }
    throw error;
  }
}
