// What follows once a game's score has moved: its end, a change of sides, the next break.

import { fact, outcome } from "../facts.js";
import { halfway } from "../options.js";
import { when } from "../ruling.js";
import * as state from "./state.js";
import * as tally from "./tally.js";

/** @import { Decided, Fact, Game, Match, Verdict } from "../types.js" */

export const INTERVAL_MINUTES = 10;
const SIDES_CHANGE_AFTER_BOARD = 4;

/** Put that game, newly scored, into the match, and add to the verdict what comes of it.
 * @param {Match} before @param {number} index @param {Game} game @param {Verdict} verdict @returns {Decided} */
export function carryOn(before, index, game, verdict) {
  const outcomes = [...verdict.outcomes];
  let after = tally.settled(state.withGame(before, index, game));
  const was = before.games[index];
  if (game.over && !game.void && (!was.over || was.winner !== game.winner)) outcomes.push(gameOver(after, index));
  const nextGame = state.current(after) > state.current(before) && state.same(state.gameOf(after), state.NEW_GAME);
  if (after.over && (!before.over || before.winner !== after.winner)) outcomes.push(matchOver(after));
  else if (!after.over && nextGame) outcomes.push(...betweenGames(after, state.gameOf(before).queried));
  if (sidesChangeWithin(after)) {
    after = state.changingGame(after, { sides_changed: true });
    outcomes.push(outcome("sides", changeSides(after), "60"));
  }
  return [after, { ...verdict, do: [...verdict.do, ...nextStep(after)], outcomes }];
}

/** @param {Match} match @returns {Fact[]} */
export function nextStep(match) {
  const [stage, play] = [state.stageOf(match), state.playOf(match)];
  if (stage === "query") return [fact("game_unfinished", { game: state.current(match) + 1 })];
  if (stage === "toss" || stage === "shoot_out") return [fact(`${stage}_due`)];
  if (!play || play.ended) return [];
  const { queen, broken } = play.position;
  const key = queen === "pending" ? "must_cover" : broken ? "to_play" : "to_break";
  return [fact("steps", { steps: [fact(key, { player: state.label(match, state.moverOf(match, play)) })] })];
}

/** @param {Match} match */
export function matchOver({ winner: side, conceded }) {
  if (side === null) return outcome("match", fact("match_drawn"));
  return outcome("match", fact("match_won", { side }), ...when(!conceded, "57"));
}

/** @param {Match} match @param {number} index */
function gameOver({ games, options }, index) {
  const game = games[index];
  const side = game.winner ?? 0;
  const score = { game: index + 1, first: game.score[side], second: game.score[1 - side] };
  if (game.winner === null) return outcome("game", fact("game_drawn", score));
  if (tally.byConcession(game, options)) return outcome("game", fact("game_won_by_concession", { game: index + 1, side }));
  if (game.shoot_out !== null) return outcome("game", fact("game_won_by_shoot_out", { side, ...score }));
  // Law 56 knows no game that the clock or the umpire cuts short.
  const byTheLaw = state.boardLimit(game, options) === options.boards || Math.max(...game.score) >= options.game_points;
  return outcome("game", fact("game_won", { side, ...score }), ...when(byTheLaw, "56"));
}

/** @param {Match} match @param {boolean} again The game had ended once, before a correction put it in question. */
function betweenGames(match, again) {
  if (match.games[state.current(match) - 1].declared) return [];
  return [
    outcome("sides", again ? fact("change_sides_if_not_done") : changeSides(match), match.seats === 2 ? "58" : "59"),
    ...when(inDecidingGame(match), outcome("interval", fact("interval", { minutes: INTERVAL_MINUTES }), "138")),
  ];
}

/** In the odd game out. @param {Match} match */
const inDecidingGame = (match) =>
  match.options.games % 2 === 1 && state.current(match) === match.options.games - 1 && !match.over;

/** @param {Match} match */
function sidesChangeWithin(match) {
  const [game, { options }] = [state.gameOf(match), match];
  if (!inDecidingGame(match) || game.sides_changed || options.change_sides === "never") return false;
  // A change that a correction shows was missed waits for the board in play (60c).
  if (state.begun(match) || game.queried || state.awaitsShootOut(game, options)) return false;
  const byBoards = options.change_sides === "fourth_board_or_halfway" && state.played(game) >= SIDES_CHANGE_AFTER_BOARD;
  return byBoards || Math.max(...game.score) >= halfway(options);
}

/** @param {Match} match */
const changeSides = (match) => fact(match.seats === 2 ? "change_sides" : "change_seats");
