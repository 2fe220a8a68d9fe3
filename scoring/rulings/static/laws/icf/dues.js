// Paying for faults. Dues and penalties are paid in men, never in points.

import { MEN, NONE, plus, settled } from "../position.js";
import { ground, when } from "../ruling.js";

/** @import { Colour, Ruling } from "../types.js" */

const DEBT_COLLECTED = ground("debt_collected", "78 83");

/** Charge that colour, and take all that it then owes from its pocketed men. One side's debt never
 * cancels the other's (89a). @param {Ruling} ruling @param {Colour} colour @param {number} count
 * @returns {Ruling} */
export function charge(ruling, colour, count) {
  const { after: position, grounds } = ruling;
  const oldDebt = position.owed[colour];
  const paid = Math.min(oldDebt + count, MEN - position.men[colour]);
  return {
    ...ruling,
    after: {
      ...position,
      men: plus(position.men, colour, paid),
      owed: plus(position.owed, colour, count - paid),
      dues: plus(position.dues, colour, paid),
    },
    grounds: [
      ...grounds,
      ...when(oldDebt && paid && !grounds.includes(DEBT_COLLECTED), DEBT_COLLECTED),
      ...when(count > paid, ground("debt_waits", "72c")),
    ],
    place: plus(ruling.place, colour, paid),
  };
}

/** Close the accounts of a board that is over. @param {Ruling} ruling @returns {Ruling} */
export function writeOff(ruling) {
  const { after, grounds } = ruling;
  const lapsed = when(after.owed.white || after.owed.black, ground("debts_lapse", "55"));
  return { ...ruling, after: { ...settled(after), owed: NONE }, grounds: [...grounds, ...lapsed] };
}
