// The lists of entries that have not been saved: those that wait, and those held for review.

import { all, one } from "./dom.js";
import { standing } from "./outbox.js";

/** @import { Contents, Entry } from "./outbox.js" */

const review = /** @type {HTMLDialogElement} */ (one("#review"));

/** @param {Contents} contents @param {boolean} connected */
export function showUnsaved({ waiting, held, refusal }, connected) {
  showWaiting(standing(waiting), connected);
  showHeld(held, refusal);
}

/** @param {Entry[]} entries @param {boolean} connected */
function showWaiting(entries, connected) {
  const queue = one("#waiting");
  queue.hidden = connected;
  one("h3", queue).hidden = !entries.length;
  one("[data-count]", queue).textContent = String(entries.length);
  const lines = entries.map(({ says }) => Object.assign(document.createElement("li"), { textContent: says }));
  one("ol", queue).replaceChildren(...lines.reverse());
}

/** @param {Entry[]} entries @param {string} refusal */
function showHeld(entries, refusal) {
  const shown = JSON.stringify([refusal, entries]);
  if (review.dataset.shown === shown) return;
  review.dataset.shown = shown;
  one("#held").hidden = !entries.length;
  if (!entries.length) review.close();
  for (const count of all(":is(#held, #review) [data-count]")) count.textContent = String(entries.length);
  for (const cause of all("[data-refusal]")) cause.textContent = refusal;
  const { content } = /** @type {HTMLTemplateElement} */ (one("template", review));
  one("ol", review).replaceChildren(
    ...entries.map(({ id, says }) => {
      const line = /** @type {DocumentFragment} */ (content.cloneNode(true));
      one("span", line).textContent = says;
      one("button", line).dataset.discard = id;
      return line;
    }),
  );
}
