// What can happen on a board.

import { Refusal } from "./errors.js";
import { COLOURS, other, seats } from "./position.js";

/** @import { BoardEvent, Colour, Entry, Piece, Position, Stroke, Violation } from "./types.js" */

export const BOARD_EVENTS = ["stroke", "violation", "forfeit", "waive", "no_room", "decline", "void"];

/** @type {Stroke} */
export const MISS = {
  type: "stroke",
  white: 0,
  black: 0,
  queen: false,
  striker: false,
  improper: false,
  touched: true,
  jumped: [],
  striker_jumped: false,
};

/** With its defaults filled in. @param {Entry} entry */
export function boardEvent(entry) {
  if (!BOARD_EVENTS.includes(entry.type)) throw new Refusal("type", "choose_one_of", { names: BOARD_EVENTS.join(", ") });
  const defaults = { stroke: MISS, void: { what: "mishap" } }[entry.type];
  return /** @type {BoardEvent} */ ({ ...defaults, ...entry });
}

/** One for a pocketed striker and one for an improper stroke. @param {Stroke} stroke */
export const faults = (stroke) => Number(stroke.striker) + Number(stroke.improper);

/** Throws if the position has not the pieces for this stroke. @param {Stroke} stroke @param {Position} before */
export function checkStroke(stroke, before) {
  /** @param {Piece} piece */
  const jumped = (piece) => stroke.jumped.filter((each) => each === piece).length;
  for (const colour of COLOURS) {
    const [pocketed, count] = [stroke[colour], before.men[colour]];
    if (pocketed < 0) throw new Refusal(colour, "negative");
    if (pocketed + jumped(colour) > count) {
      throw new Refusal(pocketed > count ? colour : "jumped", `only_so_many_${colour}`, { count });
    }
  }
  const queens = Number(stroke.queen) + jumped("queen");
  if (queens && before.queen !== "board") throw new Refusal(stroke.queen ? "queen" : "jumped", "queen_is_in");
  if (queens > 1) throw new Refusal("jumped", "queen_leaves_once");
  if (stroke.striker && stroke.striker_jumped) throw new Refusal("striker_jumped", "striker_in_and_off");
  if (!stroke.touched && (stroke.white || stroke.black || stroke.queen || stroke.jumped.length)) {
    throw new Refusal("touched", "untouched_but_fell");
  }
}

/** The offender's colour, with seats counted from the mover.
 * @param {Violation} violation @param {Position} before @returns {Colour} */
export function offender({ by = null, seat = null }, before) {
  if (seat === null) {
    if (by === null) throw new Refusal("by", "no_offender");
    return by;
  }
  if (seat < 0 || seat >= seats(before)) throw new Refusal("seat", "empty_seat");
  const colour = seat % 2 ? other(before.turn) : before.turn;
  if (by !== null && by !== colour) throw new Refusal("seat", "other_colour");
  return colour;
}
