/** Mouse, pen and touch: sliding the striker, pulling it back, and dragging a due man. */

/** @import { Aim } from "./aim.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Coin, Point } from "./types.js" */
import { onBed } from "./due.js";
import { STRIKER_MAX_X, STRIKER_Y, OUTER_CIRCLE_RADIUS, STRIKER_RADIUS } from "./geometry.js";
import { CENTRE, along, distance, seated, towards } from "./plane.js";
import { SLACK, reach } from "./pull.js";

/**
 * @typedef {{move(to: Point): void, end(): void, cancel(): void}} Gesture Points are in the window.
 */
/** @typedef {{changed(): void, strike(): void}} Hand */

/** In pixels: how near a press takes hold of the striker, and how far it moves before it counts. */
const GRIP = 24;
const TREMOR = 7;

export class Pointer {
  /** @type {(Gesture & {id: number}) | null} */
  #held = null;

  /** @param {Stage} stage @param {Hand} hand */
  constructor(stage, hand) {
    this.stage = stage;
    this.hand = hand;
    const { host } = stage;
    host.addEventListener("pointerdown", (event) => this.#press(event));
    host.addEventListener("pointermove", (event) => this.#move(event));
    host.addEventListener("pointerup", (event) => this.#release(event));
    host.addEventListener(
      "lostpointercapture",
      (event) => event.pointerId === this.#held?.id && this.cancel(),
    );
    host.addEventListener("contextmenu", (event) => this.#held && event.preventDefault());
  }

  get busy() {
    return this.#held !== null;
  }

  cancel() {
    const held = this.#held;
    if (!held) return;
    this.#held = this.stage.scene.tether = null;
    held.cancel();
    this.hand.changed();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (this.#held || event.button) return;
    const { state, aim, due } = this.stage.scene;
    const from = { x: event.clientX, y: event.clientY };
    let gesture;
    if (state === "placing" && due) gesture = this.#carry(due, from);
    else if (state === "aiming" && aim)
      gesture = this.#onStriker(aim, from) ? this.#grip(aim, from) : this.#pull(aim, from);
    else return;
    this.#held = { ...gesture, id: event.pointerId };
    this.stage.host.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = { x: event.clientX, y: event.clientY };
    if (event.pointerId === this.#held?.id) {
      this.#held.move(point);
      this.hand.changed();
    } else {
      const { aim } = this.stage.scene;
      this.stage.host.classList.toggle("board-grip", aim !== null && this.#onStriker(aim, point));
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const held = this.#held;
    if (event.pointerId !== held?.id) return;
    this.#held = this.stage.scene.tether = null;
    held.end();
    this.hand.changed();
  }

  /** @param {Aim} aim @param {Point} point */
  #onStriker(aim, point) {
    const radius = Math.max(GRIP, 1.4 * STRIKER_RADIUS * this.stage.camera.scale);
    return distance(point, this.stage.toClient(aim.origin)) <= radius;
  }

  /**
   * A press on the striker slides it if it sets off along the line, and pulls if not.
   *
   * @param {Aim} aim
   * @param {Point} from
   * @returns {Gesture}
   */
  #grip(aim, from) {
    /** @type {Gesture | undefined} */
    let chosen;
    return {
      move: (to) => {
        if (!chosen && distance(from, to) < TREMOR) return;
        chosen ??=
          Math.abs(towards(from, to).y) < 0.5 ? this.#slide(aim, from) : this.#pull(aim, from);
        chosen.move(to);
      },
      end: () => chosen?.end(),
      cancel: () => chosen?.cancel(),
    };
  }

  /** @param {Aim} aim @param {Point} from @returns {Gesture} */
  #slide(aim, from) {
    const start = aim.x;
    const { y } = this.stage.toClient(aim.origin);
    const under = (/** @type {Point} */ { x }) => seated(this.stage.toBoard({ x, y }), aim.top).x;
    return {
      move: (to) => aim.slide(start + under(to) - under(from)),
      end: () => {},
      cancel: () => aim.slide(start),
    };
  }

  /** @param {Aim} aim @param {Point} from @returns {Gesture} */
  #pull(aim, from) {
    const { stage } = this;
    const { angle, speed, drawn } = aim;
    const centre = stage.toClient(aim.origin);
    const sling = distance(from, centre) <= STRIKER_RADIUS * stage.camera.scale;
    const anchor = sling ? centre : from;
    const cancel = () => void Object.assign(aim, { angle, speed, drawn });
    let moved = false;
    return {
      move: (to) => {
        moved ||= distance(from, to) >= TREMOR;
        if (!moved) return;
        const back = towards(anchor, to);
        const length = distance(from, to) < SLACK ? 0 : distance(anchor, to);
        const power = (length - SLACK) / (reach(anchor, back, stage.camera.scale) - SLACK);
        // The line of aim is parallel to the pull as it is seen, whatever the perspective.
        const ahead = stage.toBoard(along(stage.toClient(aim.origin), back, -20));
        aim.draw(towards(aim.origin, ahead), power);
        if (!sling) stage.scene.tether = { from: stage.local(from), to: stage.local(to) };
      },
      end: () => {
        if (moved && aim.drawn) this.hand.strike();
        if (stage.scene.state !== "aiming") return;
        cancel();
        if (!moved) this.#tap(aim, from);
      },
      cancel,
    };
  }

  /**
   * A tap on the striker's line brings it there.
   *
   * @param {Aim} aim
   * @param {Point} point
   */
  #tap(aim, point) {
    const { x, y } = seated(this.stage.toBoard(point), aim.top);
    const margin = GRIP / this.stage.camera.scale;
    if (Math.abs(y - STRIKER_Y) < margin && Math.abs(x) < STRIKER_MAX_X + margin) aim.slide(x);
  }

  /**
   * The man follows a drag from anywhere, so a finger need not hide it; a tap brings it.
   *
   * @param {Coin} due
   * @param {Point} from
   * @returns {Gesture}
   */
  #carry(due, from) {
    const start = { x: due.x, y: due.y };
    const grip = this.stage.toBoard(from);
    let moved = false;
    return {
      move: (to) => {
        moved ||= distance(from, to) >= 2;
        const { x, y } = this.stage.toBoard(to);
        Object.assign(due, onBed({ x: start.x + x - grip.x, y: start.y + y - grip.y }));
      },
      end: () =>
        void (!moved && distance(grip, CENTRE) < OUTER_CIRCLE_RADIUS && Object.assign(due, grip)),
      cancel: () => void Object.assign(due, start),
    };
  }
}
