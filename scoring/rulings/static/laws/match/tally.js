// Boards add up to games, and games to the match (56, 57).

import { worth } from "../icf/points.js";
import { NEW_GAME, awaitsShootOut, boardLimit, onExtraBoard, played, playedOut, same } from "./state.js";

/** @import { Board, Game, Match, Options, Score } from "../types.js" */

/** @param {Score} score */
const leader = ([first, second]) => (first === second ? null : Number(second > first));

/** @param {Score} score @param {number} side @param {number} points @returns {Score} */
export const plus = ([first, second], side, points) => (side ? [first, second + points] : [first + points, second]);

/** The game with its total and winner, its boards from index `since` on scored afresh.
 * @param {Game} game @param {Options} options @returns {Game} */
export function scored(game, options, since = Infinity) {
  if (!game.declared) game = addedUp(game, options, since);
  if (leader(game.score) !== null || !playedOut(game, options)) game = { ...game, shoot_out: null };
  if (decided(game, options)) game = { ...game, over: true, winner: game.shoot_out ?? leader(game.score) };
  else if (game.conceded) game = { ...game, over: true, winner: 1 - game.conceded.by };
  else game = { ...game, over: false, winner: null };
  if (game.over || awaitsShootOut(game, options)) return { ...game, queried: false };
  // A toss is for one extra board. If a correction puts that board off, it is tossed for anew.
  return onExtraBoard(game, options) ? game : { ...game, extra_breaker: null };
}

/** @param {Game} game @param {Options} options @param {number} since @returns {Game} */
function addedUp(game, options, since) {
  const limit = boardLimit(game, options);
  /** @type {Score} */
  let score = [0, 0];
  let count = 0;
  const boards = game.boards.map((board, row) => {
    if (row >= since && board.standing !== "struck_out") {
      board = ends(score, count, limit, options) ? { ...board, standing: "void" } : priced(board, score, options);
    }
    if (board.standing === "counts") {
      score = plus(score, board.result.winner, board.points);
      count += 1;
    }
    return board;
  });
  return { ...game, boards, score };
}

/** By play, whether or not it was conceded. @param {Game} game @param {Options} options */
function decided(game, options) {
  if (options.level_game === "shoot_out" && leader(game.score) === null) return game.shoot_out !== null;
  return game.declared || ends(game.score, played(game), boardLimit(game, options), options);
}

/** The concession decides the game. A correction can show that it was over before that.
 * @param {Game} game @param {Options} options */
export const byConcession = (game, options) => game.conceded !== null && !decided(game, options);

/** The same for the match. @param {Match} match */
export const byDefault = (match) => match.conceded !== null && !settled({ ...match, conceded: null }).over;

/** @param {Board} board @param {Score} score @param {Options} options @returns {Board} */
function priced(board, score, options) {
  const { men, winner, demanded: asked } = board.result;
  const { points, room } = worth(men, board.bonus, score[winner], options);
  const demanded = Math.min(asked, room);
  return { ...board, standing: "counts", points: points + demanded, demanded };
}

/** No further board is played.
 * @param {Score} score @param {number} count @param {number | null} limit @param {Options} options */
function ends(score, count, limit, options) {
  if (Math.max(...score) >= options.game_points) return true;
  if (limit === null || count < limit) return false;
  return leader(score) !== null || options.level_game !== "extra_board";
}

/** The match with its winner, its surplus games void and, if it goes on, a game to play. A board in
 * play goes with its game or its match. @param {Match} match @returns {Match} */
export function settled(match) {
  const games = [...match.games];
  while (games.length > 1 && same(games.at(-1), NEW_GAME)) games.pop();
  /** @type {Score} */
  let won = [0, 0];
  let [over, allFinished] = [false, true];
  for (const [index, game] of games.entries()) {
    games[index] = { ...game, void: over };
    allFinished &&= game.over;
    if (allFinished && !over) {
      if (game.winner !== null) won = plus(won, game.winner, 1);
      const toCome = match.options.games - index - 1;
      over = !toCome || Math.abs(won[0] - won[1]) > toCome;
    }
  }
  let winner = over ? leader(won) : null;
  if (match.conceded && !over) [over, winner] = [true, 1 - match.conceded.by];
  if (allFinished && !over) games.push(NEW_GAME);
  const plays = over ? [] : match.plays.filter(({ game }) => !games[game].over && !awaitsShootOut(games[game], match.options));
  return { ...match, games, plays, over, winner };
}
