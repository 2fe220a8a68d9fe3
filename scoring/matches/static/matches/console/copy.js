// The phone's copy of a match: the server's last word, with the outbox applied to it.

import { fact } from "../../laws/facts.js";
import { same } from "../../laws/match/state.js";
import { fromFields } from "../../rulings/fields.js";
import { trial } from "./changes.js";
import { choices, compare } from "./conflict.js";
import { Objection, ahead, happenedIn, inForce, unruled } from "./log.js";
import { KEPT, OUTBOX, Stored } from "./storage.js";

/** @import { Fact } from "../../laws/types.js" */
/** @import { Change } from "./changes.js" */
/** @import { Logged, View } from "./log.js" */
/** @import { Kept, Outbox } from "./storage.js" */
/** The match with its entries after `since`. Its times are in milliseconds ago.
 * @typedef {Omit<Kept, "word"> & {since: number, refused?: string, refusal?: string}} Answer */

/** Entries that stay on the phone once they are saved. */
const LATEST = 150;
/** @type {Outbox} */
const EMPTY = { waiting: [], held: [], refusal: "" };

/** Tells of each "change", whichever tab made it. */
export class Copy extends EventTarget {
  /** @type {Stored<Kept>} */
  #kept;
  /** @type {Stored<Outbox>} */
  #outbox;
  /** @type {{from: Kept["log"], view: View} | undefined} */
  #last;
  /** When another tab last wrote to the outbox. */
  writtenElsewhere = 0;

  /** @param {string} slug */
  constructor(slug) {
    super();
    this.slug = slug;
    this.#kept = new Stored(KEPT + slug);
    this.#outbox = new Stored(OUTBOX + slug);
    addEventListener("storage", ({ key }) => {
      if (key === OUTBOX + slug) this.writtenElsewhere = Date.now();
      if (key?.endsWith(slug)) this.tell();
    });
  }

  tell() {
    this.dispatchEvent(new Event("change"));
  }

  /** Null until the server has been heard from. */
  get kept() {
    return this.#kept.get();
  }

  /** @returns {Outbox} */
  get outbox() {
    return { ...EMPTY, ...this.#outbox.get() };
  }

  get recording() {
    return this.outbox.recording ?? this.kept?.recording ?? "strokes";
  }

  /** How the match stands for the umpire. A tap costs one step, however much is waiting.
   * @returns {View} */
  get view() {
    const { seq, state, log } = /** @type {Kept} */ (this.kept);
    const waiting = this.outbox.waiting.filter((each) => each.seq > seq);
    let view = this.#last?.from === log ? this.#last.view : undefined;
    const ruled = view ? view.log.length - log.length : 0;
    if (!view || (ruled && waiting[ruled - 1]?.id !== view.log.at(-1)?.id)) view = { seq, state, log, force: inForce(log) };
    for (const unsaved of waiting.slice(view.log.length - log.length)) {
      try {
        view = ahead(view, unsaved);
      } catch {
        view = unruled(view, unsaved);
      }
    }
    this.#last = { from: log, view };
    return view;
  }

  /** What `enter` would do. Throws an `Objection` or a `Refusal`. @param {Change[]} changes */
  trial(changes) {
    // A signed card has to be reopened before anything that is held can be recorded.
    if (this.outbox.held.length && fromFields(changes[0].fields).type !== "reopen") throw new Objection("choose_first");
    return trial(this.view, changes);
  }

  /** @param {Change[]} changes */
  enter(changes) {
    this.#put({ waiting: [...this.outbox.waiting, ...this.trial(changes).entries] });
  }

  /** Let the held entries go, and make those changes in their place. @param {Change[]} changes */
  resolve(changes) {
    this.#put({ ...EMPTY, mayPass: false, waiting: [...this.outbox.waiting, ...trial(this.view, changes).entries] });
  }

  /** Send the held entries again, in case what stood in their way has gone. */
  retry() {
    const { held, waiting, mayPass } = this.outbox;
    if (mayPass && !waiting.length && held[0]?.seq === this.view.seq + 1) this.#put({ ...EMPTY, waiting: held });
  }

  /** Stop at the first waiting entry, and keep it with all that followed it. @param {string | Fact} refusal */
  hold(refusal) {
    this.#put({ ...this.#holding(this.#shown), refusal, mayPass: true });
  }

  /** The entries as the umpire has seen them ruled on. */
  get #shown() {
    return this.kept ? this.view.log : [];
  }

  /** @param {Logged[]} shown */
  #holding(shown) {
    const { waiting, held } = this.outbox;
    const described = waiting.map((unsaved) => {
      const logged = !unsaved.says && shown.find(({ id }) => id === unsaved.id);
      return logged ? { ...unsaved, happened: happenedIn(logged) } : unsaved;
    });
    return { waiting: [], held: [...held, ...described] };
  }

  /** @param {Partial<Pick<Outbox, "recording" | "start" | "waiting">>} fields */
  queue(fields) {
    this.#put(fields);
  }

  /** @param {Partial<Kept>} fields */
  remember(fields) {
    this.#kept.set(/** @type {Kept} */ ({ ...this.kept, ...fields }), true);
    this.tell();
  }

  /** Take news that was fetched. Beneath waiting entries it would misplace them, so they go first.
   * @param {Answer} answer */
  adopt(answer) {
    const { names, details } = answer;
    const deskMoved = details?.stamp !== this.kept?.details?.stamp;
    const mustWait = this.kept && this.outbox.waiting.length;
    const saved = new Set(answer.log.map(({ id }) => id));
    const { held } = this.outbox;
    // Its receipt was lost, and it was held all the same.
    if (held.some(({ id }) => saved.has(id))) this.#write({ held: held.filter(({ id }) => !saved.has(id)) });
    this.remember(mustWait ? { names, details } : this.#merged(answer));
    if (deskMoved) this.retry();
  }

  /** Take the answer to entries that were sent. @param {Answer} answer */
  settle(answer) {
    const [before, shown, kept] = [this.kept, this.#shown, this.#merged(answer)];
    const saved = new Set(kept.log.map(({ id }) => id));
    const waiting = this.outbox.waiting.filter(({ id }) => !saved.has(id));
    const spare = !waiting.length && !this.outbox.held.length;
    this.#kept.set(spare ? { ...kept, log: kept.log.slice(-LATEST) } : kept, true);
    const [next] = waiting;
    this.#write({ waiting });
    if (next && next.id === answer.refused) this.#put({ ...this.#holding(shown), refusal: answer.refusal, mayPass: true });
    else if (next && next.seq !== kept.seq + 1) this.#overtaken(shown, same(before?.state, kept.state));
    else this.tell();
  }

  /** Others have written meanwhile. If that left the play as it was, there is nothing to ask.
   * @param {Logged[]} shown @param {boolean} harmless */
  #overtaken(shown, harmless) {
    const { held } = this.outbox;
    this.#write({ ...this.#holding(shown), refusal: fact("conflict"), mayPass: false });
    const sides = compare(this.view, this.outbox.held);
    const [[choice, changes]] = choices(this.view, sides);
    if (!sides.added.length && !sides.undone.length) this.resolve([]);
    else if (harmless && !held.length && choice === "choice_record") this.#resolveIfPossible(changes);
    else this.tell();
  }

  /** @param {Change[]} changes */
  #resolveIfPossible(changes) {
    try {
      this.resolve(changes);
    } catch {
      this.tell();
    }
  }

  /** @param {Answer} answer @returns {Kept} */
  #merged({ since, refused: _id, refusal: _cause, ...answer }) {
    const [now, kept] = [Date.now(), this.kept];
    const earlier = kept && kept.seq >= since ? kept.log.filter(({ seq }) => seq <= since) : [];
    return {
      ...kept,
      ...answer,
      created: now - answer.created,
      time_is_up: answer.time_is_up === null ? null : now - answer.time_is_up,
      log: [...earlier, ...answer.log.map((logged) => ({ ...logged, at: now - logged.at }))],
    };
  }

  /** @param {Partial<Outbox>} fields */
  #put(fields) {
    this.#write(fields);
    this.tell();
  }

  /** @param {Partial<Outbox>} fields */
  #write(fields) {
    const outbox = { ...this.outbox, ...fields };
    const empty = !(outbox.waiting.length || outbox.held.length || outbox.recording || outbox.start);
    if (!this.#outbox.set(empty ? null : outbox)) throw new Objection("not_kept");
  }
}
