// Boards and games that are recorded by their result alone.

import { Refusal } from "../errors.js";
import { DEMAND_BY_ANALOGY } from "../icf/finish.js";
import { FORFEITED, SCATTERED, WINNERS_QUEEN } from "../icf/incidents.js";
import { ON_DEMAND, worth } from "../icf/points.js";
import { boardCap } from "../options.js";
import { MEN } from "../position.js";
import { ground, when } from "../ruling.js";
import { checkSide, sideOf } from "./state.js";

/** @import { Board, BoardResult, Bonus, Match, Options, Score } from "../types.js" */

const MOST_ON_DEMAND = 2;

/** With its defaults filled in. @param {Record<string, any>} given @returns {BoardResult} */
export function resultFrom(given) {
  const { winner, men = 0, queen = null, award = null, demanded = 0 } = given;
  const { slam = false, scattered = false, queen_pending = false } = given;
  return { winner, men, queen, award, demanded, slam, scattered, queen_pending };
}

/** An unscored board. @param {BoardResult} result @param {Bonus} bonus @param {number | null} breaker
 * @returns {Board} */
export const board = (result, bonus, breaker) => ({
  result,
  bonus,
  breaker,
  strokes: false,
  points: 0,
  demanded: 0,
  standing: "counts",
  loser_points: 0,
});

/** Throws if no board can end so. @param {BoardResult} result @param {number | null} breaker */
export function boardFrom(result, breaker) {
  if (!result.award && !result.men && result.queen !== null) result = { ...result, award: "both_last_men" };
  check(result);
  return board(result, bonusFor(result), breaker);
}

/** @param {BoardResult} result @returns {Bonus} */
function bonusFor({ award, winner, queen, queen_pending, scattered }) {
  const [winners, losers] = [queen === winner, queen === 1 - winner];
  if (!award) return winners ? "queen" : "none";
  if (award === "forfeit") return (queen === null && !queen_pending) || (scattered && winners) ? "queen" : "none";
  if (award === "last_man_given") return losers ? "none" : "queen";
  return losers ? "point" : "award";
}

/** @param {Match} match @param {Board} board */
export function checkSlam(match, { result, breaker }) {
  const whiteWon = breaker !== null && sideOf(match, breaker) === result.winner;
  if (result.slam && whiteWon && result.queen !== result.winner) throw new Refusal("slam", "white_slam_queen");
}

/** @param {BoardResult} result */
function check({ winner, men, queen, award, demanded, slam, scattered, queen_pending }) {
  checkSide("winner", winner);
  checkSide("queen", queen);
  if (award === "queen_left" || award === "both_last_men") {
    if (men) throw new Refusal("men", "no_men_left");
  } else if (men < 1 || men > MEN) throw new Refusal("men", "men_left_range");
  if (queen !== null && award === "queen_left") throw new Refusal("queen", "queen_was_left");
  if (demanded < 0 || demanded > MOST_ON_DEMAND) throw new Refusal("demanded", "demand_range");
  if (demanded && award === "forfeit") throw new Refusal("demanded", "forfeit_no_demand");
  if (slam && ((award && award !== "both_last_men") || demanded)) throw new Refusal("slam", "given_no_slam");
  for (const [field, said] of Object.entries({ scattered, queen_pending })) {
    if (said && award !== "forfeit") throw new Refusal(field, "only_for_forfeit");
  }
  if (queen_pending && queen !== null) throw new Refusal("queen", "pending_not_covered");
}

/** Why the board scores as it does after that score. Refuses a demand beyond the cap.
 * @param {Board} board @param {Score} score @param {Options} options */
export function groundsFor({ result, bonus }, score, options) {
  const { winner, men, queen, award, demanded } = result;
  const { room, grounds } = worth(men, bonus, score[winner], options);
  if (demanded > room) throw new Refusal("demanded", "over_the_cap", { count: boardCap(options) });
  return [
    finishOf(result),
    ...grounds,
    ...when(result.scattered && queen === winner, WINNERS_QUEEN),
    ...when(demanded, ON_DEMAND),
    ...when(demanded && queen !== null && (!award || award === "last_man_given"), DEMAND_BY_ANALOGY),
  ];
}

/** The rows of the table of finishes that the result can have come from. @param {BoardResult} result */
function finishOf({ award, winner, queen, demanded, scattered }) {
  if (award === "forfeit") return scattered ? SCATTERED : FORFEITED;
  if (award === "queen_left") return ground("last_man_before_queen", "107 108 105");
  if (award === "last_man_given") return ground("gave_last_man", queen === null ? "103 106 111" : "52 53");
  if (!award) return ground("", "52 53");
  if (queen === null) return ground("both_last", "102 104 105 109");
  if (queen !== winner) return ground("both_last", "110 52", "if_loser_held_her");
  return demanded ? ground("both_last", "112") : ground("both_last", "102a 104a 112", "if_winner_held_her");
}

/** Throws unless a game can end on that score. @param {Score} score @param {Options} options */
export function checkGame(score, options) {
  const { game_points: target, boards } = options;
  const [low, high, highest] = [Math.min(...score), Math.max(...score), highestScore(options)];
  const short = high < target && options.minutes === null;
  const faults = {
    negative: low < 0,
    both_reach_target: low >= target,
    score_impossible: high > highest,
    level_needs_extra_board: low === high && options.level_game === "extra_board",
    short_of_target: short && boards === null,
    short_of_boards: short && low + high < (boards ?? 0),
    too_few_boards: tooFewBoards(low, high, options),
  };
  for (const [key, found] of Object.entries(faults)) {
    if (found) throw new Refusal("score", key, { target, highest, boards });
  }
}

/** Who won the game's shoot-out, if it had one. Refuses a winner at odds with the score.
 * @param {Score} score @param {number | null} winner @param {Options} options */
export function shootOutOf(score, winner, options) {
  checkSide("winner", winner);
  if (score[0] === score[1] && options.level_game === "shoot_out") return winner;
  if (winner !== null && score[winner] <= score[1 - winner]) throw new Refusal("winner", "winner_does_not_lead");
  return null;
}

/** @param {number} low @param {number} high @param {Options} options */
function tooFewBoards(low, high, options) {
  if (options.boards === null) return false;
  const cap = boardCap(options);
  const [fewer, more] = [Math.ceil(low / cap), Math.ceil(high / cap)];
  const byExtraBoard = options.level_game === "extra_board" && high - low <= cap && 2 * fewer <= options.boards;
  return fewer + more > options.boards && !byExtraBoard;
}

/** @param {Options} options */
function highestScore(options) {
  const ends = Array.from({ length: options.game_points }, (_, score) => {
    const { points, room } = worth(MEN, "queen", score, options);
    return score + points + Math.min(room, MOST_ON_DEMAND);
  });
  return Math.max(...ends);
}
