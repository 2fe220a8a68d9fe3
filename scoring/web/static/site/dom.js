/** The one element that a selector must find.
 * @param {string} selector @param {ParentNode} within @returns {HTMLElement} */
export function one(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** Listen for taps on anything that matches, now or after a swap.
 * @param {string} selector @param {(element: HTMLElement) => void} handle */
export function onTap(selector, handle) {
  document.addEventListener("click", ({ target }) => {
    const element = target instanceof Element ? target.closest(selector) : null;
    if (element instanceof HTMLElement && element.getAttribute("aria-disabled") !== "true") {
      handle(element);
    }
  });
}
