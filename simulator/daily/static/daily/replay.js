// Plays a day's best solution on the board, straight through or a strike at a time.

import { pause } from "/static/games/server.js";
import { say } from "/static/games/words.js";
import { one } from "/static/site/dom.js";

/** @import { Board } from "/static/board/board.js" */
/** @import { Coin, Motion, Strike } from "/static/board/types.js" */

/**
 * The shapes of simulator/daily/solutions.py.
 * @typedef {{strike: Strike | null, motion: Motion | null, coins: Coin[], strikes: number}} Frame
 * @typedef {{name: string, strikes: number, outdated: boolean, coins: Coin[], frames: Frame[]}} Solution
 */

const BETWEEN_STRIKES_MS = 400;

export class Replay {
  /** @type {Solution | null} */
  #solution = null;
  #shown = 0;
  #running = false;
  #busy = false;

  /** @param {Board} board @param {HTMLElement} controls */
  constructor(board, controls) {
    this.board = board;
    this.controls = controls;
    one("#watch").addEventListener("click", () => this.#go(!this.#running, !this.#running));
    one("#step").addEventListener("click", () => this.#go(true, false));
  }

  /** A strike that is on its way always runs to its end.
   * @param {boolean} strike Make one now. @param {boolean} running And go on after it. */
  async #go(strike, running) {
    this.#run(running);
    if (!strike || this.#busy) return;
    this.#busy = true;
    const solution = (this.#solution ??= await this.#fetch());
    if (solution) {
      do {
        await this.#next(solution);
        if (this.#running) await pause(BETWEEN_STRIKES_MS);
      } while (this.#running && this.#shown < solution.frames.length);
    } else one("#progress").textContent = say("notFetched");
    this.#busy = false;
    this.#run(false);
  }

  /** @param {boolean} running */
  #run(running) {
    this.#running = running;
    one("#watch").textContent = say(running ? "pause" : "watch");
  }

  /** @returns {Promise<Solution | null>} */
  #fetch() {
    return fetch(`${this.controls.dataset.solution}`)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
  }

  /** @param {Solution} solution */
  async #next({ name, strikes: total, outdated, coins, frames }) {
    one("#outdated").hidden = !outdated;
    if (this.#shown === frames.length) {
      this.#shown = 0;
      await this.board.show(coins);
    }
    const frame = frames[this.#shown++];
    one("#progress").textContent = say("progress", { name, count: frame.strikes, total });
    if (frame.strike && frame.motion) {
      await this.board.perform({ top: false, strike: frame.strike });
      await this.board.play(frame.motion);
    }
    await this.board.show(frame.coins);
  }
}
