/** Runs one animation at a time. */

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Tween {
  /** Jumps the running animation to its end. */
  finish = () => {};
  #resume = () => {};
  #tempo = 1;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** How fast its time runs, from now on. At 0 it stands still. @param {number} tempo */
  set tempo(tempo) {
    this.#tempo = tempo;
    this.#resume();
  }

  /**
   * @param {number} seconds
   * @param {(share: number) => void} step Called for each frame, and last of all with 1.
   * @returns {Promise<void>}
   */
  run(seconds, step) {
    this.finish();
    return new Promise((resolve) => {
      let [then, elapsed] = [performance.now(), 0];
      let frame = 0;
      let timer = 0;
      const cancel = () => {
        cancelAnimationFrame(frame);
        clearTimeout(timer);
      };
      const finish = () => {
        cancel();
        this.finish = this.#resume = () => {};
        step(1);
        this.redraw();
        resolve();
      };
      const tick = (/** @type {number} */ now) => {
        cancel();
        elapsed += (Math.max(0, now - then) * this.#tempo) / 1000;
        then = Math.max(then, now);
        if (elapsed >= seconds) return finish();
        step(elapsed / seconds);
        this.redraw();
        if (!this.#tempo) return;
        frame = requestAnimationFrame(tick);
        // A hidden tab gets no frames, but its timers still run.
        timer = setTimeout(() => tick(performance.now()), ((seconds - elapsed) * 1000) / this.#tempo + 100);
      };
      if (seconds <= 0) return finish();
      this.finish = finish;
      this.#resume = () => tick((then = performance.now()));
      tick(then);
    });
  }

  /**
   * Like `run`, for a flourish that reduced motion skips.
   *
   * @param {number} seconds
   * @param {(share: number) => void} step
   */
  flourish(seconds, step) {
    return this.run(prefersStillness() ? 0 : seconds, step);
  }
}
