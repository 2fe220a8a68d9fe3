// Entries that the server would not take, beside what it has recorded since, and the ways to go on.

import { fact } from "../../laws/facts.js";
import { fromFields } from "../../rulings/fields.js";
import { again, undoFrom } from "./changes.js";
import { inForce, takenBack } from "./log.js";

/** @import { Change } from "./changes.js" */
/** @import { Logged, Unsaved, View } from "./log.js" */

/** What each side has done since they parted, less whatever it took back again.
 * @param {View} view @param {Unsaved[]} held */
export function compare({ log, force }, held) {
  const parted = held[0].seq - 1;
  const shared = inForce(log.filter(({ seq }) => seq <= parted));
  /** @type {(Logged | Unsaved)[]} */
  let mine = shared;
  for (const unsaved of held) {
    const entry = fromFields(unsaved.fields);
    const gone = entry.type === "undo" ? takenBack(mine, entry) : null;
    mine = gone ? mine.filter((each) => !gone.includes(each)) : [...mine, unsaved];
  }
  return {
    shared,
    added: held.filter((each) => mine.includes(each)),
    undone: shared.filter((each) => !mine.includes(each)),
    theirsAdded: force.filter(({ seq }) => seq > parted),
    theirsUndone: shared.filter((each) => !force.includes(each)),
  };
}

/** @param {Unsaved} unsaved */
export const saidOf = ({ happened, says }) => happened ?? [says ? fact("as_recorded", { text: says }) : fact("unruled")];

/** Each choice, by its key in the catalogue, with the changes that it takes.
 * @param {View} view @param {ReturnType<typeof compare>} sides @returns {[string, Change[]][]} */
export function choices(view, { shared, added, undone, theirsAdded, theirsUndone }) {
  const mine = [...shared.filter((each) => !undone.includes(each)), ...added];
  if (!theirsAdded.length && !theirsUndone.length) return [["choice_record", leadingTo(view, mine)], ["choice_discard", []]];
  const kept = shared.filter((each) => !undone.includes(each) && !theirsUndone.includes(each));
  const [mineFirst, theirsFirst] = [[...kept, ...added, ...theirsAdded], [...kept, ...theirsAdded, ...added]];
  /** @type {[string, Change[]][]} */
  const both = [["choice_mine_first", leadingTo(view, mineFirst)], ["choice_theirs_first", leadingTo(view, theirsFirst)]];
  if ((added[0]?.at ?? 0) > theirsAdded[0]?.at) both.reverse();
  const orders = added.length && theirsAdded.length ? both : both.slice(0, 1);
  return [...orders, ["choice_mine", leadingTo(view, mine)], ["choice_theirs", []]];
}

/** The changes that leave just those entries in force. @param {View} view @param {(Logged | Unsaved)[]} wanted */
function leadingTo({ force }, wanted) {
  const differs = force.findIndex((logged, place) => logged !== wanted[place]);
  const rest = wanted.slice(differs < 0 ? force.length : differs);
  return [
    ...(differs < 0 ? [] : [undoFrom(force[differs])]),
    ...rest.map((each) => ("entry" in each ? again(each) : { fields: each.fields, at: each.at, happened: saidOf(each) })),
  ];
}
