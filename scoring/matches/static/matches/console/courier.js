// Carries the outbox to the server one entry at a time, and brings back how the match stands.

import { keepTrying, request } from "/static/site/client.js";

/** @import { Entry, Outbox } from "./outbox.js" */
/** @typedef {{seq: number, html: string, refusal: string}} Answer */

/** After this long without an answer the console goes on as if there were no connection. */
const SLOW_MS = 1500;
const GIVE_UP_MS = 8000;
/** An entry on which the server fails this often is put to the umpire, not tried for ever. */
const MOST_FAULTS = 3;

export class Courier {
  connected = true;
  #running = false;
  #stale = false;
  #wake = () => {};
  #faults = 0;

  /**
   * @param {Outbox} outbox
   * @param {DOMStringMap} page Addresses and messages.
   * @param {{onAnswer(answer: Answer): void, onConnection(): void}} listeners
   */
  constructor(outbox, page, listeners) {
    this.outbox = outbox;
    this.page = page;
    this.listeners = listeners;
  }

  /** Find out how the match stands, and whether the server can be reached. */
  refresh() {
    this.#stale = true;
    this.deliver();
  }

  async deliver() {
    if (this.#running) return this.#wake();
    this.#running = true;
    await keepTrying(() => this.#empty(), {
      onOutage: () => {
        this.#stale = true;
        this.#setConnected(false);
      },
      sooner: () => new Promise((resolve) => (this.#wake = () => resolve(0))),
    }).finally(() => (this.#running = false));
  }

  async #empty() {
    for (let entry; (entry = this.outbox.first()) || this.#stale; ) {
      this.#stale = false;
      await (entry ? this.#send(entry) : this.#fetch(this.page.refresh));
    }
    this.#setConnected(true);
  }

  /** @param {Entry} entry */
  async #send(entry) {
    const body = new URLSearchParams(`${entry.fields}&id=${entry.id}&seq=${entry.seq}&since=${entry.since}`);
    if (entry.endsBoard) body.set("ends_board", "true");
    const refusal = await this.#fetch(this.page.enter, { method: "POST", body });
    if (refusal) this.outbox.hold(entry.id, refusal);
    else this.outbox.remove(entry.id);
  }

  /** Gives the cause of a refusal, or "". Throws where trying again may help.
   * @param {string | undefined} url @param {RequestInit} init @returns {Promise<string>} */
  async #fetch(url, init = {}) {
    const slow = setTimeout(() => this.#setConnected(false), SLOW_MS);
    try {
      // A hall's Wi-Fi may answer with its own login page, which must never pass for a receipt.
      const { status, json } = await request(url ?? "", { ...init, patience: GIVE_UP_MS, redirect: "error" });
      if (status === 403 || status === 404) return this.page.shutOut ?? "";
      this.#faults = status === 500 ? this.#faults + 1 : 0;
      if (this.#faults >= MOST_FAULTS && init.body) return this.page.fault ?? "";
      if (!json && [400, 413].includes(status)) return this.page.unreadable ?? "";
      if (typeof json?.html !== "string") throw new Error(`Status ${status}`);
      this.listeners.onAnswer(json);
      return json.refusal;
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {boolean} connected */
  #setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.listeners.onConnection();
  }
}
