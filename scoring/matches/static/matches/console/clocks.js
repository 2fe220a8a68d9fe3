// The 15-second clock, and the countdowns of an interval or a timed game. They only ever warn.

import { INTERVAL_MINUTES } from "../../laws/match/progress.js";
import { current, gameOf } from "../../laws/match/state.js";
import { all, hide, onTap, one } from "../../site/dom.js";
import { isPlay, isWhole } from "./log.js";

/** @import { Logged, View } from "./log.js" */
/** @import { Kept } from "./storage.js" */

const ALLOWED_MS = 15_000;
const MINUTE_MS = 60_000;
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
    if (wanted === this.#wanted && !this.#on) return;
    this.#wanted = wanted;
    this.draw();
  }

  /** After each entry. @param {boolean} running */
  restart(running) {
    if (this.#on) this.reset(running);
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
    hide(this.#panel, !(this.#on && this.#wanted));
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

/** @param {Logged | undefined} logged */
function intervalAfter(logged) {
  /** @type {{topic: string}[]} */
  const outcomes = logged?.ruling.outcomes ?? logged?.ruling.notices ?? [];
  return outcomes.some(({ topic }) => topic === "interval") ? INTERVAL_MINUTES * MINUTE_MS : 0;
}

/** @param {View} view */
export function intervalEnds({ force }) {
  const last = force.at(-1);
  return last && intervalAfter(last) ? last.at + intervalAfter(last) : null;
}

/** When a timed game's clock runs out, as scoring.matches.game_clock has it.
 * @param {View} view @param {Kept} kept @param {string} recording */
export function timeIsUp(view, kept, recording) {
  const { state } = view;
  const { minutes } = state.options;
  if (minutes === null || state.over || gameOf(state).limit !== null) return null;
  const [number, play] = [current(state) + 1, view.force.filter(isPlay)];
  const [first, last] = [play.find(({ game }) => game === number), play.findLast(({ game }) => (game ?? 0) < number)];
  if (!last && !isWhole(view)) return kept.time_is_up;
  if (first && first.entry.type !== "board") return first.at + minutes * MINUTE_MS;
  if (!first && recording !== "boards") return null;
  return (last?.at ?? kept.created) + intervalAfter(last) + minutes * MINUTE_MS;
}

/** @type {Record<string, number | null>} */
let deadlines = {};

/** Runs each data-timer="name" down to that time. What has data-before or data-after="name" shows
 * only until it, or only from it. @param {typeof deadlines} given */
export function countDown(given = deadlines) {
  const idle = ![deadlines, given].flatMap(Object.values).some(Boolean);
  deadlines = given;
  if (idle) return;
  for (const [name, ends] of Object.entries(deadlines)) {
    const left = Math.max(Math.ceil(((ends ?? 0) - Date.now()) / 1000), 0);
    const face = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    for (const timer of all(`[data-timer=${name}]`)) if (timer.textContent !== face) timer.textContent = face;
    for (const early of all(`[data-before=${name}]`)) hide(early, !left);
    for (const due of all(`[data-after=${name}]`)) hide(due, ends === null || left > 0);
  }
}

setInterval(() => countDown(), 500);
