// A day's page: the board to look at, the countdown, the result to share and the solution.

import "../site/copy.js";
import { Board } from "../board/board.js";
import { preferences } from "../games/preferences.js";
import { say } from "../games/words.js";
import { all, one } from "../site/dom.js";
import { Replay } from "./replay.js";

const board = new Board(one("#board"), { label: say("board") });
board.configure({ sound: preferences.sound });
board.show(JSON.parse(one("#coins").textContent ?? ""));
for (const controls of all("#replay")) new Replay(board, controls);
for (const clock of all("#countdown")) countDown(clock);
// Until now, a tap on one of these would have been lost.
for (const button of all("[data-copy], #replay button")) button.removeAttribute("disabled");

/** From the server's figure, since a phone's clock may be wrong. @param {HTMLElement} clock */
function countDown(clock) {
  const end = Date.now() + 1000 * Number(clock.dataset.seconds);
  const tick = () => {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    const parts = [left / 3600, (left / 60) % 60, left % 60];
    clock.textContent = parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
    one("#new-board").hidden = left > 0;
    if (left) setTimeout(tick, (end - Date.now()) % 1000 || 1000);
  };
  tick();
}
