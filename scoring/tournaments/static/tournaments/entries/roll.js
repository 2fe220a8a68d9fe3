/** Narrows the entry list as a name is typed, and says when a tap did not reach the server. */

import { all, one } from "/static/site/dom.js";

/** "Munoz" finds Muñoz. @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** @param {HTMLInputElement} box */
function watch(box) {
  const rows = all(".roll > li").map((row) => ({ row, text: fold(row.textContent ?? "") }));

  function narrow() {
    const words = fold(box.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    one("#nobody").hidden = rows.some(({ row }) => !row.hidden);
  }

  box.addEventListener("input", narrow);
  // With a queue at the desk: a few letters, Enter, and the next few letters.
  box.addEventListener("keydown", ({ key, isComposing }) => {
    const shown = all(".roll > li:not([hidden]) button");
    if (key !== "Enter" || isComposing || !box.value || shown.length !== 1) return;
    if (shown[0].getAttribute("aria-checked") === "false") shown[0].click();
    box.select();
  });
  narrow();

  /** The ticks whose last tap was lost. @type {Set<string>} */
  const lost = new Set();
  document.addEventListener("htmx:afterRequest", (event) => {
    const { requestConfig, successful } = /** @type {CustomEvent} */ (event).detail;
    if (!requestConfig.elt.matches(".tick")) return;
    lost[successful ? "delete" : "add"](requestConfig.elt.id);
    one("#unsent").hidden = lost.size === 0;
  });
}

const box = document.querySelector("#find");
if (box instanceof HTMLInputElement) watch(box);
