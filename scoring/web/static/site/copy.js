// <button data-copy="#field" data-done="Copied"> copies a field's value, or any element's text.
// A hall's network is plain HTTP, where browsers have no clipboard API. If even the older way is
// refused, the text is left selected.

import { all, one } from "./dom.js";

const SAID_MS = 2500;

for (const button of all("[data-copy]")) {
  const { copy = "", done = "" } = button.dataset;
  const label = button.textContent;
  button.ariaLive = "polite";
  button.addEventListener("click", () => {
    const source = one(copy);
    if (source instanceof HTMLInputElement) source.select();
    else getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) return;
    button.textContent = done;
    setTimeout(() => (button.textContent = label), SAID_MS);
  });
}
