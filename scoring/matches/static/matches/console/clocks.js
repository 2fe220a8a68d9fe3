// The 15-second clock, and the countdowns of an interval or a timed game. They only ever warn.

import { all, one, onTap } from "./dom.js";

const ALLOWED_MS = 15_000;
const WARNING_MS = 5_000;
const SWITCH = "carrom.clock";
const READING = "carrom.clock.reading";

export class ShotClock {
  #panel = one("#clock");
  #left = ALLOWED_MS;
  /** When it was last set going; null while it stands still. @type {number | null} */
  #since = null;
  #paused = false;
  /** @type {AudioContext | undefined} */
  #audio;
  #wanted = false;
  #stroke;

  /** @param {() => string} stroke Names the stroke being timed; a reload resumes only the same one. */
  constructor(stroke) {
    this.#stroke = stroke;
    const kept = JSON.parse(localStorage.getItem(READING) ?? "{}");
    if (kept.stroke === stroke()) [this.#left, this.#since, this.#paused] = kept.reading;
    onTap("[data-clock=switch]", (button) => {
      localStorage.setItem(SWITCH, this.#on ? "off" : "on");
      button.closest("dialog")?.close();
      this.reset(false);
    });
    onTap("[data-clock=start]", () => this.reset(true));
    onTap("[data-clock=pause]", () => {
      this.#left = this.#remaining;
      this.#paused = !this.#paused;
      this.#since = this.#paused ? null : Date.now();
      this.#keep();
    });
    // Browsers allow sound and vibration only once the page has been touched.
    onTap("button", () => {
      if (this.#on) (this.#audio ??= new AudioContext()).resume();
    });
    setInterval(() => this.#since !== null && this.draw(), 200);
  }

  get #on() {
    return localStorage.getItem(SWITCH) === "on";
  }

  get #remaining() {
    return Math.max(this.#left - (this.#since === null ? 0 : Date.now() - this.#since), 0);
  }

  /** @param {boolean} wanted A board is in play. */
  offer(wanted) {
    this.#wanted = wanted;
    this.draw();
  }

  /** @param {boolean} running */
  reset(running) {
    this.#left = ALLOWED_MS;
    this.#paused = false;
    this.#since = running && this.#on ? Date.now() : null;
    this.#keep();
  }

  #keep() {
    const reading = [this.#left, this.#since, this.#paused];
    localStorage.setItem(READING, JSON.stringify({ stroke: this.#stroke(), reading }));
    this.draw();
  }

  draw() {
    const left = this.#remaining;
    const late = left > WARNING_MS ? "" : left ? "warning" : "over";
    const phase = this.#paused ? "paused" : late;
    const label = one("[role=status]", this.#panel);
    this.#panel.hidden = !(this.#on && this.#wanted);
    one("[role=timer]", this.#panel).textContent = String(Math.ceil(left / 1000));
    one("[data-clock=pause]").setAttribute("aria-pressed", String(this.#paused));
    for (const button of all("[data-clock=switch]")) button.setAttribute("aria-pressed", String(this.#on));
    if (phase === this.#panel.dataset.phase) return;
    this.#panel.dataset.phase = phase;
    label.textContent = label.dataset[phase] ?? "";
    if (late && !this.#paused && !this.#panel.hidden) this.#warn(left ? 0.12 : 0.45);
  }

  /** @param {number} seconds */
  #warn(seconds) {
    if (!this.#audio) return;
    navigator.vibrate?.(seconds * 1000);
    const tone = new OscillatorNode(this.#audio, { frequency: 880 });
    tone.connect(new GainNode(this.#audio, { gain: 0.15 })).connect(this.#audio.destination);
    tone.start();
    tone.stop(this.#audio.currentTime + seconds);
  }
}

/** Counts down from the server's figures, so that a phone's wrong time does not matter. */
export class Countdowns {
  #drawnAt = Date.now();

  constructor() {
    setInterval(() => this.#draw(), 500);
  }

  /** Call this whenever the figures have been fetched again. */
  restart() {
    this.#drawnAt = Date.now();
    this.#draw();
  }

  #draw() {
    const passed = Math.floor((Date.now() - this.#drawnAt) / 1000);
    for (const timer of all("[data-seconds]")) {
      const left = Math.max(Number(timer.dataset.seconds) - passed, 0);
      timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    }
    for (const due of all("[data-after-seconds]")) due.hidden = passed < Number(due.dataset.afterSeconds);
  }
}
