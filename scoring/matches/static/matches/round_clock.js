/** The round clock. It goes by the server's time, never by what the device takes the time to be. */

import { read } from "../site/client.js";
import { all, one } from "../site/dom.js";

const TICK_MS = 200;
const ASK_EVERY_MS = 60_000;
const PATIENCE_MS = 3_000;
/** An answer that took longer says too little about when it was true, so it is asked again. */
const PROMPT_MS = 500;

/** The server's time less `performance.now()`. @type {number | undefined} */
let offset;
/** How far out the offset may be. */
let doubt = Infinity;
let nextAsk = 0;

/** @param {string} url */
async function askTheTime(url) {
  const asked = performance.now();
  nextAsk = asked + PATIENCE_MS;
  const answer = (await read(url))?.json;
  if (!answer) return; // it keeps counting, and asks again
  const took = performance.now() - asked;
  const found = answer.now - asked - took / 2;
  const disagrees = offset === undefined || Math.abs(found - offset) > took / 2 + doubt;
  if (disagrees || took / 2 < doubt) [offset, doubt] = [found, took / 2];
  if (doubt < PROMPT_MS / 2) nextAsk = asked + ASK_EVERY_MS;
}

// A sleeping phone stops its own stopwatch.
document.addEventListener("visibilitychange", () => (nextAsk = 0));

/** By the server's clock, once that is known.
 * @param {string} time @param {string} url Where to ask the time. */
export function secondsUntil(time, url) {
  if (!document.hidden && performance.now() >= nextAsk) askTheTime(url);
  return offset === undefined ? undefined : Math.max(0, Math.ceil((Date.parse(time) - offset - performance.now()) / 1000));
}

/** @param {number} seconds */
export const onTheClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

class RoundClock extends HTMLElement {
  static observedAttributes = ["data-state"];
  #timer = 0;

  /** A live update leaves the face blank, as the server writes it. It is never painted so. */
  attributeChangedCallback() {
    if (!this.dataset.state) queueMicrotask(() => this.#tick());
  }

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #tick() {
    const { ends, stands, now = "", warning } = this.dataset;
    if (!ends) return this.#show(Number(stands), "paused");
    const seconds = secondsUntil(ends, now);
    if (seconds === undefined) return;
    const late = seconds <= 60 * Number(warning);
    this.#show(seconds, seconds === 0 ? "over" : late ? "warning" : "running");
  }

  /** @param {number} seconds @param {string} state */
  #show(seconds, state) {
    const face = one("[role=timer]", this);
    const time = onTheClock(seconds);
    if (face.textContent !== time) face.textContent = time;
    if (this.dataset.state === state) return;
    this.dataset.state = state;
    for (const words of all("[data-when]", this)) words.hidden = words.dataset.when !== state;
  }
}

customElements.define("round-clock", RoundClock);
