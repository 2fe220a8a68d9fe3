// Keeps up with the server's game, whatever the screen is busy showing.

import { until } from "../games/seat.js";
import { Server } from "../games/server.js";
import { pause, Refusal } from "../site/client.js";
import { listen } from "../site/live.js";
import { uuid } from "../site/uuid.js";
import { Unsent } from "./unsent.js";

/** @import { Intent, Move, Update } from "../games/types.js" */
/** @import { OnlineUpdate } from "./types.js" */
/** @import { Sent } from "./unsent.js" */

/** With the stream down, or closed because the tab is hidden. */
const POLL_MS = 2000;
const QUIET_POLL_MS = 30_000;

/** An offer of a rematch lasts only while its maker keeps asking, and no frame tells of its lapse.
 * @param {OnlineUpdate} game */
const offerStands = ({ players, rematch }) => !rematch && players.some((one) => one.wants_rematch);

export class Link extends Server {
  /** Sends "change" when `latest` or `connected` is new. */
  events = new EventTarget();
  connected = true;
  /** Heard of, and not yet handed to the screen. @type {Move[]} */
  #moves = [];
  #heardAt = performance.now();

  /** @param {DOMStringMap} page @param {OnlineUpdate} game */
  constructor(page, game) {
    super(page, (connected) => {
      if (connected === this.connected) return;
      this.connected = connected;
      this.events.dispatchEvent(new Event("change"));
    });
    this.latest = game;
    this.unsent = new Unsent(game.id);
  }

  /** The milliseconds to take from every time in `latest`. */
  get age() {
    return performance.now() - this.#heardAt;
  }

  /** Never ends, unless by a refusal or the signal. @param {AbortSignal} signal */
  async keepUp(signal) {
    let [streaming, stale, wake] = [false, false, () => {}];
    const look = () => {
      stale = true;
      wake();
    };
    const stop = listen(`${this.page.stream}`, {
      since: this.latest.revision,
      onFrame: (_data, revision) => revision > this.latest.revision && look(),
      onStatus: (live) => {
        streaming = live;
        look();
      },
    });
    signal.addEventListener("abort", stop);
    // A phone that sleeps stops its timers, so the clocks are asked for afresh.
    document.addEventListener("visibilitychange", look, { signal });
    // This tab's own offer comes with the answer to it, and must cut a quiet wait short.
    this.events.addEventListener("change", () => offerStands(this.latest) && wake(), { signal });
    for (;;) {
      await this.#sendLeftOver(signal);
      const { due, id, scene } = this.latest;
      const quiet = !offerStands(this.latest) && (document.hidden ? scene.over : streaming);
      const usual = quiet ? QUIET_POLL_MS : POLL_MS;
      const wait = Math.min(usual, due ? Math.max(0, due.in_ms - this.age) + 50 : usual);
      if (!stale) await Promise.race([pause(wait), new Promise((resolve) => (wake = () => resolve(0)))]);
      stale = false;
      try {
        this.#hear(await this.ask(`${this.page.games}${id}/?since=${this.latest.scene.seq}`, signal));
      } catch (error) {
        if (!(error instanceof Refusal && error.status === 429)) throw error;
        await pause(POLL_MS);
      }
    }
  }

  /** @param {Update} game @param {Intent} intent @param {AbortSignal} signal */
  async move(game, intent, signal) {
    const move = { id: uuid(), seq: game.scene.seq + 1, ...intent };
    this.unsent.keep(move);
    await this.#send(move, signal);
    return this.news(game, signal);
  }

  /** @param {Sent} move @param {AbortSignal} signal */
  async #send(move, signal) {
    try {
      this.#hear(await this.ask(`${this.page.games}${this.latest.id}/moves/`, signal, move));
    } finally {
      this.unsent.drop(move);
    }
  }

  /** Its tab may have been closed or reloaded. If not, its id makes it count once.
   * @param {AbortSignal} signal */
  async #sendLeftOver(signal) {
    const { move } = this.unsent;
    if (!move) return;
    if (move.seq <= this.latest.scene.seq) return this.unsent.drop(move);
    await this.#send(move, signal).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }

  /** Resign, abort, call or rematch. @param {string} what @param {AbortSignal} signal @param {string} [method] */
  async act(what, signal, method) {
    this.#hear(await this.ask(`${this.page.games}${this.latest.id}/${what}/`, signal, {}, method));
  }

  /** @param {Update} shown @param {AbortSignal} signal @returns {Promise<OnlineUpdate>} */
  async news({ scene }, signal) {
    await this.when((game) => game.scene.seq > scene.seq, signal);
    const { latest } = this;
    const moves = (this.#moves = this.#moves.filter((move) => move.scene.seq > scene.seq));
    const whole = moves.length === latest.scene.seq - scene.seq;
    // Back from a break, nobody wants to watch a string of strikes on their own time.
    const hurried = latest.players[latest.yours[0]]?.runs_in_ms === 0 && moves.length > 2;
    return { ...latest, moves: whole && !hurried ? [...moves] : [] };
  }

  /** @param {(game: OnlineUpdate) => boolean} holds @param {AbortSignal} signal */
  async when(holds, signal) {
    while (!holds(this.latest)) {
      await until(signal, (resolve) => this.events.addEventListener("change", resolve, { once: true }));
    }
  }

  /** Answers may overtake each other. @param {OnlineUpdate} game */
  #hear(game) {
    const known = this.#moves.at(-1)?.scene.seq ?? 0;
    this.#moves.push(...game.moves.filter((move) => move.scene.seq > known));
    if (game.revision < this.latest.revision) return;
    this.latest = game;
    this.#heardAt = performance.now();
    this.events.dispatchEvent(new Event("change"));
  }
}
