// Whoever sent an invitation waits here. It asks rather than listens, so as to hear while hidden.

import { pause, Refusal, Server } from "/static/games/server.js";
import { one } from "/static/site/dom.js";
import { summon } from "./alerts.js";
import "./sharing.js";

const ASK_MS = 1500;

const page = one("#waiting").dataset;
const server = new Server(page, (connected) => (one("#lost").hidden = connected));
const { signal } = new AbortController();

/** Accepted, withdrawn or run out: this address then says which. */
async function settled() {
  try {
    return Boolean((await server.ask(`${page.invite}`, signal)).game);
  } catch (error) {
    return error instanceof Refusal && error.status === 404;
  }
}

while (!(await settled())) await pause(ASK_MS);
await summon();
location.reload();
