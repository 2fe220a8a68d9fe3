// One board of a match, from its break to its row on the card.

import { Refusal } from "../errors.js";
import { fact, outcome, verdict } from "../facts.js";
import * as icf from "../icf/index.js";
import { boardWon, men, verdictOn } from "../instructions.js";
import { COLOURS, coveredBy, positionFrom } from "../position.js";
import { ground, when } from "../ruling.js";
import { carryOn, nextStep } from "./progress.js";
import * as results from "./results.js";
import * as state from "./state.js";
import * as tally from "./tally.js";

/** @import { Board, BoardEvent, BoardResult, Decided, Entry, Match, Play, Position, Result, Verdict } from "../types.js" */

/** @param {Match} match @param {BoardEvent} event @returns {Decided} */
export function onTheBoard(match, event) {
  const play = inPlay(match);
  const mover = state.moverOf(match, play);
  if (event.type === "violation" && typeof event.seat === "number") {
    state.checkSeat(match, "seat", event.seat);
    event = { ...event, seat: state.around(event.seat - mover, match.seats) };
  }
  const ruling = icf.rule(play.position, event, match.options);
  const said = verdictOn(play.position, event, ruling, {
    players: Array.from({ length: match.seats }, (_, seat) => state.label(match, (mover + seat) % match.seats)),
    sides: { white: state.sidePlaying(match, "white", play), black: state.sidePlaying(match, "black", play) },
  });
  const { after: position, result } = ruling;
  match = started(match);
  if (ruling.void) {
    match = state.withPlay(match, state.setUp(play.game, play.breaker));
    return [match, { ...said, do: [...said.do, ...nextStep(match)] }];
  }
  if (!result) {
    const turns = play.turns + Number(position.turn !== play.position.turn);
    return [state.withPlay(match, { ...play, position, turns }), said];
  }
  const ended = finished(match, play, event, result, position);
  if (result.on_demand) return [state.withPlay(match, { ...play, position, ended, on_demand: result.on_demand }), said];
  return concluded(match, ended, said);
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function demand(match, { points }) {
  const play = state.playOf(match);
  if (!play?.ended) throw new Refusal("type", "no_demand");
  if (points < 0 || points > play.on_demand) throw new Refusal("points", "demand_too_high", { count: play.on_demand });
  const board = { ...play.ended, result: { ...play.ended.result, demanded: points } };
  const side = board.result.winner;
  const happened = points ? fact("demanded", { side, count: points }) : fact("not_demanded", { side });
  return concluded(match, board, verdict([happened], { grounds: [ground("", "87b")] }));
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function byResult(match, entry) {
  const board = results.boardFrom(results.resultFrom(entry), state.playOf(match)?.breaker ?? null);
  results.checkSlam(match, board);
  const grounds = results.groundsFor(board, state.gameOf(match).score, match.options);
  return concluded(started(match), board, verdict([summary(board.result)], { grounds }));
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function toss(match, { breaker }) {
  if (state.playOf(match)) throw new Refusal("type", "no_toss");
  state.checkSeat(match, "breaker", breaker);
  match = state.changingGame(match, { extra_breaker: breaker });
  return [match, verdict([fact("tossed")], { do: nextStep(match), grounds: [ground("", "56")] })];
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function setPosition(match, { position: given, reason, mover: named = null }) {
  const play = inPlay(match);
  const position = { ...positionFrom(given), score: play.position.score, doubles: play.position.doubles };
  icf.check(position, match.options);
  const mover = named ?? (state.moverOf(match, play) + Number(position.turn !== play.position.turn)) % match.seats;
  state.checkSeat(match, "mover", mover);
  if (state.sideOf(match, mover) !== state.sidePlaying(match, position.turn, play)) {
    throw new Refusal("mover", "other_colour");
  }
  // The breaker's partner is named, unless missed breaks have come round to them.
  const missed = play.turns > 0 && !play.position.broken;
  if (match.seats === 4 && named === (play.breaker + 2) % 4 && !position.broken && !missed) {
    match = state.withPlay(partnerBreaks(started(match)), { ...state.setUp(play.game, mover), position });
    const grounds = [ground("later_breaks_follow", "49", "partner_may_break")];
    const happened = fact("breaker_named", { player: state.label(match, mover), reason });
    return [match, verdict([happened], { do: nextStep(match), grounds })];
  }
  // Counted from a later round of turns, since a board with a gap in its record is no slam.
  const turns = state.around(mover - play.breaker, match.seats) + match.seats * Number(position.broken);
  match = state.withPlay(started(match), { ...state.setUp(play.game, play.breaker), position, turns });
  return [match, verdict([fact("position_set", { parts: standing(position), reason })], { do: nextStep(match) })];
}

/** Whoever opens the first game also opens the third (49a), so only that break moves others'.
 * @param {Match} match */
function partnerBreaks(match) {
  const game = state.gameOf(match);
  if (state.current(match) === 0 && !state.played(game)) return { ...match, partner_opened: !match.partner_opened };
  return state.changingGame(match, { partner_breaks: !game.partner_breaks });
}

/** @param {Position} position */
function standing({ men: left, owed, queen }) {
  const debts = COLOURS.filter((colour) => owed[colour]).map((colour) => men(owed[colour], colour));
  return [
    fact("on_the_board", { pieces: COLOURS.map((colour) => men(left[colour], colour)) }),
    ...when(debts.length, fact("owed", { pieces: debts })),
    ...when(coveredBy(queen), fact(`covered_by_${queen}`)),
    ...when(queen === "pending", fact("queen_awaiting_cover")),
  ];
}

/** A board's result as the umpire gave it. @param {BoardResult} result */
export function summary({ winner, men: count, queen, queen_pending, award, scattered, demanded }) {
  const parts = [
    fact("won_by", { side: winner }),
    ...when(count, fact("loser_had", { count })),
    ...when(queen !== null, fact("covered_by", { side: queen })),
    ...when(queen_pending, fact("queen_awaiting_cover")),
    ...when(award, fact(`award_${award}`)),
    ...when(scattered, fact("men_scattered")),
    ...when(demanded, fact("with_demand", { count: demanded })),
  ];
  return fact("result", { parts });
}

/** @param {Match} match @param {Board} board */
function slam(match, { breaker, result }) {
  if (breaker === null) return fact("slam");
  return fact(state.sideOf(match, breaker) === result.winner ? "white_slam" : "black_slam");
}

/** @param {Match} match */
function inPlay(match) {
  const play = state.playOf(match);
  if (!play) throw new Refusal("type", "toss_first");
  return play;
}

/** @param {Match} match */
const started = (match) => state.changingGame(match, { started: true });

/** @param {Match} match @param {Play} play @param {BoardEvent} event @param {Result} result
 * @param {Position} after @returns {Board} */
function finished(match, play, event, result, after) {
  const before = play.position;
  const byTheMover = event.type === "stroke" && result.winner === before.turn;
  const holder = coveredBy(after.queen);
  let award = byTheMover ? null : "last_man_given";
  if (event.type === "forfeit") award = "forfeit";
  else if (result.bonus === "award" || result.bonus === "point") {
    const left = before.queen === "board" && event.type === "stroke" && !event.queen;
    award = left || after.men[result.winner] ? "queen_left" : "both_last_men";
  }
  const claim = results.resultFrom({
    winner: state.sidePlaying(match, result.winner, play),
    men: result.men,
    queen: holder && state.sidePlaying(match, holder, play),
    award,
    slam: byTheMover && play.turns <= 1,
    scattered: event.type === "forfeit" && event.what === "scattered",
    queen_pending: event.type === "forfeit" && before.queen === "pending",
  });
  return { ...results.board(claim, result.bonus, play.breaker), strokes: true, points: result.points[result.winner] };
}

/** @param {Match} match @param {Board} unscored @param {Verdict} said */
function concluded(match, unscored, said) {
  const [index, was] = [state.current(match), state.gameOf(match)];
  const row = was.boards.length;
  const game = tally.scored({ ...was, boards: [...was.boards, unscored] }, match.options, row);
  const board = game.boards[row];
  const { result, points } = board;
  if (!said.do.length) {
    said = { ...said, do: [boardWon(result.winner, points, result.men, board.demanded ? "none" : board.bonus)] };
  }
  if (result.slam) said = { ...said, outcomes: [outcome("slam", fact("result", { parts: [slam(match, board)] }), "26")] };
  return carryOn(state.withoutPlay(match, index), index, game, said);
}
