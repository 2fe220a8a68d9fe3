// Everything on a board that is not a stroke.

import { Refusal } from "../errors.js";
import { MISS, offender } from "../events.js";
import { FORFEITS, IN_STRIKING, VIOLATIONS, VOIDS, lawsAgainst } from "../offences.js";
import { declinesToVoid, midTurn, other, passed, plus, settled } from "../position.js";
import { ground, ruling, when } from "../ruling.js";
import * as dues from "./dues.js";
import * as points from "./points.js";
import { NOT_COVERED, TO_THE_CENTRE } from "./queen.js";
import * as strokes from "./strokes.js";

/** @import { Colour, Forfeit, Ground, Options, Position, Ruling, Violation } from "../types.js" */

export const FORFEITED = ground("board_forfeited", "51 91 121b");
export const SCATTERED = ground("board_scattered", "126b");
export const WINNERS_QUEEN = ground("", "53b", "scattered_winners_queen");

/** @param {Position} before @param {Violation} event @param {Options} options @returns {Ruling} */
export function violation(before, event, options) {
  const { what } = event;
  const named = what ? [ground(what === "slow_placing" ? "placed_men_taken_off" : "", lawsAgainst(VIOLATIONS, what))] : [];
  const by = offender(event, before);
  const byMover = by === before.turn && !event.seat;
  if (byMover && what && what in IN_STRIKING) {
    const ruled = strokes.rule(before, { ...MISS, improper: true }, options);
    const assumed = ground(before.broken ? "if_stroke_pocketed" : "if_break_missed");
    return { ...ruled, grounds: [...ruled.grounds, ...named, assumed] };
  }
  if (byMover && midTurn(before)) return dues.charge(turnLost(before, ground("foul", "64a"), ...named), by, 1);
  const notInTurn = by === before.turn ? "technical_by_partner" : "technical_out_of_turn";
  return dues.charge(ruling(before, [ground(byMover ? "technical_before_stroke" : notInTurn, "63"), ...named]), by, 1);
}

/** @param {Position} before @param {Forfeit} event @param {Options} options */
export function forfeit(before, { by, what }, options) {
  const winner = other(by);
  const scattered = what === "scattered";
  const why = what ? ground((scattered ? SCATTERED : FORFEITED).key, lawsAgainst(FORFEITS, what)) : FORFEITED;
  const winnersQueen = scattered && before.queen === winner;
  const bonus = before.queen === "board" || winnersQueen ? "queen" : "none";
  const [result, ofPoints] = points.result(winner, before.men[by], bonus, before.score[winner], options);
  return dues.writeOff(ruling(before, [why, ...when(winnersQueen, WINNERS_QUEEN), ...ofPoints], { result }));
}

/** How many due and penalty men, placed or owed, that side could let off. Waiving must not finish
 * the board for the offender. @param {Position} position @param {Colour} by */
export function waivable({ dues, men, owed }, by) {
  const debtor = other(by);
  return dues[debtor] === men[debtor] ? 0 : dues[debtor] + owed[debtor];
}

/** @param {Position} before @param {Colour} by */
export function waive(before, by) {
  const debtor = other(by);
  const placed = before.dues[debtor];
  if (!(placed + before.owed[debtor])) throw new Refusal("by", "nothing_to_waive");
  if (!waivable(before, by)) throw new Refusal("by", "waiver_would_finish");
  const after = {
    ...before,
    men: plus(before.men, debtor, -placed),
    owed: { ...before.owed, [debtor]: 0 },
    dues: { ...before.dues, [debtor]: 0 },
    opened: { ...before.opened, [debtor]: before.opened[debtor] || placed > 0 },
  };
  return ruling(after, [ground("waive_all_or_none", "87a", before.returned[debtor] > 0 && "waived_men_come_back")]);
}

/** @param {Position} before @param {Colour} colour */
export function noRoom(before, colour) {
  if (!(before.dues[colour] + before.returned[colour])) throw new Refusal("colour", "nothing_to_place");
  if (before.men[colour] === 1) throw new Refusal("colour", "only_man");
  const kind = before.dues[colour] ? "dues" : "returned";
  const after = {
    ...before,
    men: plus(before.men, colour, -1),
    owed: plus(before.owed, colour, 1),
    opened: { ...before.opened, [colour]: true },
    [kind]: plus(before[kind], colour, -1),
  };
  return ruling(after, [ground("placing_waits", "79 81", "waiting_man_is_owed")]);
}

/** @param {Position} before */
export function decline(before) {
  const declined = { ...settled(before), declines: before.declines + 1 };
  const reading = when(before.doubles, ground("", "", "each_of_four"));
  if (declined.declines >= declinesToVoid(before)) {
    return ruling(declined, [ground("declined_thrice", "137", "same_breaker"), ...reading], { void: true });
  }
  return turnLost(declined, ground("declining_passes", "137"), ...reading);
}

/** @param {Position} before @param {string} what */
export const voided = (before, what) =>
  ruling(before, [ground("board_cannot_go_on", lawsAgainst(VOIDS, what), "same_breaker")], { void: true });

/** @param {Position} before @param {Ground[]} grounds */
function turnLost(before, ...grounds) {
  if (before.queen !== "pending") return ruling(passed(before), grounds);
  return ruling(passed(before), [...grounds, NOT_COVERED, TO_THE_CENTRE], { centre: ["queen"] });
}
