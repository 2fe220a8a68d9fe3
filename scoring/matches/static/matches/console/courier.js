// Carries a copy's outbox to the server, and brings back how the match stands.

import { fact } from "../../laws/facts.js";
import { keepTrying, request } from "../../site/client.js";
import { Copy } from "./copy.js";
import { OUTBOX, consoleOf, slugsUnder } from "./storage.js";

/** @import { Outbox } from "./storage.js" */

const GIVE_UP_MS = 12_000;
const MOST_AT_ONCE = 40;
const EARLIER = 150;
/** An entry on which the server fails this often is put to the umpire, not tried for ever. */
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

  /** Find out how the match stands, and whether the server can be reached. */
  refresh(since = Infinity) {
    this.#since = Math.min(this.#since ?? since, since);
    this.deliver();
  }

  fetchEarlier() {
    const { seq, log } = this.copy.view;
    this.refresh(Math.max(seq - log.length - EARLIER, 0));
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
    const { outbox, kept } = this.copy;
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
    const since = Math.min(had ?? Infinity, (waiting[0]?.seq ?? Infinity) - 1);
    const body = JSON.stringify({ since, entries, recording });
    const { status, json } = await this.#ask("log/", { method: "POST", headers: { "Content-Type": "application/json" }, body });
    this.#faults = [400, 413, 500].includes(status) ? this.#faults + 1 : 0;
    if (this.#faults >= MOST_FAULTS) return copy.hold(fact(status === 500 ? "fault" : "unreadable"));
    if (this.#isNews(json, had)) copy.settle(json);
    if (recording && recording === copy.outbox.recording) copy.queue({ recording: undefined });
  }

  async #fetch() {
    const had = this.copy.kept?.seq;
    const since = had === undefined ? "" : Math.min(this.#since ?? had, had);
    [this.#since, this.#heard] = [undefined, 0];
    const { json } = await this.#ask(`log/?since=${since}`);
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
