import { one } from "../site/dom.js";

/** A phrase of the page, in the visitor's language, with its {names} filled in.
 * @param {string} word @param {Record<string, unknown>} values */
export function say(word, values = {}) {
  const phrase = one(`[data-word=${word}]`).textContent ?? "";
  return phrase.replace(/\{(\w+)\}/g, (_whole, name) => String(values[name]));
}
