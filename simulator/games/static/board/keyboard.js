/** The keys. They work without focusing the board, but yield to whatever else would use them. */

/** @import { Aim } from "./aim.js" */
/** @import { Pointer } from "./pointer.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Coin } from "./types.js" */
import { onBed } from "./due.js";
import { along, rotated } from "./plane.js";

/** @typedef {{changed(): void, strike(): void, place(): void}} Hand */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, 1], arrowdown: [0, -1] };
/** @type {Record<string, number | undefined>} */
const TURNS = { q: 1, a: 1, e: -1, d: -1 };
/** @type {Record<string, number | undefined>} */
const POWERS = { w: 1, s: -1 };

const STEPS = { slide: 8, turn: 2, power: 0.05, due: 4 };
const FINE_STEPS = { slide: 1, turn: 0.1, power: 0.01, due: 0.5 };
/** Space held for longer than this swings the power, up and down once in `SWING_MS`. */
const TAP_MS = 250;
const SWING_MS = 2600;

/**
 * The letter on the key; on a keyboard of another script, the Latin one in that place.
 *
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  return (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
}

/** @param {KeyboardEvent} event */
function isSpokenFor(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof HTMLElement)) return false;
  const presses = key === " " || key === "Enter";
  if (target.matches("[type=range]")) return key.startsWith("Arrow");
  if (target.matches("[type=radio]")) return presses || key.startsWith("Arrow");
  if (target.matches("button, summary, [type=checkbox], [type=submit]")) return presses;
  if (target.matches("a")) return key === "Enter";
  return target.isContentEditable || target.matches("input, select, textarea");
}

export class Keyboard {
  /** Space, while it is down. @type {{aim: Aim, speed: number, frame: number} | null} */
  #swing = null;

  /** @param {Stage} stage @param {Pointer} pointer @param {Hand} hand */
  constructor(stage, pointer, hand) {
    this.stage = stage;
    this.pointer = pointer;
    this.hand = hand;
    addEventListener("keydown", (event) => this.#down(event));
    addEventListener("keyup", (event) => event.key === " " && this.#release());
    addEventListener("blur", () => this.cancel());
  }

  cancel() {
    if (!this.#swing) return;
    cancelAnimationFrame(this.#swing.frame);
    this.#swing.aim.speed = this.#swing.speed;
    this.#swing = null;
    this.hand.changed();
  }

  /** @param {KeyboardEvent} event */
  #down(event) {
    if (event.key === "Escape") {
      this.pointer.cancel();
      this.cancel();
    }
    if (isSpokenFor(event) || this.pointer.busy) return;
    const { state, aim, due } = this.stage.scene;
    // Space pressed a moment early or late must not scroll the board away.
    if (event.key === " " && (state === "launched" || state === "playing")) event.preventDefault();
    const used =
      state === "aiming"
        ? aim && this.#aim(aim, event)
        : state === "placing" && due && this.#place(due, event);
    if (!used) return;
    event.preventDefault();
    this.hand.changed();
  }

  /** @param {Aim} aim @param {KeyboardEvent} event */
  #aim(aim, event) {
    const key = keyOf(event);
    const steps = event.shiftKey ? FINE_STEPS : STEPS;
    const [slide, turn, power] = [ARROWS[key]?.[0], TURNS[key], POWERS[key]];
    const upsideDown = aim.top !== Math.cos(this.stage.view.turn) < 0;
    if (slide) aim.nudge(slide * steps.slide * (upsideDown ? -1 : 1));
    else if (turn) aim.point(aim.angle + turn * steps.turn);
    else if (power) aim.power += power * steps.power;
    else if (key !== " ") return false;
    else if (!event.repeat) this.#hold(aim);
    aim.drawn = true;
    return true;
  }

  /** @param {Coin} due @param {KeyboardEvent} event */
  #place(due, event) {
    const arrow = ARROWS[keyOf(event)];
    if (arrow) {
      const direction = rotated({ x: arrow[0], y: arrow[1] }, -this.stage.view.turn);
      Object.assign(due, onBed(along(due, direction, (event.shiftKey ? FINE_STEPS : STEPS).due)));
    } else if (event.key !== "Enter") return false;
    else if (!event.repeat) this.hand.place();
    return true;
  }

  /** @param {Aim} aim */
  #hold(aim) {
    this.cancel();
    const start = performance.now() + TAP_MS;
    const tick = (/** @type {number} */ now) => {
      swing.frame = requestAnimationFrame(tick);
      if (now < start) return;
      aim.power = 1 - Math.abs(1 - ((((now - start) / SWING_MS) * 2) % 2));
      this.hand.changed();
    };
    const swing = { aim, speed: aim.speed, frame: requestAnimationFrame(tick) };
    this.#swing = swing;
  }

  #release() {
    if (!this.#swing) return;
    cancelAnimationFrame(this.#swing.frame);
    this.#swing = null;
    this.hand.strike();
  }
}
