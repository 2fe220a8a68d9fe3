// Putting things right. The log only grows, so each remedy is an undo and the entries that follow it.

import { screenOf } from "../../laws/match/screen.js";
import { label, same } from "../../laws/match/state.js";
import { Refusal } from "../../laws/errors.js";
import { toFields } from "../../rulings/fields.js";
import { uuid } from "../../site/uuid.js";
import { Objection, ahead, happenedIn, isWhole, takenBack } from "./log.js";

/** @import { Entry, Fact } from "../../laws/types.js" */
/** @import { Logged, Unsaved, View } from "./log.js" */
/** An entry to be made. One that is made again keeps its time, and what was said of it.
 * @typedef {{fields: string, at?: number, happened?: Fact[]}} Change */

/** @param {Entry} entry @returns {Change} */
export const change = (entry) => ({ fields: toFields(entry) });

/** @param {Logged} logged @returns {Change} */
export function again(logged) {
  const { entry, at } = logged;
  const struckOut = entry.type === "correct_board" && !entry.result;
  return { ...change(struckOut ? { ...entry, strike_out: true } : entry), at, happened: happenedIn(logged) };
}

/** It names its target by number, so it can never take back another. @param {Logged} first */
export const undoFrom = (first) => change({ type: "undo", back_to: first.seq - 1 });

/** How the match would stand, and what would go into the outbox. Throws if any cannot be.
 * @param {View} view @param {Change[]} changes */
export function trial(view, changes) {
  /** @type {Unsaved[]} */
  const entries = [];
  for (const { fields, at = Date.now(), happened } of changes) {
    const unsaved = { id: uuid(), seq: view.seq + 1, fields, at };
    try {
      view = ahead(view, unsaved);
    } catch (error) {
      if (!(happened && error instanceof Refusal)) throw error;
      throw new Objection("would_not_fit", { entry: happened, cause: { ...error.fact, key: `refusal_${error.fact.key}` } });
    }
    entries.push(unsaved);
  }
  return { view, entries };
}

/** @param {View} view */
export function undo(view) {
  const last = view.force.at(-1);
  if (!last && !isWhole(view)) throw new Objection("earlier_need_connection");
  return [last ? undoFrom(last) : change({ type: "undo" })];
}

/** The entry that was last undone, unless something else has been entered since. @param {View} view */
export function redoable({ log }) {
  /** @type {Logged[][]} */
  const [force, undone] = [[], []];
  for (const logged of log) {
    if (logged.entry.type === "undo") {
      undone.push(...force.splice(force.length - takenBack(force, logged.entry).length).reverse());
    } else if (logged.replaced) {
      const next = undone.pop();
      if (next && !same(happenedIn(next), happenedIn(logged))) undone.length = 0;
      force.push(logged);
    }
  }
  return undone.at(-1);
}

/** @param {View} view */
export function redo(view) {
  const next = redoable(view);
  if (!next) throw new Objection("nothing_to_redo");
  return [again(next)];
}

/** One more piece in the last stroke.
 * @param {View} view @param {"white" | "black" | "queen" | "striker"} piece */
export function amend(view, piece) {
  const last = view.force.at(-1);
  if (last?.entry.type !== "stroke") throw new Objection("nothing_to_amend");
  const had = last.entry[piece] ?? 0;
  if (had === true) throw new Objection("has_the_piece");
  const more = piece === "white" || piece === "black" ? had + 1 : true;
  const touched = piece !== "striker" || last.entry.touched;
  return [undoFrom(last), { ...change({ ...last.entry, [piece]: more, touched }), at: last.at }];
}

/** Put other fields, or nothing, in the place of one entry, and keep those after it.
 *
 * A later stroke may then fall to the other side. It keeps its colours, unless `asTapped`, when an
 * own man stays an own man. `turned` says whether that makes a difference.
 * @param {View} view @param {Logged} target @param {string | null} fields @param {boolean} asTapped */
export function restate(view, target, fields, asTapped) {
  const changes = [undoFrom(target), ...(fields === null ? [] : [{ fields, at: target.at }])];
  let [after, turned] = [trial(view, changes).view, false];
  for (const later of view.force.filter(({ seq }) => seq > target.seq)) {
    const { type, white = 0, black = 0 } = later.entry;
    const [{ player }, { mover }] = [happenedIn(later)[0], screenOf(after.state)];
    const turns = type === "stroke" && white !== black && typeof player === "string" && player[0] !== label(after.state, mover ?? 0)[0];
    turned ||= turns;
    changes.push(again(turns && asTapped ? { ...later, entry: { ...later.entry, white: black, black: white } } : later));
    try {
      after = trial(after, changes.slice(-1)).view;
    } catch {
      break; // The preview says why, and still offers the other way of reading the strokes.
    }
  }
  return { changes, turned };
}
