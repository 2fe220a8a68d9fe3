// Watches a match between computers.

import { prompt, report, showConnection, write } from "../games/panel.js";
import { Seat } from "../games/seat.js";
import { Server } from "../games/server.js";
import { scoreOf, Sitting } from "../games/sitting.js";
import { Switches } from "../games/switches.js";
import { say } from "../games/words.js";
import { pause } from "../site/client.js";
import { one } from "../site/dom.js";

/** @import { Update } from "../games/types.js" */
/** @typedef {Update & {live: boolean, stopped: boolean}} Watched */

/** Between positions, when the match is played faster than it can be shown. */
const GLIMPSE_MS = 1000;

class Gallery extends Server {
  /** The last answer. @type {Watched | undefined} */
  latest;

  /** @param {Update} game @param {AbortSignal} signal */
  async news(game, signal) {
    if (!this.latest?.live && !this.latest?.stopped) {
      prompt(say("flatOut"));
      await pause(GLIMPSE_MS);
    }
    return super.news(game, signal);
  }

  /** @param {string} url @param {AbortSignal} signal */
  async ask(url, signal) {
    /** @type {Watched} */
    const game = (this.latest = await super.ask(url, signal));
    return game;
  }
}

class Watching extends Sitting {
  /** Nobody presses on between boards, so the result stays until the next is set up.
   * @param {Update} game */
  reach(game) {
    super.reach(game);
    const { board_to, sides, over } = game.scene;
    const between = board_to !== null && !over;
    one("#result").hidden = !between;
    one("#result").classList.toggle("passing", between);
    if (!between) return;
    write("#result-title", say("winsBoard", { name: sides[board_to].text }));
    write("#result-text", scoreOf(sides));
  }

  finish() {
    return this.#conclude(server.latest?.stopped ? say("stopped") : this.verdict());
  }

  /** @param {string} title */
  async #conclude(title) {
    leaving.abort();
    document.querySelector("#controls")?.remove();
    one("#result").classList.remove("passing");
    await this.seat.announce(title, scoreOf(this.game.scene.sides), say("seeBoard"), this.signal);
    one(".play-controls a").focus();
  }
}

const page = one(".play").dataset;
const server = new Gallery(page, showConnection);
const seat = new Seat();
/** Closes the stream once there is no more to hear. */
const leaving = new AbortController();
const { signal } = new AbortController();
new Switches(seat.board);

try {
  const game = await server.ask(`${page.games}${page.match}/`, signal);
  if (game.live) server.follow(game, `${page.stream}`, leaving.signal);
  await new Watching(game, server, seat, signal).run();
} catch (error) {
  report(error, say("reload"));
}
