// Whoever sent an invitation waits here. It asks rather than listens, so as to hear while hidden.

import { ask, pause, Refusal } from "../site/client.js";
import { one } from "../site/dom.js";
import { summon } from "./alerts.js";
import "./sharing.js";

const ASK_MS = 1500;

const page = one("#waiting").dataset;
const onConnection = (/** @type {boolean} */ connected) => (one("#lost").hidden = connected);

/** Accepted, withdrawn or run out: this address then says which. */
async function settled() {
  try {
    return Boolean((await ask(`${page.invite}`, { onConnection })).game);
  } catch (error) {
    return error instanceof Refusal && error.status === 404;
  }
}

while (!(await settled())) await pause(ASK_MS);
await summon();
location.reload();
