// Carries a copy's outbox to the server, and brings back how the match stands.

import { keepTrying, request } from "../../site/client.js";
import { Copy } from "./copy.js";
import { OUTBOX, consoleOf, slugsUnder } from "./storage.js";

/** @import { Outbox } from "./storage.js" */

const GIVE_UP_MS = 12_000;
const MOST_AT_ONCE = 40;
const EARLIER = 150;
/** A hidden tab leaves the outbox to one that has written to it so lately. */
const OTHER_TAB_MS = 30_000;
/** The umpire is told of an entry on which the server fails this often, and may set it aside. */
const MOST_FAULTS = 3;

class ShutOut extends Error {}

export class Courier {
  /** @type {"up" | "down" | "shut_out"} */
  link = "up";
  #running = false;
  /** The entry after which the log is to be fetched, if it is. @type {number | undefined} */
  #since;
  /** The latest entry that the stream has told of. */
  #heard = 0;
  #wake = () => {};
  #faults = 0;

  /** @param {Copy} copy */
  constructor(copy) {
    this.copy = copy;
  }

  get failing() {
    return this.#faults >= MOST_FAULTS && this.copy.outbox.waiting.length > 0;
  }

  /** Find out how the match stands, and whether the server can be reached. */
  refresh(since = Infinity) {
    this.#since = Math.min(this.#since ?? since, since);
    this.deliver();
  }

  /** @param {number} before An entry's number. By default, that of the first on the phone. */
  fetchEarlier(before = this.copy.view.seq - this.copy.view.log.length + 1) {
    this.refresh(Math.max(before - 1 - EARLIER, 0));
  }

  /** @param {number} seq @param {string} stamp */
  hear(seq, stamp) {
    this.#heard = seq;
    if (stamp === this.copy.kept?.details?.stamp) this.deliver();
    else this.refresh();
  }

  async deliver() {
    if (this.#running) return this.#wake();
    this.#running = true;
    await keepTrying(() => this.#round(), {
      onOutage: () => {
        this.#since ??= Infinity;
        if (this.link === "up") this.#setLink("down");
      },
      sooner: () => new Promise((resolve) => (this.#wake = () => resolve(0))),
    });
  }

  async #round() {
    try {
      for (let errand; (errand = this.#next()); ) await errand;
    } catch (error) {
      if (!(error instanceof ShutOut)) throw error;
      this.#setLink("shut_out");
    }
    this.#running = false;
  }

  #next() {
    const { outbox, kept, writtenElsewhere } = this.copy;
    if (document.hidden && Date.now() - writtenElsewhere < OTHER_TAB_MS) throw new Error("Another tab's turn");
    if (outbox.start) return outbox.start.refusal ? null : this.#start(outbox.start);
    if (outbox.waiting.length || outbox.recording) return this.#send(outbox);
    return this.#since !== undefined || this.#heard > (kept?.seq ?? 0) ? this.#fetch() : null;
  }

  /** @param {NonNullable<Outbox["start"]>} start */
  async #start(start) {
    const body = new URLSearchParams(`${start.fields}&ago=${Date.now() - start.at}`);
    const { json } = await this.#ask("start/", { method: "POST", body });
    if (typeof json?.refusal !== "string") throw new Error("No receipt");
    this.#since = Infinity;
    this.#setLink("up");
    this.copy.queue({ start: json.refusal ? { ...start, refusal: json.refusal } : undefined });
  }

  /** @param {Outbox} outbox */
  async #send({ waiting, recording }) {
    const { copy } = this;
    const [had, log] = [copy.kept?.seq, copy.kept ? copy.view.log : []];
    // After a fault they go one by one, so that only the entry at fault is held.
    const entries = waiting.slice(0, this.#faults ? 1 : MOST_AT_ONCE).map(({ id, seq, fields, at, endsBoard }) => ({
      id,
      seq,
      fields,
      ago: at && Date.now() - at,
      shown: at && log.find((logged) => logged.id === id)?.shown,
      ends_board: endsBoard,
    }));
    // With no copy yet, it needs the entries that an undo may refer to.
    const since = had === undefined ? Math.max(waiting[0].seq - 1 - EARLIER, 0) : Math.min(had, (waiting[0]?.seq ?? Infinity) - 1);
    const body = JSON.stringify({ since, entries, recording });
    const { status, json } = await this.#ask("log/", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    this.#faults = [400, 413, 500].includes(status) ? this.#faults + 1 : 0;
    if (this.failing) copy.tell();
    if (this.#isNews(json, had)) copy.settle(json);
    if (json.refused) this.#since = Infinity; // The desk may have done something.
    if (recording && recording === copy.outbox.recording) copy.queue({ recording: undefined });
  }

  async #fetch() {
    const had = this.copy.kept?.seq;
    const since = had === undefined ? "" : Math.min(this.#since ?? had, had);
    const asked = this.#since;
    [this.#since, this.#heard] = [undefined, 0];
    const { json } = await this.#ask(`log/?since=${since}`).catch((error) => {
      this.#since ??= asked;
      throw error;
    });
    if (this.#isNews(json, had)) this.copy.adopt(json);
  }

  /** Another tab may have had a later answer meanwhile. Throws if this is none of ours: a hall's
   * Wi-Fi may answer with its own login page, which must never pass for a receipt.
   * @param {any} json @param {number | undefined} had */
  #isNews(json, had) {
    if (!Array.isArray(json?.log)) throw new Error("No receipt");
    this.#setLink("up");
    const has = this.copy.kept?.seq;
    return has === had || json.seq >= (has ?? 0);
  }

  /** @param {string} path @param {RequestInit} init */
  async #ask(path, init = {}) {
    const reply = await request(consoleOf(this.copy.slug) + path, { ...init, patience: GIVE_UP_MS, redirect: "error" });
    if (reply.status === 403 || reply.status === 404) throw new ShutOut();
    return reply;
  }

  /** @param {Courier["link"]} link */
  #setLink(link) {
    if (link === this.link) return;
    this.link = link;
    this.copy.tell();
  }
}

/** Send what is left of other matches, whose consoles may never be opened again.
 * @param {string} besides @param {() => void} [onChange] */
export function sendTheRest(besides, onChange) {
  for (const slug of slugsUnder(OUTBOX).filter((each) => each !== besides)) {
    const copy = new Copy(slug);
    copy.addEventListener("change", () => onChange?.());
    new Courier(copy).deliver();
  }
}
