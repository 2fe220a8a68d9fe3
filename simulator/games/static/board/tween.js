/** Runs one animation at a time. */

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Tween {
  /** Jumps the running animation to its end. */
  finish = () => {};

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /**
   * @param {number} seconds
   * @param {(share: number) => void} step Called for each frame, and last of all with 1.
   * @returns {Promise<void>}
   */
  run(seconds, step) {
    this.finish();
    return new Promise((resolve) => {
      const start = performance.now();
      let frame = 0;
      let timer = 0;
      const finish = () => {
        cancelAnimationFrame(frame);
        clearTimeout(timer);
        this.finish = () => {};
        step(1);
        this.redraw();
        resolve();
      };
      const tick = (/** @type {number} */ now) => {
        const share = Math.max(0, now - start) / (seconds * 1000);
        if (share >= 1) return finish();
        step(share);
        this.redraw();
        frame = requestAnimationFrame(tick);
      };
      if (seconds <= 0) return finish();
      this.finish = finish;
      // A hidden tab gets no frames, but its timers still run.
      timer = setTimeout(finish, seconds * 1000 + 100);
      tick(start);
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
