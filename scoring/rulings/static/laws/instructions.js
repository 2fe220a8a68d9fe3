// From a ruling on a board to its verdict: what happened, and who is to do what.

import { offender } from "./events.js";
import { fact, verdict } from "./facts.js";
import { NEEDS_NO_COVER } from "./icf/queen.js";
import { COLOURS, coveredBy, midTurn, other } from "./position.js";
import { when } from "./ruling.js";

/** @import { BoardEvent, Bonus, Colour, Counts, Fact, Piece, Position, Ruling, Stroke } from "./types.js" */

/** Each player's label from the mover on, and each colour's side.
 * @typedef {{players: string[], sides: Counts}} Seating */

/** @param {Position} before @param {BoardEvent} event @param {Ruling} ruling @param {Seating} seating */
export function verdictOn(before, event, ruling, seating) {
  const { grounds, place, centre } = ruling;
  return verdict(happened(before, event, seating), { do: toDo(before, event, ruling, seating), grounds, place, centre });
}

/** @param {number} count @param {Colour} colour */
export const men = (count, colour) => fact(`${colour}_men`, { count });

/** @param {number} side @param {number} count @param {number} menLeft @param {Bonus} bonus */
export function boardWon(side, count, menLeft, bonus) {
  if (bonus === "queen" && count > menLeft && menLeft > 0) {
    return fact("board_won_men_and_queen", { side, count, men: menLeft, queen: count - menLeft });
  }
  return fact("board_won", { side, count });
}

/** @param {string} kind @param {string | null | undefined} what */
const cause = (kind, what) => when(what, fact("cause", { cause: fact(`${kind}_${what}`) }));

/** @param {Position} before @param {BoardEvent} event @param {Seating} seating @returns {Fact[]} */
function happened(before, event, { players, sides }) {
  switch (event.type) {
    case "stroke":
      return [fact("stroke", { player: players[0], parts: strokeParts(event) })];
    case "violation": {
      const who = typeof event.seat === "number"
        ? fact("violation_by_player", { player: players[event.seat] })
        : fact("violation", { side: sides[offender(event, before)] });
      return [who, ...cause("violation", event.what)];
    }
    case "forfeit":
      return [fact("forfeit", { side: sides[event.by] }), ...cause("forfeit", event.what)];
    case "waive":
      return [fact("waived", { side: sides[event.by] })];
    case "no_room":
      return [fact(`no_room_for_${event.colour}`)];
    case "decline":
      return [fact("declined", { player: players[0] })];
    case "void":
      return cause("void", event.what);
  }
}

/** @param {Stroke} stroke */
function strokeParts(stroke) {
  const fell = [
    ...COLOURS.filter((colour) => stroke[colour]).map((colour) => men(stroke[colour], colour)),
    ...when(stroke.queen, fact("the_queen")),
    ...when(stroke.striker, fact("the_striker")),
  ];
  const jumped = [...pieces([...stroke.jumped].sort()), ...when(stroke.striker_jumped, fact("the_striker"))];
  const parts = [
    ...when(stroke.improper, fact("improper")),
    ...when(fell.length, fact("fell", { pieces: fell })),
    ...when(jumped.length, fact("jumped", { pieces: jumped })),
    ...when(!stroke.touched, fact("touched_nothing")),
  ];
  return parts.length ? parts : [fact("miss")];
}

/** @param {Piece[]} sorted Those of a kind stand together. */
const pieces = (sorted) =>
  [...new Set(sorted)].map((piece) =>
    piece === "queen" ? fact("the_queen") : men(sorted.filter((each) => each === piece).length, piece),
  );

/** @param {Position} before @param {BoardEvent} event @param {Ruling} ruling @param {Seating} seating */
function toDo(before, event, ruling, seating) {
  const { result, after, centre, place } = ruling;
  if (result) {
    const won = boardWon(seating.sides[result.winner], result.points[result.winner], result.men, result.bonus);
    return [won, ...when(result.on_demand, fact("may_demand", { count: result.on_demand }))];
  }
  if (ruling.void) return [fact("void_set_up_again")];
  /** @param {Colour} colour */
  const player = (colour) => seating.players[Number(colour !== before.turn)];
  const keptOff = event.type === "waive" || event.type === "no_room" ? COLOURS : [];
  const steps = [
    ...when(centre.length, fact("put_in_centre", { in_order: pieces(centre) })),
    ...[before.turn, other(before.turn)].flatMap((colour) =>
      when(place[colour], fact(`places_${colour}`, { player: player(other(colour)), count: place[colour] })),
    ),
    ...keptOff.flatMap((colour) => {
      const count = before.men[colour] - after.men[colour];
      return when(count, fact(`keep_off_${colour}`, { count }));
    }),
    ...COLOURS.flatMap((colour) => owing(colour, before, ruling, seating)),
    fact(turn(before, ruling), { player: player(after.turn) }),
  ];
  return [fact("steps", { steps })];
}

/** A debt that the ruling touched. In doubles it is the pair's, not the player's.
 * @param {Colour} colour @param {Position} before @param {Ruling} ruling @param {Seating} seating */
function owing(colour, before, { after, place }, { players, sides }) {
  const debtor = players.length > 2 ? "pair" : "side";
  const [side, count] = [sides[colour], after.owed[colour]];
  if (count && (count !== before.owed[colour] || place[colour])) return [fact(`${debtor}_owes`, { side, count })];
  return when(before.owed[colour] && !count, fact(`${debtor}_owes_nothing`, { side }));
}

/** @param {Position} before @param {Ruling} ruling */
function turn(before, { after, grounds }) {
  if (!after.broken) return after.break_misses ? "breaks_again" : "to_break";
  if (after.queen === "pending") return "must_cover";
  if (grounds.includes(NEEDS_NO_COVER)) return "has_the_queen";
  if (coveredBy(after.queen) && !coveredBy(before.queen)) return "has_covered";
  return after.turn === before.turn && midTurn(after) ? "plays_on" : "to_play";
}
