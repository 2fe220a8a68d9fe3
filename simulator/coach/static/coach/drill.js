// A drill: practice from one position, which says how the first strike went and offers it again.

import { prompt, report, showConnection } from "../games/panel.js";
import { Seat } from "../games/seat.js";
import { Server } from "../games/server.js";
import { Sitting } from "../games/sitting.js";
import { Switches } from "../games/switches.js";
import { say } from "../games/words.js";
import { one, onTap } from "../site/dom.js";
import { percent, power } from "./chances.js";

/** @import { Colour, Turn } from "../games/types.js" */

const page = one(".play").dataset;

class Drill extends Sitting {
  #judged = false;

  /** @param {Turn | null} turn @param {AbortSignal} signal */
  async yourMove(turn, signal) {
    if (this.game.scene.strikes === 1 && !this.#judged) await this.#judge();
    const colour = /** @type {Colour | null} */ (page.colour || null);
    return super.yourMove(turn && { ...turn, colour }, signal);
  }

  async finish() {
    one("#play-on").hidden = true;
    if (this.game.scene.strikes === 1) return this.#judge();
    await this.seat.announce(this.verdict(), this.game.call?.do ?? "", say("tryAgain"), this.signal);
    await this.again();
  }

  async hint() {
    const { seq } = this.game.scene;
    const shot = await this.server.ask(`${page.drill}hints/`, this.signal, {});
    if (seq !== this.game.scene.seq) return;
    this.seat.offerHint(shot);
    prompt(say("hinted", { chance: percent(shot.chance), power: power(shot.strike) }));
  }

  /** Never returns, since the page goes. */
  async again() {
    const { url } = await this.server.ask(`${page.drill}again/`, this.signal, {});
    location.replace(url);
    await new Promise(() => {});
  }

  async #judge() {
    this.#judged = true;
    const { came_off } = await this.server.ask(`${page.drill}`, this.signal);
    const playOn = new AbortController();
    one("#play-on").onclick = () => playOn.abort();
    const title = say(came_off ? "cameOff" : "failed");
    const card = this.seat.announce(title, this.game.call?.happened ?? "", say("tryAgain"), playOn.signal);
    await card.then(() => this.again(), report);
    one("#board").focus();
  }
}

const server = new Server(page, showConnection);
const seat = new Seat();
new Switches(seat.board);

try {
  const { signal } = new AbortController();
  const drill = new Drill(await server.ask(`${page.games}${page.id}/`, signal), server, seat, signal);
  onTap("#hint", () => {
    one("#board").focus();
    drill.hint().catch(report);
  });
  onTap("#again", () => drill.again().catch(report));
  await drill.run();
} catch (error) {
  report(error, say("reload"));
}
