// Entries that the server has not yet confirmed. They are written to localStorage before they are
// sent, so they outlive the tab, and they are read from it afresh, so tabs share them.

import { uuid } from "/static/site/uuid.js";

/**
 * @typedef {object} Entry
 * @property {string} id Sending the same id twice records one event.
 * @property {number} seq The number that it should get; any other is a conflict.
 * @property {string} fields Form-encoded.
 * @property {string} says The entry in a few words.
 * @property {number} since The last entry whose ruling the umpire had seen.
 * @property {boolean} [tried] It may have reached the server.
 * @property {string} [undoes] The id of the unsaved entry that this one takes back.
 * @property {boolean} [endsBoard] The result of the board whose strokes wait before it.
 *
 * @typedef {object} Contents
 * @property {Entry[]} waiting To be sent, in order.
 * @property {Entry[]} held The first was refused. They wait for the umpire's review.
 * @property {string} refusal
 */

/** @param {string} fields */
const typeOf = (fields) => new URLSearchParams(fields).get("type") ?? "";

/** The play itself, which must reach the log in the order in which it happened. Anything else is
 * an answer or a remedy, and may be what a refused entry is waiting for. */
const PLAY = ["stroke", "violation", "forfeit", "decline", "board", "game"];

/** The entries as the umpire means them: without those taken back, or what took them back.
 * @param {Entry[]} entries */
export const standing = (entries) =>
  entries.filter(({ id, undoes }) => !undoes && !entries.some((other) => other.undoes === id));

/** @param {Entry[]} queue @param {number} seq @param {string} fields @param {string} says @returns {Entry} */
const entryFor = (queue, seq, fields, says) => ({ id: uuid(), seq, since: queue[0]?.since ?? seq - 1, fields, says });

export class Outbox {
  /** @param {string} match @param {() => void} onChange */
  constructor(match, onChange) {
    this.key = `carrom.outbox.${match}`;
    this.onChange = onChange;
    addEventListener("storage", ({ key }) => key === this.key && onChange());
  }

  /** @returns {Contents} */
  get contents() {
    return { waiting: [], held: [], refusal: "", ...JSON.parse(localStorage.getItem(this.key) ?? "{}") };
  }

  /** @param {(contents: Contents) => void} change */
  edit(change) {
    const contents = this.contents;
    change(contents);
    if (contents.waiting.length || contents.held.length) {
      localStorage.setItem(this.key, JSON.stringify(contents));
    } else {
      localStorage.removeItem(this.key);
    }
    this.onChange();
  }

  /** The number of the next entry, if the match has been seen up to `seen`.
   * @param {number} seen */
  next(seen) {
    return (this.contents.waiting.at(-1)?.seq ?? seen) + 1;
  }

  /** @param {number} seq @param {string} fields @param {string} says */
  add(seq, fields, says) {
    this.edit(({ waiting, held }) => {
      const queue = held.length && PLAY.includes(typeOf(fields)) ? held : waiting;
      // Unknown to the umpire, those strokes may have finished the board and scored it already.
      const endsBoard = typeOf(fields) === "board" && typeOf(standing(queue).at(-1)?.fields ?? "") === "stroke";
      queue.push({ ...entryFor(queue, seq, fields, says), endsBoard });
    });
  }

  /** Go one entry further back: by dropping it if it was never saved, or else by a further entry.
   * @param {number} seen @param {string} says */
  undo(seen, says) {
    const seq = this.next(seen);
    this.edit(({ waiting, held }) => {
      const queue = standing(waiting).length || !held.length ? waiting : held;
      const last = standing(queue).at(-1);
      const undo = entryFor(queue, seq, "type=undo", says);
      if (!last || typeOf(last.fields) === "undo") queue.push(undo);
      else if (last.tried && queue === waiting) queue.push({ ...undo, undoes: last.id });
      else queue.pop();
    });
  }

  /** The entry to send now, marked as tried. */
  first() {
    const [entry] = this.contents.waiting;
    if (entry && !entry.tried) this.edit(({ waiting }) => waiting.splice(0, 1, { ...entry, tried: true }));
    return entry;
  }

  /** @param {string} id */
  remove(id) {
    this.edit((contents) => {
      contents.waiting = contents.waiting.filter((entry) => entry.id !== id);
      contents.held = contents.held.filter((entry) => entry.id !== id);
    });
  }

  /** Stop at a refused entry, and keep it with all that followed it.
   * @param {string} id @param {string} refusal */
  hold(id, refusal) {
    this.edit((contents) => {
      const [refused, next] = contents.waiting;
      if (refused?.id !== id) return; // Another tab has dealt with it.
      if (next?.undoes === id) {
        // The umpire took it back already. Left behind, that undo would take back a good entry.
        contents.waiting = contents.waiting.slice(2).map((entry) => ({ ...entry, seq: entry.seq - 2 }));
        return;
      }
      // The umpire has now been warned, so a second sending is not questioned again.
      refused.endsBoard = false;
      contents.held.unshift(...standing(contents.waiting.splice(0)));
      contents.refusal = refusal;
    });
  }

  /** Send the held entries after all, to follow the match as it stands.
   * @param {number} seen */
  release(seen) {
    const next = this.next(seen);
    this.edit(({ waiting, held }) => {
      const since = waiting[0]?.since ?? seen;
      waiting.push(...held.splice(0).map((entry, place) => ({ ...entry, seq: next + place, since, tried: false })));
    });
  }
}
