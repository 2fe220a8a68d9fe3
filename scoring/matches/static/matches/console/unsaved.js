// The lists of entries that have not been saved: those that wait, and those held for review.

import { one } from "./dom.js";

/** @import { Contents } from "./outbox.js" */

/** @param {Contents} contents @param {boolean} connected */
export function showUnsaved({ waiting, held, refusal }, connected) {
  const queue = one("#waiting");
  queue.hidden = connected;
  one("h3", queue).hidden = !waiting.length;
  one("[data-count]", queue).textContent = String(waiting.length);
  const lines = waiting.map(({ says }) => Object.assign(document.createElement("li"), { textContent: says }));
  one("ol", queue).replaceChildren(...lines.reverse());

  const review = one("#held");
  const { content } = /** @type {HTMLTemplateElement} */ (one("template", review));
  const shown = JSON.stringify([refusal, held]);
  if (review.dataset.shown === shown) return;
  review.dataset.shown = shown;
  review.hidden = !held.length;
  one("[data-count]", review).textContent = String(held.length);
  one("[role=alert]", review).textContent = refusal;
  one("ol", review).replaceChildren(
    ...held.map(({ id, says }) => {
      const line = /** @type {DocumentFragment} */ (content.cloneNode(true));
      one("span", line).textContent = says;
      one("button", line).dataset.discard = id;
      return line;
    }),
  );
}
