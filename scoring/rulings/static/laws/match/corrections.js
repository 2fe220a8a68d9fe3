// Putting an earlier board or game right. Boards never move from one game to another.

import { Refusal } from "../errors.js";
import { fact, outcome, verdict } from "../facts.js";
import { when } from "../ruling.js";
import { summary } from "./boards.js";
import { carryOn } from "./progress.js";
import * as results from "./results.js";
import * as state from "./state.js";
import * as tally from "./tally.js";

/** @import { Board, BoardResult, Decided, Entry, Fact, Game, Match, Outcome, Score } from "../types.js" */

/** An entry with no `result` strikes the board out. @param {Match} match @param {Entry} entry */
export function correctBoard(match, entry) {
  const [index, row] = [entry.game - 1, entry.board - 1];
  const was = numbered(match, entry.game);
  const old = was.boards[row];
  if (!old || was.declared) throw new Refusal("board", "no_such_board");
  const which = { game: entry.game, board: state.numberOf(was, row) };
  const board = entry.result ? withResult(match, was, row, results.resultFrom(entry.result)) : { ...old, standing: "struck_out" };
  const happened = entry.result ? [fact("board_corrected", which), summary(board.result)] : [fact("board_struck_out", which)];
  let game = { ...was, boards: was.boards.map((each, at) => (at === row ? board : each)) };
  const gained = Number(old.standing === "struck_out") - Number(!entry.result);
  if (gained) game = renumbered(match, index, game, row, gained);
  return corrected(match, index, tally.scored(game, match.options, row), happened, entry.reason);
}

/** @param {Match} match @param {Entry} entry */
export function correctGame(match, { game: number, score, reason, winner = null }) {
  const was = numbered(match, number);
  if (was.declared) results.checkGame(score, match.options);
  else if (was.shoot_out === null || !state.same(score, was.score)) throw new Refusal("game", "score_from_boards");
  const shoot_out = results.shootOutOf(score, winner, match.options);
  const game = tally.scored({ ...was, score, shoot_out }, match.options);
  return corrected(match, number - 1, game, [fact("game_corrected", { game: number })], reason);
}

/** @param {Match} match @param {Entry} entry */
export function resolve(match, { play_on }) {
  if (state.stageOf(match) !== "query") throw new Refusal("type", "nothing_to_resolve");
  let game = { ...state.gameOf(match), queried: false };
  if (!play_on) {
    game = tally.scored({ ...game, limit: state.played(game) }, match.options);
    if (state.onExtraBoard(game, match.options)) throw new Refusal("play_on", "level_goes_on");
  }
  const index = state.current(match);
  return carryOn(match, index, game, verdict([fact(play_on ? "game_goes_on" : "game_stands", { game: index + 1 })]));
}

/** @param {Match} match @param {number} number */
function numbered({ games }, number) {
  if (!games[number - 1]) throw new Refusal("game", "no_such_game");
  return games[number - 1];
}

/** @param {Match} match @param {Game} game @param {number} row @param {BoardResult} result @returns {Board} */
function withResult(match, game, row, result) {
  const old = game.boards[row];
  // Not checked again: rescoring may since have cut its demand to fit the cap.
  if (state.same(result, old.result)) return { ...old, standing: "counts" };
  const board = { ...results.boardFrom(result, old.breaker), strokes: old.strokes };
  results.checkSlam(match, board);
  const earlier = game.boards.slice(0, row).filter(({ standing }) => standing === "counts");
  const score = earlier.reduce((sum, each) => tally.plus(sum, each.result.winner, each.points), /** @type {Score} */ ([0, 0]));
  results.groundsFor(board, score, match.options);
  return board;
}

/** Follow a row that was struck out or restored: what was inferred from its count moves.
 * @param {Match} match @param {number} index @param {Game} game @param {number} row @param {number} gained */
function renumbered(match, index, game, row, gained) {
  if (game.limit !== null && state.numberOf(game, row) <= game.limit + Number(gained > 0)) {
    game = { ...game, limit: game.limit + gained };
  }
  const limit = state.boardLimit(game, match.options) ?? Infinity;
  const boards = game.boards.map((board, at) => {
    const played = state.numberOf(game, at) - 1;
    if (at <= row || board.strokes || played >= limit) return board;
    // A board from before the partner was named to break stays with the other partner.
    const partner = match.seats === 4 && board.breaker === state.breakerOf(match, index, played - gained + 2);
    return { ...board, breaker: state.breakerOf(match, index, played + 2 * Number(partner)) };
  });
  return { ...game, boards };
}

/** @param {Match} match @param {number} index @param {Game} game @param {Fact[]} happened @param {string} reason
 * @returns {Decided} */
function corrected(match, index, game, happened, reason) {
  const was = match.games[index];
  if (was.over && !(game.over || state.awaitsShootOut(game, match.options))) game = { ...game, queried: true };
  const [after, said] = carryOn(match, index, game, verdict([...happened, fact("reason", { reason })]));
  const rescored = [
    ...gamesChanged(match, after, index).map((change) => outcome("rescored", change)),
    ...boardsChanged(was, game),
  ];
  const outcomes = [
    ...(rescored.length ? rescored : [outcome("rescored", fact("nothing_rescored"))]),
    ...said.outcomes,
    ...when(match.over && !after.over, outcome("match", fact("match_undecided"))),
  ];
  /** The biggest consequence comes first: a phone has room for little more. @param {Outcome} each */
  const weight = ({ topic }) => ["game", "match"].indexOf(topic);
  return [after, { ...said, outcomes: outcomes.sort((a, b) => weight(b) - weight(a)) }];
}

/** @param {Game} was @param {Game} game */
const boardsChanged = (was, game) =>
  was.boards.flatMap((old, row) => {
    const now = game.boards[row];
    const change = fact("board_rescored", { board: state.numberOf(was, row), was: worth(old), now: worth(now) });
    // Only the winner's score can change what the same result is worth.
    const byScore = state.same(old.result, now.result) && old.standing === now.standing;
    return when(!state.same(change.was, change.now), outcome("rescored", change, ...when(byScore, "54")));
  });

/** @param {Board} board */
const worth = ({ standing, result, points }) =>
  standing === "counts" ? fact("worth", { side: result.winner, count: points }) : fact(`standing_${standing}`);

/** @param {Match} before @param {Match} after @param {number} index */
function gamesChanged(before, after, index) {
  const [[first_was, second_was], [first, second]] = [before.games[index].score, after.games[index].score];
  const rescored = fact("game_rescored", { game: index + 1, first, second, first_was, second_was });
  return [
    ...after.games.slice(0, before.games.length).flatMap((game, at) =>
      when(game.void !== before.games[at].void, fact(game.void ? "game_void" : "game_counts_again", { game: at + 1 })),
    ),
    ...when(after.plays.length < before.plays.length, fact("play_void")),
    ...when(first !== first_was || second !== second_was, rescored),
  ];
}
