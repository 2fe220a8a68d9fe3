/** Counts down the time that the players of a called match have to come to its table. */

import { onTheClock, secondsUntil } from "../matches/round_clock.js";
import { all, one } from "../site/dom.js";

const TICK_MS = 1000;

function tick() {
  for (const due of all("[data-due]")) {
    const seconds = secondsUntil(due.dataset.due ?? "", due.dataset.now ?? "");
    // Play on a paper card is not known to have begun, so time that is up raises no alarm.
    const [face, text] = [one("b", due), seconds ? onTheClock(seconds) : ""];
    if (face.textContent !== text) face.textContent = text;
    face.toggleAttribute("data-over", seconds === 0);
  }
}

tick();
setInterval(tick, TICK_MS);
