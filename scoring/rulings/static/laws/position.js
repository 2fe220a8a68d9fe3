// How a board stands between two strokes.

import { ImpossiblePosition } from "./errors.js";

/** @import { Colour, Counts, Position, Queen } from "./types.js" */

export const MEN = 9;
export const BREAK_TRIES = 3;
const DECLINES_EACH = 3;

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];
export const NONE = { white: 0, black: 0 };

/** @param {Colour} colour @returns {Colour} */
export const other = (colour) => (colour === "white" ? "black" : "white");

/** @param {Queen} queen @returns {Colour | null} */
export const coveredBy = (queen) => (queen === "white" || queen === "black" ? queen : null);

/** @param {Counts} counts @param {Colour} colour @param {number} more @returns {Counts} */
export const plus = (counts, colour, more) => ({ ...counts, [colour]: counts[colour] + more });

/** A position from any of its fields, with the API's defaults for the rest.
 * @param {Record<string, any>} given @returns {Position} */
export function positionFrom(given = {}) {
  const men = { white: MEN, black: MEN, ...given.men };
  return {
    turn: given.turn ?? "white",
    men,
    owed: { ...NONE, ...given.owed },
    queen: given.queen ?? "board",
    opened: { white: men.white < MEN, black: men.black < MEN, ...given.opened },
    score: { ...NONE, ...given.score },
    broken: given.broken ?? true,
    break_misses: given.break_misses ?? 0,
    struck: given.struck ?? false,
    dues: { ...NONE, ...given.dues },
    declines: given.declines ?? 0,
    returned: { ...NONE, ...given.returned },
    doubles: given.doubles ?? false,
  };
}

/** @param {Position} position */
export const seats = (position) => (position.doubles ? 4 : 2);

/** @param {Position} position */
export const declinesToVoid = (position) => DECLINES_EACH * seats(position);

/** The mover has struck in this turn, as a pending queen or a missed break also proves.
 * @param {Position} position */
export const midTurn = ({ struck, queen, break_misses }) => struck || queen === "pending" || break_misses > 0;

/** The same board once play has moved on, when what was placed stands (87a).
 * @param {Position} position @returns {Position} */
export const settled = (position) => ({ ...position, dues: NONE, returned: NONE });

/** The same board with the other side to play. An uncovered queen goes back.
 * @param {Position} position @returns {Position} */
export const passed = (position) => ({
  ...position,
  turn: other(position.turn),
  queen: position.queen === "pending" ? "board" : position.queen,
  struck: false,
  break_misses: 0,
});

/** Throws unless a board in play can stand like this. @param {Position} position */
export function check(position) {
  for (const colour of COLOURS) checkColour(position, colour);
  const { broken, break_misses: misses, opened, declines } = position;
  if (misses < 0 || misses >= BREAK_TRIES) throw new ImpossiblePosition("break_misses", "misses_range");
  if (broken && misses) throw new ImpossiblePosition("break_misses", "misses_after_break");
  const pocketed = opened.white || opened.black || position.queen !== "board";
  if (pocketed && !broken) throw new ImpossiblePosition("broken", "pocketed_before_break");
  const count = declinesToVoid(position);
  if (declines < 0 || declines >= count) {
    throw new ImpossiblePosition("declines", "declines_range", { count, most: count - 1 });
  }
}

/** @param {Position} position @param {Colour} colour */
function checkColour({ men, opened, owed, score, dues, returned }, colour) {
  if (men[colour] < 1 || men[colour] > MEN) throw new ImpossiblePosition(`men.${colour}`, "men_range");
  if (men[colour] < MEN && !opened[colour]) throw new ImpossiblePosition(`opened.${colour}`, "not_opened");
  for (const [field, counts] of Object.entries({ owed, score, dues, returned })) {
    if (counts[colour] < 0) throw new ImpossiblePosition(`${field}.${colour}`, "negative");
  }
  if (dues[colour] + returned[colour] > men[colour]) {
    throw new ImpossiblePosition(`dues.${colour}`, "placed_too_many");
  }
}
