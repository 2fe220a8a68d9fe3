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

/** A new element. Strings become text, and whatever is falsy is left out.
 * @param {string} tag With any classes, as in "p.notice.error".
 * @param {(Node | string | false | null | undefined)[]} children */
export function make(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/** Unlike setting `hidden`, this costs the browser nothing if there is no change.
 * @param {Element} element @param {boolean} hidden */
export const hide = (element, hidden) => element.toggleAttribute("hidden", hidden);

/** Give each data-fill="name" that value as its text, and hide each data-needs="name" that lacks it.
 * Names that are not among the values are left alone.
 * @param {ParentNode} within @param {Record<string, unknown>} values */
export function fill(within, values) {
  for (const slot of all("[data-fill], [data-needs]", within)) {
    const [text, needs] = [slot.getAttribute("data-fill") ?? "", slot.getAttribute("data-needs") ?? ""];
    if (text in values && slot.textContent !== `${values[text]}`) slot.textContent = `${values[text]}`;
    if (needs in values) hide(slot, !values[needs]);
  }
}
