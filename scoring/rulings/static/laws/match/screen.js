// What a console or a scoreboard shows of a match, side by side and without a word.

import { waivable } from "../icf/incidents.js";
import { queenCounts } from "../options.js";
import * as state from "./state.js";
import * as tally from "./tally.js";

/** @import { Match, Play } from "../types.js" */

/** @param {Match} match */
export function screenOf(match) {
  const [play, game] = [state.playOf(match), state.gameOf(match)];
  const position = play?.position;
  return {
    sides: [0, 1].map((index) => side(match, index, play)),
    stage: state.stageOf(match),
    game: state.current(match) + 1,
    board: state.played(game) + 1,
    extra_board: state.onExtraBoard(game, match.options),
    last_board: !game.over && game.limit === state.played(game) + 1,
    tracked: play !== null && state.begun(match) !== null,
    mover: play && !play.ended ? state.moverOf(match, play) : null,
    turn: position?.turn ?? null,
    queen: position?.queen ?? null,
    broken: position?.broken ?? false,
    on_demand: play?.on_demand ?? 0,
    partner_may_break: play !== null && play.position.doubles && !play.position.broken && !play.turns,
  };
}

/** @param {Match} match @param {number} index @param {Play | null} play */
function side(match, index, play) {
  const score = state.gameOf(match).score[index];
  const standing = {
    index,
    score,
    games: state.gamesWon(match)[index],
    won: match.winner === index,
    queen_spent: !match.over && !queenCounts(match.options, score),
    default: defaultOf(match, index),
  };
  if (!play) return { ...standing, colour: null, men: 0, owed: 0, to_play: false, queen: false, may_waive: 0 };
  const { position } = play;
  const colour = state.sidePlaying(match, "white", play) === index ? "white" : "black";
  return {
    ...standing,
    colour,
    men: position.men[colour],
    owed: position.owed[colour],
    to_play: position.turn === colour && !play.ended,
    queen: position.queen === colour,
    may_waive: waivable(position, colour),
  };
}

/** How this side gave the match away, if it did. @param {Match} match @param {number} index */
function defaultOf(match, index) {
  if (match.winner !== 1 - index) return "";
  if (match.conceded && tally.byDefault(match)) return match.conceded.what;
  const last = state.gameOf(match);
  return last.winner === match.winner && tally.byConcession(last, match.options) ? "conceded" : "";
}
