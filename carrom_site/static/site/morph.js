/** Brings part of a page up to date in place, so that the reader keeps their focus and scrolling. */

import { Idiomorph } from "./vendor/idiomorph.js";

/** What the reader has opened stays open, and anything marked data-keep is left as it is.
 * @param {Element} old @param {Element} fresh */
export function morph(old, fresh) {
  Idiomorph.morph(old, fresh, {
    callbacks: {
      beforeNodeMorphed: (node) => !(node instanceof Element && node.matches("[data-keep]")),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
}

/** Each element at the top of the HTML updates the one on the page that has its id.
 * @param {string} html */
export function morphParts(html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const fresh of [...content.children]) {
    const old = document.getElementById(fresh.id);
    if (old) morph(old, fresh);
  }
}
