// Plays a day's best solution on the board, straight through or a strike at a time.

import { Playback } from "../games/playback.js";
import { say } from "../games/words.js";
import { read } from "../site/client.js";
import { one } from "../site/dom.js";

/** @import { Board } from "../board/board.js" */
/** @import { Coin, Motion, Strike } from "../board/types.js" */

/**
 * The shapes of simulator/daily/payloads.py.
 * @typedef {{strike: Strike | null, motion: Motion | null, coins: Coin[], strikes: number}} Frame
 * @typedef {{name: string, strikes: number, outdated: boolean, coins: Coin[], frames: Frame[]}} Solution
 */

export class Replay {
  /** @type {Promise<Playback | null> | null} */
  #playback = null;

  /** @param {Board} board @param {HTMLElement} controls */
  constructor(board, controls) {
    this.board = board;
    this.controls = controls;
    one("#watch").addEventListener("click", async () => (await this.#load())?.toggle());
    one("#step").addEventListener("click", async () => (await this.#load())?.step());
  }

  #load() {
    return (this.#playback ??= read(`${this.controls.dataset.solution}`).then((reply) => {
      if (reply?.json) return this.#playbackOf(reply.json);
      one("#progress").textContent = say("notFetched");
      return (this.#playback = null);
    }));
  }

  /** @param {Solution} solution */
  #playbackOf({ name, strikes: total, outdated, coins, frames }) {
    one("#outdated").hidden = !outdated;
    const steps = frames.map((frame, index) => ({
      before: frames[index - 1]?.coins ?? coins,
      after: frame.coins,
      shot: () => ({ ...frame, top: false }),
    }));
    const playback = new Playback(this.board, steps, () => {
      const { at, running, moving } = playback;
      one("#watch").textContent = say(running ? "pause" : "watch");
      if (moving) one("#progress").textContent = say("progress", { name, count: frames[at].strikes, total });
      else if (!at) one("#progress").textContent = "";
    });
    return playback;
  }
}
