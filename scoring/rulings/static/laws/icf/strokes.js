// A stroke, from the break on. One that ends the board is in finish.js.

import { faults } from "../events.js";
import { BREAK_TRIES, NONE, other, passed, plus, settled } from "../position.js";
import { ground, ruling, when } from "../ruling.js";
import * as dues from "./dues.js";
import * as finish from "./finish.js";
import { TO_THE_CENTRE, fate } from "./queen.js";

/** @import { Options, Piece, Position, Ruling, Stroke } from "../types.js" */

/** @param {Position} before @param {Stroke} stroke @param {Options} options @returns {Ruling} */
export function rule(before, stroke, options) {
  const rest = atRest(before, stroke);
  const ruled = !before.broken && !stroke.touched
    ? missedBreak({ ...before, declines: 0 }, stroke)
    : (finish.rule(before, rest, stroke, options) ?? playOn(before, rest, stroke, options));
  const jumps = [
    ...when(stroke.jumped.length, ground("piece_jumped", "65 66")),
    ...when(ruled.centre.length > 1, ground("in_a_cluster")),
    ...when(stroke.striker_jumped, ground("striker_jumped", "116")),
  ];
  return { ...ruled, grounds: [...ruled.grounds, ...jumps] };
}

/** @param {Position} before @param {Stroke} stroke */
function missedBreak(before, stroke) {
  if (faults(stroke)) {
    return ruling(passed(before), [ground("faulty_missed_break", "45c", stroke.improper && "early_break_missed")]);
  }
  const misses = before.break_misses + 1;
  if (misses === BREAK_TRIES) return ruling(passed(before), [ground("third_missed_break", "45b")]);
  const why = ground(misses === 1 ? "two_tries_left" : "one_try_left", "45a 44");
  return ruling({ ...before, break_misses: misses, struck: true }, [why]);
}

/** The board when the pieces stop, before anything is put back.
 * @param {Position} before @param {Stroke} stroke @returns {Position} */
const atRest = (before, { white, black }) => ({
  ...settled(before),
  men: { white: before.men.white - white, black: before.men.black - black },
  opened: { white: before.opened.white || white > 0, black: before.opened.black || black > 0 },
  broken: true,
  break_misses: 0,
  struck: true,
  declines: 0,
});

/** @param {Position} before @param {Position} rest @param {Stroke} stroke @param {Options} options */
function playOn(before, rest, stroke, options) {
  const [mover, opponent] = [before.turn, other(before.turn)];
  const [own, charged] = [stroke[mover], faults(stroke)];
  const ofMen = whyOfMen(stroke, own, stroke[opponent]);
  const [queen, goesOn, why] = fate(before, stroke, options) ?? [before.queen, own > 0 && !stroke.improper, ofMen];

  const queenBack = (stroke.queen || before.queen === "pending") && queen === "board";
  const grounds = [
    why,
    // The queen's row says all there is to say about a stroke without a fault.
    ...when(charged && why !== ofMen, ofMen),
    ...when(charged && !rest.men[mover] && !before.owed[mover], ground("last_man_comes_back")),
    ...finish.stillOwed(before, rest),
    ...when(queenBack, TO_THE_CENTRE),
  ];
  const returned = plus(NONE, mover, charged ? own : 0);
  const after = { ...rest, men: plus(rest.men, mover, returned[mover]), queen, returned };
  /** @type {Piece[]} */
  const order = ["queen", mover, opponent];
  const centre = [...stroke.jumped, ...when(queenBack, order[0])].sort((a, b) => order.indexOf(a) - order.indexOf(b));
  const ruled = ruling(goesOn ? after : passed(after), grounds, { place: returned, centre });
  return dues.charge(dues.charge(ruled, mover, charged), opponent, 0);
}

/** Why men come back, or stay in. The opponent's always stay in.
 * @param {Stroke} stroke @param {number} own @param {number} theirs */
function whyOfMen({ improper, striker }, own, theirs) {
  if (improper) {
    const also = theirs ? "76" : "";
    if (striker && own) return ground("improper_striker_and_own", `77b ${also}`);
    if (striker) return ground("improper_striker", `72b ${also}`);
    return own ? ground("improper_own", `77a ${also} 64`) : ground("improper_alone", `${also} 64`);
  }
  if (striker && own) return ground("striker_with_own", theirs ? "75 73" : "73");
  if (striker) return ground("striker_alone", theirs ? "74 72a" : "72a");
  if (own) return ground("own_man", "48");
  return theirs ? ground("opponents_men", "48 125") : ground("nothing_pocketed", "48");
}
