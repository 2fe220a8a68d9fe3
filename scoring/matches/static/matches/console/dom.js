export { all, one, onTap } from "/static/site/dom.js";

/** Dims a button and ignores its taps, but leaves it the keyboard's focus.
 * @param {Element} button @param {boolean} usable */
export const allow = (button, usable) => button.setAttribute("aria-disabled", String(!usable));

/** @type {{swap(target: Element, html: string, how: {swapStyle: string}): void,
 *          trigger(element: Element, name: string): void}} */
export const htmx = Reflect.get(window, "htmx");
