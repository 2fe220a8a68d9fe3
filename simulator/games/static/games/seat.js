// The person at the screen: asks them for a move, or to go on after a board.

import { Board } from "../board/board.js";
import { one } from "../site/dom.js";
import { explain } from "./explanation.js";
import { isYou, prompt, warn } from "./panel.js";
import { preferences, remember } from "./preferences.js";
import { say } from "./words.js";

/** @import { Hint, Intent, Turn, Update } from "./types.js" */

const slider = /** @type {HTMLInputElement} */ (one("#slider"));

export class Seat {
  /** @type {(intent: Intent) => void} */
  #answer = () => {};
  #blocked = "";
  #warned = false;
  /** The word that asks a lone player for a strike. */
  soloWord = "soloTurn";

  constructor() {
    this.board = new Board(one("#board"), {
      label: say("board"),
      onStrike: (strike) => this.#answer({ strike }),
      onPlace: (place) => this.#answer({ place }),
      onAim: ({ x, legal }) => {
        slider.valueAsNumber = x;
        if (legal && this.#warned) warn("");
        this.#warned &&= !legal;
      },
      onBlocked: (barred) => {
        this.#warned = true;
        warn(say(barred ? "linedUp" : this.#blocked));
      },
    });
    slider.addEventListener("input", () => this.board.slide(slider.valueAsNumber));
    // Left with the focus, the slider would keep the keys that aim and strike.
    slider.addEventListener("pointerup", () => setTimeout(() => slider.blur()));
    one("#place").addEventListener("click", () => this.board.confirmPlace());
    one("#waive").addEventListener("click", () => this.#answer({ waive: true }));
  }

  /** @param {Update} game @param {Turn} turn @param {AbortSignal} signal @returns {Promise<Intent>} */
  async ask(game, turn, signal) {
    const name = game.scene.sides[turn.side]?.text;
    const values = { name, colour: turn.colour && say(turn.colour) };
    const you = isYou(game, turn.side);
    if (turn.place && turn.colour) {
      this.#blocked = "noSpot";
      prompt(say(you ? "place" : "theyPlace", values));
      this.board.place({ kind: turn.colour, start: { x: turn.place[0], y: turn.place[1] }, barred: turn.barred });
    } else {
      this.#blocked = turn.backward ? "blockedIcf" : "blocked";
      const whose = you ? "yourTurn" : name ? "theirTurn" : this.soloWord;
      prompt(say(preferences.taught ? whose : "gesture", values));
      const { spots, backward } = turn;
      this.board.aim({ top: turn.side === 1, spots, backward, kind: turn.colour ?? undefined });
      this.board.demonstrate(!preferences.taught);
    }
    this.#offer(turn, game.mode === "practice");
    try {
      /** @type {Intent} */
      const intent = await until(signal, (resolve) => (this.#answer = resolve));
      if ("strike" in intent) remember({ taught: true });
      if ("waive" in intent) this.board.rest();
      return intent;
    } finally {
      this.#offer(null, game.mode === "practice");
    }
  }

  /** Draw a shot, explain it, and offer to play it exactly.
   * @param {Hint} shot @param {string} [aside] Goes beside its name. */
  offerHint(shot, aside) {
    prompt("");
    explain(shot.explanation, aside);
    one(".play-talk").scrollTo(0, 0);
    this.board.hint(shot);
    one("#hint").hidden = true;
    one("#follow").hidden = false;
    one("#follow").onclick = () => {
      this.board.rest();
      this.#answer({ strike: shot.strike });
    };
  }

  /** Show a result over the board until the person goes on.
   * @param {string} title @param {string} text @param {string} onwards @param {AbortSignal} signal */
  async announce(title, text, onwards, signal) {
    const [card, button] = [one("#result"), one("#onwards")];
    one("#result-title").textContent = title;
    one("#result-text").textContent = text;
    button.textContent = onwards;
    prompt(title);
    card.hidden = false;
    button.focus({ preventScroll: true });
    try {
      await until(signal, (resolve) => (button.onclick = resolve));
    } finally {
      card.hidden = true;
    }
  }

  /** @param {Turn | null} turn @param {boolean} practice */
  #offer(turn, practice) {
    const placing = Boolean(turn?.place);
    slider.hidden = placing;
    slider.disabled = !turn;
    one("#place").hidden = !placing;
    one("#waive").hidden = !turn?.may_waive;
    one("#follow").hidden = true;
    one("#hint").hidden = !practice;
    one("#hint").toggleAttribute("disabled", !turn);
  }
}

/** A promise that a new game cuts short.
 * @template T @param {AbortSignal} signal @param {(resolve: (value: T) => void) => void} start
 * @returns {Promise<T>} */
export function until(signal, start) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    start((value) => {
      signal.removeEventListener("abort", abort);
      resolve(value);
    });
  });
}
