// A match's log on the phone, and how it would stand with further entries. Nothing here is stored.

import { Refusal } from "../../laws/errors.js";
import { fact, verdict } from "../../laws/facts.js";
import { step } from "../../laws/match/index.js";
import { current, gameOf } from "../../laws/match/state.js";
import { fromFields } from "../../rulings/fields.js";

/** @import { Entry, Fact, Match } from "../../laws/types.js" */
/**
 * @typedef {object} Logged An entry that has been ruled on, by the server or by the phone.
 * @property {string} id
 * @property {number} seq
 * @property {number} at By the phone's clock.
 * @property {Entry} entry
 * @property {any} ruling A verdict, or from the first release a call.
 * @property {Partial<Match> | null} replaced What an undo puts back. Null if it cannot be undone.
 * @property {number | null} game
 * @property {number | null} board Its row among the game's boards.
 * @property {string} [author]
 * @property {object} [shown] What the phone made of it, for the server to check.
 *
 * @typedef {object} Unsaved An entry in the outbox. The first release wrote these too.
 * @property {string} id Sending the same id twice records one event.
 * @property {number} seq The number that it should get; any other is a conflict.
 * @property {string} fields Form-encoded.
 * @property {number} [at]
 * @property {Fact[]} [happened] What the phone had made of it, once it is held.
 * @property {string} [says] The first release's words for it, in place of `happened`.
 * @property {boolean} [endsBoard] From the first release: a result that was queued behind strokes.
 *
 * @typedef {{seq: number, state: Match, log: Logged[], force: Logged[]}} View
 * `force` is what makes up the score: the entries that can be undone, and have not been.
 */

const FOR_GOOD = ["undo", "sign_off", "reopen"];
const OF_A_GAME = ["start", "game", "time", "concede", "resolve", "shoot_out", "correct_game"];

/** The console's own reason for not taking an entry. The Laws' reasons are `Refusal`s. */
export class Objection extends Error {
  /** @param {string} key Of the console's catalogue. @param {Record<string, unknown>} values */
  constructor(key, values = {}) {
    super(key);
    this.fact = fact(key, values);
  }
}

/** @template {{seq: number}} T @param {T[]} force @param {Entry} undo */
export const takenBack = (force, { back_to = null }) =>
  back_to === null ? force.slice(-1) : force.filter(({ seq }) => seq > back_to);

/** @param {Logged[]} force It is changed. @param {Logged} logged */
function follow(force, logged) {
  if (logged.entry.type === "undo") force.length -= takenBack(force, logged.entry).length;
  else if (logged.replaced) force.push(logged);
  return force;
}

/** @param {Logged[]} log */
export const inForce = (log) => log.reduce(follow, []);

/** @param {Logged} logged @returns {Fact[]} */
export const happenedIn = ({ ruling: { happened } }) =>
  typeof happened === "string" ? [fact("as_recorded", { text: happened })] : happened;

/** The log on the phone has the match's first entry. @param {View} view */
export const isWhole = ({ log, seq }) => log.length === seq;

/** Throws a `Refusal` for what cannot be. @param {View} view @param {Unsaved} unsaved @returns {View} */
export function ahead(view, unsaved) {
  const entry = fromFields(unsaved.fields);
  const gone = entry.type === "undo" ? takenBack(view.force, entry).reverse() : [];
  try {
    const stepped = step(view.state, entry, gone.map((each) => ({ happened: happenedIn(each), replaced: each.replaced ?? {} })));
    return extended(view, stepped.state, unsaved, {
      ruling: stepped.verdict,
      shown: { screen: stepped.screen, verdict: { ...stepped.verdict, happened: [] } },
      ...(!FOR_GOOD.includes(entry.type) && { replaced: stepped.replaced, ...place(view.state, entry) }),
    });
  } catch (error) {
    if (error instanceof Refusal) throw error;
    console.error(error); // A fault of ours must not cost the umpire the entry.
    return unruled(view, unsaved);
  }
}

/** For an entry that only the server can deal with. @param {View} view @param {Unsaved} unsaved */
export const unruled = (view, unsaved) => extended(view, view.state, unsaved, { ruling: verdict([fact("unruled")]) });

/** @param {View} view @param {Match} state @param {Unsaved} unsaved
 * @param {Partial<Logged> & {ruling: object}} ruled @returns {View} */
function extended({ log, force }, state, { id, seq, fields, at = Date.now() }, ruled) {
  const logged = { id, seq, at, entry: fromFields(fields), replaced: null, game: null, board: null, ...ruled };
  return { seq, state, log: [...log, logged], force: follow([...force], logged) };
}

/** The game and the row of boards under which an entry is filed. @param {Match} before @param {Entry} entry */
const place = (before, { type, game, board }) => ({
  game: game ?? current(before) + 1,
  board: OF_A_GAME.includes(type) ? null : (board ?? gameOf(before).boards.length + 1),
});

/** @param {Logged} logged */
export const isPlay = ({ entry }) => !entry.type.startsWith("correct_");

/** The latest entries in force, each with its number on its board, if the phone has that board's first.
 * @param {View} view */
export function numbered(view, count = view.force.length) {
  const { force } = view;
  /** @param {Logged} logged */
  const placeOf = ({ game, board }) => `${game} ${board}`;
  const [first, counts] = [force.at(-count) ?? force[0], new Map()];
  const start = force.findIndex(({ game, board }) => game === first.game && board === first.board);
  return force.slice(start).map((logged) => {
    const place = placeOf(logged);
    if (logged.board && (isWhole(view) || place !== placeOf(force[0]))) counts.set(place, (counts.get(place) ?? 0) + 1);
    return { ...logged, number: /** @type {number | undefined} */ (counts.get(place)) };
  }).slice(-count);
}
