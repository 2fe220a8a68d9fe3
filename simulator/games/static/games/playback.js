// Plays recorded strikes on a board: straight through, one at a time, or from any of them.

import { pause } from "../site/client.js";

/** @import { Board } from "../board/board.js" */
/** @import { Coin, Motion, Strike } from "../board/types.js" */

/**
 * @typedef {{top: boolean, strike: Strike | null, motion: Motion | null}} Shot
 *   Without paths, the coins go straight to their places.
 * @typedef {{before: Coin[], after: Coin[], shot: () => Shot | Promise<Shot>}} Step
 */

const BETWEEN_STRIKES_MS = 400;

export class Playback {
  /** The step that is being played, or else comes next. After the last, their number. */
  at = 0;
  /** It goes on by itself. */
  running = false;
  /** A step is under way, though perhaps frozen. */
  moving = false;
  #tempo = 1;
  #frozen = false;
  /** Counts interruptions, so that what was under way can tell that it is no longer wanted. */
  #take = 0;

  /** @param {Board} board @param {Step[]} steps At least one. @param {() => void} onChange */
  constructor(board, steps, onChange) {
    this.board = board;
    this.steps = steps;
    this.onChange = onChange;
  }

  /** @param {number} tempo */
  set tempo(tempo) {
    this.#tempo = tempo;
    this.#freeze(this.#frozen);
  }

  /** Stop, and show the board as it lay before that step. @param {number} at */
  seek(at) {
    const { board, steps } = this;
    this.#take++;
    this.at = Math.max(0, Math.min(at, steps.length));
    this.running = this.moving = false;
    board.rest();
    board.show(steps[this.at]?.before ?? steps[steps.length - 1].after, { animate: false });
    this.#freeze(false);
    this.onChange();
  }

  /** Play, or freeze in mid-stroke. */
  async toggle() {
    if (!this.moving) return this.#play(true);
    this.running = !this.running;
    this.#freeze(!this.running);
    this.onChange();
  }

  /** Play one step. One that is frozen goes on, and one that is moving is skipped. */
  async step() {
    if (!this.moving) return this.#play(false);
    if (!this.#frozen) return this.seek(this.at + 1);
    this.#freeze(false);
  }

  /** Play another shot in the coming step's place, and then come back. @param {Shot} shot */
  async digress(shot) {
    this.seek(this.at);
    const take = this.#take;
    this.moving = true;
    await this.#strike(shot, take);
    await pause(2 * BETWEEN_STRIKES_MS);
    if (take === this.#take) this.seek(this.at);
  }

  /** @param {boolean} running */
  async #play(running) {
    if (this.at === this.steps.length) this.seek(0);
    const take = ++this.#take;
    this.running = running;
    this.moving = true;
    try {
      do {
        this.onChange();
        await this.#next(take);
        if (take !== this.#take) return;
        this.at++;
      } while (this.running && this.at < this.steps.length);
    } finally {
      if (take === this.#take) this.seek(this.at);
    }
  }

  /** @param {number} take */
  async #next(take) {
    const { shot, after } = this.steps[this.at];
    const following = this.steps[this.at + 1];
    await this.#strike(await shot(), take);
    if (take === this.#take) await this.board.show(after);
    if (this.running) await pause(BETWEEN_STRIKES_MS / this.#tempo);
    if (take === this.#take && following) await this.board.show(following.before);
  }

  /** @param {Shot} shot @param {number} take */
  async #strike({ top, strike, motion }, take) {
    if (!strike || !motion) return;
    if (take === this.#take) await this.board.perform({ top, strike });
    if (take === this.#take) await this.board.play(motion);
  }

  /** @param {boolean} frozen */
  #freeze(frozen) {
    this.#frozen = frozen;
    this.board.configure({ tempo: frozen ? 0 : this.#tempo });
  }
}
