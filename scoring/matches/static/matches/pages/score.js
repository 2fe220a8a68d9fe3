// Keeps the scoreboard and the overlay up to date.

import { listen } from "../../site/live.js";
import "../round_clock.js";

const score = /** @type {HTMLElement} */ (document.getElementById("score"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
const lost = /** @type {HTMLElement} */ (document.getElementById("lost"));

listen(score.dataset.stream ?? "", {
  since: Number(score.dataset.seq),
  onFrame(html, seq) {
    score.innerHTML = html;
    score.dataset.seq = `${seq}`;
    // A screen reader hears the call alone, not the whole board after every stroke.
    announcer.textContent = score.querySelector(".score-call")?.textContent ?? "";
  },
  onStatus(live) {
    lost.hidden = live;
  },
});
