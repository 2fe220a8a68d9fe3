// Offers a whole match's score for a walkover: 50 in best of three games to 25.

import { one } from "../../site/dom.js";

const form = one("#stage");
const shown = one("#full-win");

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (one(`[name=${name}]`, form));

const fullWin = () => field("game_points").valueAsNumber * (Math.floor(field("games").valueAsNumber / 2) + 1);

const score = field("bye_score");
const saved = score.valueAsNumber;
// A lower score was chosen on purpose, and so is one that is typed.
let following = saved >= Number(shown.textContent);

/** @param {Event} event */
function offer({ target }) {
  if (target === score) following = false;
  if (!(fullWin() > 0)) return;
  shown.textContent = String(fullWin());
  // Never less than was saved: that would take points from the byes of rounds already played.
  if (following) score.valueAsNumber = Math.min(Math.max(saved, fullWin()), Number(score.max));
}

form.addEventListener("input", offer);
