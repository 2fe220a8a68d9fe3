/** Strikes that are only acted: the computer taking aim, and the ghost that teaches the gesture. */

/** @import { Scene } from "./scene.js" */
/** @import { Strike } from "./types.js" */
import { Aim } from "./aim.js";
import { STRIKER_MAX_X, STRIKER_RADIUS } from "./geometry.js";
import { along, clamp, ease, mix } from "./plane.js";
import { powerOf } from "./pull.js";
import { prefersStillness } from "./tween.js";

export const WHOLE_LINE = [[-STRIKER_MAX_X, STRIKER_MAX_X]];

const LOOP_MS = 4200;
/** The moment that stands for the whole gesture under reduced motion. */
const STILL = 0.8;

/**
 * Slides, swings on to the line and draws back, as `share` goes to 1.
 *
 * @param {Aim} aim
 * @param {Strike} strike
 * @param {number} share
 */
export function takeAim(aim, { x, angle, speed }, share) {
  aim.x = x * ease(share, 0, 0.4);
  aim.drawn = share > 0.4;
  aim.angle = angle + clamp(90 - angle, -14, 14) * (1 - ease(share, 0.4, 0.7));
  aim.power = powerOf(speed) * ease(share, 0.45, 0.9);
}

export class Ghost {
  #wanted = false;
  #frame = 0;

  /** @param {Scene} scene @param {() => void} redraw */
  constructor(scene, redraw) {
    this.scene = scene;
    this.redraw = redraw;
  }

  /** Call with no argument when the turn changes: it appears only while the person may strike. */
  haunt(wanted = this.#wanted) {
    const { scene } = this;
    this.#wanted = wanted;
    cancelAnimationFrame(this.#frame);
    if (scene.ghost) this.redraw();
    scene.ghost = null;
    const real = scene.aim;
    if (!wanted || !real || scene.state !== "aiming") return;

    const aim = new Aim({ ...real, spots: WHOLE_LINE }, []);
    const start = performance.now();
    const tick = () => {
      const still = prefersStillness();
      const share = still ? STILL : ((performance.now() - start) / LOOP_MS) % 1;
      const aside = still ? 0 : ease(share, 0.12, 0.26) - ease(share, 0.28, 0.42);
      aim.x = real.x + (real.x > 0 ? -70 : 70) * aside;
      aim.power = 0.6 * ease(share, 0.52, 0.76);
      aim.drawn = share > 0.52 && share < 0.88;
      scene.ghost = {
        aim,
        point: along(aim.origin, aim.direction, -mix(0, STRIKER_RADIUS + 90, aim.power)),
        press:
          ease(share, 0.06, 0.11) -
          ease(share, 0.42, 0.46) +
          ease(share, 0.48, 0.52) -
          ease(share, 0.86, 0.89),
        alpha: ease(share, 0, 0.06) - ease(share, 0.9, 0.98),
      };
      this.redraw();
      if (!still) this.#frame = requestAnimationFrame(tick);
    };
    tick();
  }
}
