// What starts and ends a game or the match, other than its boards.

import { Refusal } from "../errors.js";
import { fact, verdict } from "../facts.js";
import { CONCESSIONS, lawsAgainst } from "../offences.js";
import { ground } from "../ruling.js";
import { carryOn, matchOver, nextStep } from "./progress.js";
import * as results from "./results.js";
import { begun, changingGame, checkSide, current, gameOf, played, stageOf, withGame } from "./state.js";
import * as tally from "./tally.js";

/** @import { Decided, Entry, Game, Match } from "../types.js" */

/** The game in play with those changes, scored. @param {Match} match @param {Partial<Game>} changes */
const scored = (match, changes) => tally.scored({ ...gameOf(match), ...changes }, match.options);

/** @param {Match} match @returns {Decided} */
export function start(match) {
  if (gameOf(match).started) throw new Refusal("type", "already_started");
  match = changingGame(match, { started: true });
  return [match, verdict([fact("game_started", { game: current(match) + 1 })], { do: nextStep(match) })];
}

/** @param {Match} match @param {Entry} entry */
export function byScore(match, { score, winner = null }) {
  if (played(gameOf(match)) || begun(match)) throw new Refusal("score", "game_has_boards");
  results.checkGame(score, match.options);
  const game = scored(match, { score, declared: true, shoot_out: results.shootOutOf(score, winner, match.options) });
  const happened = fact("game_scored", { game: current(match) + 1, first: score[0], second: score[1] });
  return carryOn(match, current(match), game, verdict([happened]));
}

/** @param {Match} match @param {Entry} entry */
export function shootOut(match, { winner }) {
  if (stageOf(match) !== "shoot_out") throw new Refusal("type", "no_shoot_out");
  checkSide("winner", winner);
  const game = scored(match, { shoot_out: winner });
  return carryOn(match, current(match), game, verdict([fact("shoot_out_won", { side: winner })]));
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function timeUp(match, { board_in_play = false }) {
  const was = gameOf(match);
  if (match.options.minutes === null) throw new Refusal("type", "no_time_limit");
  if (was.limit !== null) throw new Refusal("type", "time_already_called");
  const inPlay = board_in_play || begun(match) !== null;
  if (!was.started && !inPlay) throw new Refusal("type", "not_started");
  const game = scored(match, { started: true, limit: played(was) + Number(inPlay) });
  const happened = [fact("time_called")];
  if (!inPlay) return carryOn(match, current(match), game, verdict(happened));
  return [withGame(match, current(match), game), verdict(happened, { do: [fact("finish_the_board")] })];
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function concede(match, { by, stake = "match", what = "conceded" }) {
  checkSide("by", by);
  const grounds = [ground("", lawsAgainst(CONCESSIONS, what))];
  if (stake !== "match" && what !== "conceded") throw new Refusal("stake", "costs_the_match");
  const happened = [fact(`${stake}_conceded`, { side: by, cause: fact(`concession_${what}`) })];
  const conceded = { by, stake, what };
  if (stake !== "match") return carryOn(match, current(match), scored(match, { conceded }), verdict(happened, { grounds }));
  match = tally.settled({ ...match, conceded });
  return [match, verdict(happened, { grounds, outcomes: [matchOver(match)] })];
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function signOff(match, { umpire, remarks = "" }) {
  if (!match.over) throw new Refusal("type", "not_decided");
  return [{ ...match, signed: { umpire, remarks } }, verdict([fact("signed")])];
}

/** @param {Match} match @param {Entry} entry @returns {Decided} */
export function reopen(match, { reason }) {
  if (!match.signed) throw new Refusal("type", "not_signed");
  return [{ ...match, signed: null }, verdict([fact("reopened", { reason })], { do: [fact("sign_again")] })];
}
