// A stroke that ends the board. In each table the first row that fits decides.

import { faults } from "../events.js";
import { COLOURS, other } from "../position.js";
import { ground, ruling, when } from "../ruling.js";
import * as dues from "./dues.js";
import * as points from "./points.js";

/** @import { Bonus, Ground, Options, Position, Ruling, Stroke } from "../types.js" */

/** The queen, as the finishing stroke finds her.
 * @typedef {"left" | "in now" | "awaiting" | "mover's" | "opponent's"} Her */
/** @typedef {[moverWins: boolean, menCount: boolean, bonus: Bonus, ...grounds: Ground[]]} Row */

export const DEMAND_BY_ANALOGY = ground("", "", "demand_by_analogy");

/** @param {Her} her */
const uncovered = (her) => her === "in now" || her === "awaiting";

/** The ruling if the stroke ends the board, or null if play goes on. A side that owed a man before
 * the stroke has not finished: the debt brings one back.
 * @param {Position} before @param {Position} rest @param {Stroke} stroke @param {Options} options
 * @returns {Ruling | null} */
export function rule(before, rest, stroke, options) {
  const [mover, opponent] = [before.turn, other(before.turn)];
  const [own, theirs] = [mover, opponent].map((colour) => !rest.men[colour] && !before.owed[colour]);
  const house = own && stroke.queen && options.queen_with_last_man === "loses";
  const her = house ? "left" : whereSheIs(before, stroke);

  let row = null;
  if (own) row = theirs ? bothGone(her, stroke) : moversGone(her, stroke);
  else if (theirs) row = opponentsGone(her, stroke, stroke[mover]);
  if (!row) return null;

  const [moverWins, menCount, bonus, ...why] = row;
  const winner = moverWins ? mover : opponent;
  const men = menCount ? rest.men[other(winner)] : 0;
  const [result, ofPoints] = points.result(winner, men, bonus, before.score[winner], options, faults(stroke));
  const queen = uncovered(her) ? (moverWins ? mover : "board") : before.queen;
  const grounds = [...when(house, ground("queen_with_last_man_loses")), ...why, ...stillOwed(before, rest), ...ofPoints];
  return dues.writeOff(ruling({ ...rest, queen }, grounds, { result }));
}

/** Our reading, if a debt is why a side with no man left on the board has not finished.
 * @param {Position} before @param {Position} rest */
export function stillOwed(before, rest) {
  const spared = COLOURS.some((colour) => before.owed[colour] && !rest.men[colour]);
  return when(spared, ground("debtor_not_finished", "", "debt_spares_last_man"));
}

/** @param {Position} before @param {Stroke} stroke @returns {Her} */
function whereSheIs({ queen, turn }, stroke) {
  if (stroke.queen) return "in now";
  if (queen === "board") return "left";
  if (queen === "pending") return "awaiting";
  return queen === turn ? "mover's" : "opponent's";
}

/** @param {Her} her @param {Stroke} stroke @returns {Row | null} */
function moversGone(her, stroke) {
  if (her === "left") return [false, false, "award", ground("last_man_before_queen", stroke.striker ? "108" : "107")];
  if (faults(stroke)) return null;
  if (her === "opponent's") return [true, true, "none", ground("last_man_losers_queen", "52 53")];
  const why = her === "mover's" ? "last_man_winners_queen" : "last_man_covers";
  return [true, true, "queen", ground(why, her === "in now" ? "97a 52 53" : "52 53")];
}

/** @param {Her} her @param {Stroke} stroke @param {number} own @returns {Row} */
function opponentsGone(her, stroke, own) {
  const also = when(own && faults(stroke), ground("", "", "own_men_not_counted"));
  if (her === "left") {
    return [false, true, "queen", ground("gave_last_man_queen_left", stroke.striker ? "111" : "106"), ...also];
  }
  if (uncovered(her)) {
    const why = ground("gave_last_man_queen_uncovered", "103", her === "in now" && "queen_with_their_last_man");
    return [false, true, "queen", why, ...also, ...when(stroke.striker, DEMAND_BY_ANALOGY)];
  }
  also.push(...when(faults(stroke), DEMAND_BY_ANALOGY));
  if (her === "opponent's") return [false, true, "queen", ground("gave_last_man_their_queen", "52 53"), ...also];
  return [false, true, "none", ground("gave_last_man_losers_queen", "52 53"), ...also];
}

/** @param {Her} her @param {Stroke} stroke @returns {Row} */
function bothGone(her, stroke) {
  const { striker } = stroke;
  if (her === "left") {
    const why = ground("both_last_queen_left", striker ? "105 108" : "105", striker && "both_last_queen_left_striker");
    return [false, false, "award", why];
  }
  if (faults(stroke)) return bothGoneByAFault(her, stroke);
  if (uncovered(her)) return [true, false, "award", ground("both_last_proper", stroke.queen ? "104a" : "102a")];
  if (her === "mover's") return [true, false, "award", ground("both_last_proper", "52 102a", "both_last_after_cover")];
  return [true, false, "point", ground("both_last_proper", "52", "both_last_their_queen")];
}

/** @param {Her} her @param {Stroke} stroke @returns {Row} */
function bothGoneByAFault(her, { striker, improper, queen }) {
  const why = striker ? "both_last_striker" : "both_last_improper";
  if (uncovered(her)) {
    const laws = [...when(striker, "109"), ...when(improper || !queen, queen ? "104b" : "102b")];
    const reading = striker && her === "awaiting" && "both_last_striker_while_covering";
    return [false, false, "award", ground(why, laws.join(" "), reading)];
  }
  const reading = !striker && "both_last_improper_as_striker";
  if (her === "mover's") return [false, false, "point", ground(why, "110", reading)];
  return [false, false, "award", ground(why, "112", reading)];
}
