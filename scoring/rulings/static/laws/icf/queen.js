// Pocketing and covering the queen. In each table the first row that fits decides.

import { MEN } from "../position.js";
import { ground } from "../ruling.js";

/** @import { Ground, Options, Position, Queen, Stroke } from "../types.js" */
/** @typedef {[queen: Queen, goesOn: boolean, ground: Ground]} Fate */

export const NOT_COVERED = ground("queen_not_covered", "96");
export const NEEDS_NO_COVER = ground("queen_needs_no_cover", "92");
export const TO_THE_CENTRE = ground("queen_to_centre", "93 94");

/** What becomes of the queen and the turn; null if the stroke does not concern her.
 * @param {Position} before @param {Stroke} stroke @param {Options} options @returns {Fate | null} */
export function fate(before, stroke, options) {
  if (stroke.queen) return pocketed(before, stroke, options);
  return before.queen === "pending" ? awaitingCover(before, stroke) : null;
}

/** @param {Position} before @param {Stroke} stroke @param {Options} options @returns {Fate} */
function pocketed(before, stroke, options) {
  const mover = before.turn;
  const { striker, [mover]: own } = stroke;
  const allNine = before.men[mover] === MEN;

  if (stroke.improper) return ["board", false, ground("queen_improper", striker ? (own ? "98b" : "99b") : "64b")];
  if (before.owed[mover]) return ["board", false, ground("queen_in_debt", "95b", own > 0 && "debt_bars_queen")];
  if (striker && own) return ["board", true, ground("queen_striker_and_own", "98a", allNine && "queen_striker_from_nine")];
  if (striker && allNine) return ["board", false, ground("queen_striker_all_nine", "95d")];
  if (striker) return ["board", true, ground("queen_striker", "99a")];
  if (!own && !before.opened[mover]) return ["board", false, ground("queen_too_soon", "95a 92")];
  if (!options.queen_needs_cover) return [mover, true, NEEDS_NO_COVER];
  if (!own) return ["pending", true, ground("queen_to_cover", "92 95c")];
  if (own === 1 && allNine) return ["pending", true, ground("queen_one_man_from_nine", "97b")];
  return [mover, true, ground("covered_at_once", "97a")];
}

/** @param {Position} before @param {Stroke} stroke @returns {Fate} */
function awaitingCover(before, stroke) {
  const { striker, [before.turn]: own } = stroke;

  if (stroke.improper) return ["board", false, ground("cover_improper", striker ? (own ? "101b" : "100b") : "64")];
  if (striker && own) return ["pending", true, ground("cover_with_striker", "101a")];
  if (striker) return ["board", false, ground(NOT_COVERED.key, "100a")];
  if (own) return [before.turn, true, ground("covered_next", "96 15")];
  return ["board", false, NOT_COVERED];
}
