// What the phone keeps of its matches. It outlives the tab, and is read afresh, so tabs share it.

/** @import { Fact, Match } from "../../laws/types.js" */
/** @import { Logged, Unsaved } from "./log.js" */
/**
 * @typedef {object} Outbox What the server has yet to take. The first release's has the first three.
 * @property {Unsaved[]} waiting To be sent, in order.
 * @property {Unsaved[]} held The first was not taken. They wait for the umpire's review.
 * @property {string | Fact} refusal
 * @property {boolean} [mayPass] Nothing else was recorded instead, so they may be taken after all.
 * @property {string} [recording] The umpire has chosen another way to record.
 * @property {{fields: string, at: number, refusal?: string}} [start] The set-up of a match begun offline.
 *
 * @typedef {object} Kept The match as the server last gave it. Times are by the phone's clock.
 * @property {number} seq
 * @property {Match} state
 * @property {Logged[]} log Its latest entries.
 * @property {string[]} names By seat.
 * @property {string} recording
 * @property {number} created
 * @property {number | null} time_is_up
 * @property {{stamp?: string, umpire?: string, remarks?: string, desk?: string, next?: string,
 *   desk_has_it?: boolean}} [details]
 * @property {{stamp?: string, html?: string, table?: string}} [word] From the desk.
 * @property {string} [overruled] The id of an entry on which the server ruled otherwise.
 */

export const [OUTBOX, KEPT] = ["carrom.outbox.", "carrom.match."];
/** Of those that have nothing left to send. */
const MOST_KEPT = 5;

/** @template T */
export class Stored {
  /** @type {string | null} */
  #text = null;
  /** @type {T | null} */
  #value = null;
  #fresh = false;

  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  /** The same object for as long as it is unchanged. No other tab can write while a script runs. */
  get() {
    if (this.#fresh) return this.#value;
    this.#fresh = true;
    queueMicrotask(() => (this.#fresh = false));
    const text = localStorage.getItem(this.key);
    if (text !== this.#text) [this.#text, this.#value] = [text, JSON.parse(text ?? "null")];
    return this.#value;
  }

  /** Gives false if there is no room. With `anyway`, this tab then remembers it by itself.
   * @param {T | null} value */
  set(value, anyway = false) {
    const text = value && JSON.stringify(value);
    try {
      if (text) localStorage.setItem(this.key, text);
      else localStorage.removeItem(this.key);
    } catch {
      if (anyway) this.#value = value;
      return false;
    }
    [this.#text, this.#value] = [text || null, value];
    return true;
  }
}

/** @param {string} prefix */
export const slugsUnder = (prefix) =>
  Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));

/** The latest first. */
export const keptMatches = () =>
  slugsUnder(KEPT)
    .map((slug) => ({ slug, kept: /** @type {Kept} */ (new Stored(KEPT + slug).get()) }))
    .sort((a, b) => b.kept.created - a.kept.created);

/** @param {string} open The match to spare. */
export function forgetOldMatches(open) {
  const spared = [open, ...slugsUnder(OUTBOX)];
  const others = slugsUnder(KEPT).length > MOST_KEPT ? keptMatches().filter(({ slug }) => !spared.includes(slug)) : [];
  for (const { slug } of others.slice(MOST_KEPT - 1)) localStorage.removeItem(KEPT + slug);
}

/** @param {string} slug */
export const consoleOf = (slug) => `/matches/${slug}/umpire/`;
