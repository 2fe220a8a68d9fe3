// How a match stands. Seats are numbered in the order of play, and seat 0 breaks first.

import { Refusal } from "../errors.js";
import { positionFrom } from "../position.js";

/** @import { Colour, Game, Match, Options, Play, Score } from "../types.js" */

export const BREAK = positionFrom({ broken: false });

/** @type {Game} */
export const NEW_GAME = {
  boards: [],
  score: [0, 0],
  over: false,
  winner: null,
  started: false,
  declared: false,
  conceded: null,
  limit: null,
  extra_breaker: null,
  sides_changed: false,
  queried: false,
  void: false,
  shoot_out: null,
  partner_breaks: false,
};

/** A match before its first entry.
 * @param {Options} options @param {number} seats @param {number} first_break @returns {Match} */
export const opening = (options, seats, first_break) => ({
  options,
  seats,
  first_break,
  games: [NEW_GAME],
  plays: [],
  conceded: null,
  over: false,
  winner: null,
  signed: null,
  rules: "icf",
  simulated: false,
  aborted: false,
  partner_opened: false,
});

/** A remainder that is never negative. @param {number} value @param {number} base */
export const around = (value, base) => ((value % base) + base) % base;

/** Equal, for two values of one kind. Key order does not matter.
 * @param {any} one @param {any} other @returns {boolean} */
export function same(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => same(one[key], other[key]));
}

/** @param {string} field @param {number | null} side */
export function checkSide(field, side) {
  if (side !== null && side !== 0 && side !== 1) throw new Refusal(field, "no_such_side");
}

/** @param {Match} match @param {string} field @param {number} seat */
export function checkSeat(match, field, seat) {
  if (!(seat >= 0 && seat < match.seats)) throw new Refusal(field, "empty_seat");
}

/** @param {Game} game */
export const played = (game) => game.boards.filter((board) => board.standing === "counts").length;

/** The number that the board at this index goes by. A struck-out row takes none.
 * @param {Game} game @param {number} row */
export const numberOf = (game, row) =>
  1 + game.boards.slice(0, row).filter((board) => board.standing !== "struck_out").length;

/** @param {Game} game @param {Options} options */
export const boardLimit = ({ limit }, { boards }) =>
  limit !== null && boards !== null ? Math.min(limit, boards) : (limit ?? boards);

/** It has had all its boards. @param {Game} game @param {Options} options */
export const playedOut = (game, options) => game.declared || played(game) >= (boardLimit(game, options) ?? Infinity);

/** @param {Game} game @param {Options} options */
export const onExtraBoard = (game, options) =>
  !game.over && playedOut(game, options) && options.level_game === "extra_board";

/** @param {Game} game @param {Options} options */
export const awaitsShootOut = (game, options) =>
  !game.over && playedOut(game, options) && options.level_game === "shoot_out";

/** The index of the game in play, or of the last that counts. @param {Match} match */
export function current({ games }) {
  const index = games.findIndex((game) => !game.void && !game.over);
  return index < 0 ? games.findLastIndex((game) => !game.void) : index;
}

/** @param {Match} match */
export const gameOf = (match) => match.games[current(match)];

/** @param {Match} match @returns {Score} */
export function gamesWon({ games }) {
  /** @param {number} side */
  const won = (side) => games.filter((game) => !game.void && game.winner === side).length;
  return [won(0), won(1)];
}

/** What the match is waiting for. @param {Match} match */
export function stageOf(match) {
  if (match.over) return match.signed ? "signed" : "sign_off";
  const [game, play] = [gameOf(match), playOf(match)];
  if (game.queried) return "query";
  if (!play) return awaitsShootOut(game, match.options) ? "shoot_out" : "toss";
  return play.ended ? "demand" : "play";
}

/** The board in play, once something has been recorded on it. @param {Match} match */
export const begun = (match) => match.plays.find((play) => play.game === current(match)) ?? null;

/** The board in play or set up for the break; null if there is none, or no toss yet.
 * @param {Match} match @returns {Play | null} */
export function playOf(match) {
  const [index, game] = [current(match), gameOf(match)];
  if (match.over || awaitsShootOut(game, match.options)) return null;
  const breaker = onExtraBoard(game, match.options) ? game.extra_breaker : breakerOf(match, index, played(game));
  const play = begun(match) ?? (breaker === null ? null : setUp(index, breaker));
  if (!play) return null;
  const white = sideOf(match, play.breaker);
  const score = { white: game.score[white], black: game.score[1 - white] };
  return { ...play, position: { ...play.position, score, doubles: match.seats === 4 } };
}

/** A board before its break. @param {number} game @param {number} breaker @returns {Play} */
export const setUp = (game, breaker) => ({ game, breaker, position: BREAK, turns: 0, ended: null, on_demand: 0 });

/** The seat to break: the sides open games in turn, and the break passes right (49).
 * @param {Match} match @param {number} game @param {number} boards */
export function breakerOf(match, game, boards) {
  const toPartners = Number(match.partner_opened) + Number(match.games[game].partner_breaks);
  return around((game % 2) + boards + 2 * toPartners, match.seats);
}

/** @param {Match} match @param {number} seat */
export const sideOf = (match, seat) => (match.first_break + seat) % 2;

/** A or B, and in doubles A1, A2, B1 or B2. @param {Match} match @param {number} seat */
export const label = (match, seat) => "AB"[sideOf(match, seat)] + (match.seats === 4 ? Math.floor(seat / 2) + 1 : "");

/** @param {Match} match @param {Play} play */
export const moverOf = (match, play) => (play.breaker + play.turns) % match.seats;

/** The side that breaks plays white (43). @param {Match} match @param {Colour} colour @param {Play} play */
export const sidePlaying = (match, colour, play) => sideOf(match, play.breaker + Number(colour === "black"));

/** @param {Match} match @param {number} index @param {Game} game @returns {Match} */
export const withGame = (match, index, game) => ({
  ...match,
  games: match.games.map((each, at) => (at === index ? game : each)),
});

/** The match with those changes to its game in play. @param {Match} match @param {Partial<Game>} changes */
export const changingGame = (match, changes) => withGame(match, current(match), { ...gameOf(match), ...changes });

/** @param {Match} match @param {Play} play @returns {Match} */
export const withPlay = (match, play) => ({ ...match, plays: [...withoutPlay(match, play.game).plays, play] });

/** @param {Match} match @param {number} game @returns {Match} */
export const withoutPlay = (match, game) => ({ ...match, plays: match.plays.filter((play) => play.game !== game) });
