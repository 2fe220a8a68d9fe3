/** Brings a page up to date in place. The reader keeps their focus, what they have opened and what
 * they have typed or chosen in a field with an id. Anything marked data-keep is left as it is. */

import { all } from "./dom.js";
import { Idiomorph } from "./vendor/idiomorph.js";

/** A list with more rows than this is a long one. */
const MANY_ROWS = 100;

/** @param {string} html From one of the site's templates. */
export const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content;

/** Each part updates the element on the page that has its id.
 * @param {Iterable<Element>} parts
 * @param {() => void} [dress] Adds again what scripts had added, before the focus is put back. */
export function morph(parts, dress) {
  const refocus = markFocus();
  const menus = /** @type {HTMLSelectElement[]} */ (all("select[id]"));
  const choices = menus.map((menu) => menu.value);
  for (const fresh of [...parts]) {
    const old = document.getElementById(fresh.id);
    if (old) morphElement(old, fresh);
  }
  menus.forEach((menu, index) => {
    if (menu.value !== choices[index]) menu.value = choices[index];
  });
  dress?.();
  refocus();
}

/** @param {Element} old @param {Element} fresh */
function morphElement(old, fresh) {
  Idiomorph.morph(old, fresh, { restoreFocus: false, callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
}

/** @param {Node} old @param {Node} fresh */
function beforeNodeMorphed(old, fresh) {
  if (old.isEqualNode(fresh) || (old instanceof Element && old.matches("[data-keep]"))) return false;
  if (old instanceof Element && old.childElementCount > MANY_ROWS) shorten(old, fresh);
  if (isField(old) && isField(fresh) && old.defaultValue !== fresh.defaultValue) {
    if (old.value === old.defaultValue) old.value = fresh.value;
    old.defaultValue = fresh.defaultValue;
  }
  return true;
}

/** For each node with no id, Idiomorph searches the whole rest of the list. So in a long one the
 * blanks between rows are dropped, and if it has changed, rows with no id are written afresh.
 * @param {Element} old @param {Node} fresh */
function shorten(old, fresh) {
  for (const node of [...old.childNodes, ...fresh.childNodes]) {
    if (node instanceof Text && !node.data.trim()) node.remove();
  }
  if (old.isEqualNode(fresh)) return;
  for (const row of [...old.children]) if (!row.id && !row.querySelector("[id]")) row.remove();
}

/** @param {string} name @param {Element} element */
function beforeAttributeUpdated(name, element) {
  if (name === "value") return !isField(element);
  // A request that is on its way is marked by htmx with a class, and by the desk as busy.
  if (name === "class") return !element.matches(".htmx-request");
  return name !== "open" && name !== "aria-busy";
}

/** @param {Node} node @returns {node is HTMLInputElement} */
const isField = (node) => node instanceof HTMLInputElement && node.id !== "";

/** What a control is for. @param {Element} control */
const purpose = (control) =>
  control.id || control.getAttribute("href") || control.closest("form")?.getAttribute("action");

/** A control with no id may be used again for another row, where Enter would do something else. So
 * the focus follows its purpose, or else falls back to the fold that it was in.
 * @returns {() => void} Puts the focus back. */
function markFocus() {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || focused === document.body) return () => {};
  const [was, fold] = [purpose(focused), focused.closest("details")];
  const twins = () => all(focused.localName).filter((control) => was && purpose(control) === was);
  const nth = twins().indexOf(focused);
  return () => {
    const same = focused.isConnected && purpose(focused) === was;
    const heir = same ? focused : (twins()[nth] ?? fold?.querySelector("summary"));
    if (!same) focused.blur();
    if (heir !== document.activeElement) heir?.focus({ preventScroll: true });
  };
}
