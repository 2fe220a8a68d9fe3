// The attempt. It is a game like any other, which ends at the day's page.

import { one } from "../site/dom.js";
import { report, showConnection } from "../games/panel.js";
import { Seat } from "../games/seat.js";
import { Server } from "../games/server.js";
import { Sitting } from "../games/sitting.js";
import { Switches } from "../games/switches.js";
import { say } from "../games/words.js";

const page = one(".play").dataset;

class Attempt extends Sitting {
  async finish() {
    await this.seat.announce(this.verdict(), this.game.call?.do ?? "", say("seeResult"), this.signal);
  }

  verdict() {
    const { coins, strikes } = this.game.scene;
    const par = Number(page.par);
    if (coins.length) return say("outOfStrikes");
    return strikes > par ? super.verdict() : say(strikes < par ? "underPar" : "onPar");
  }
}

const server = new Server(page, showConnection);
const seat = new Seat();
new Switches(seat.board);

try {
  const { signal } = new AbortController();
  const game = await server.open({ date: page.date }, signal);
  await new Attempt(game, server, seat, signal).run();
  location.assign(`${page.day}`);
} catch (error) {
  report(error, say("reload"));
}
