/** Keeps each [data-live] part of the page current, and leaves alone what has not changed. */

import { all, one } from "/static/site/dom.js";
import { listen } from "/static/site/live.js";

const RETRY_MS = 3_000;

const notice = one("#following");
let shown = Number(notice.dataset.seq);
let leaving = false;
let latest = Promise.resolve();
let queued = false;

/** Each part as the server last sent it, before anyone opened it or typed in it.
 * @type {WeakMap<Element, string>} */
const sent = new WeakMap();

export const hooks = {
  /** The address to read the page from. */
  address: () => location.href,
  /** Called when the page has been brought up to date. */
  patched() {},
};

/** @param {Element} part */
function remember(part) {
  for (const element of [part, ...part.children]) sent.set(element, element.outerHTML);
}

/** Say that something else has changed an element, so that the next reading replaces it.
 * @param {Element | null} element */
export function outdate(element) {
  for (; element; element = element.parentElement) sent.delete(element);
}

/** Whether both hold the same rows, known by their ids. @param {Element} old @param {Element} fresh */
const sameRows = (old, fresh) =>
  old.children.length > 0 &&
  old.children.length === fresh.children.length &&
  [...old.children].every(({ id }, index) => id && id === fresh.children[index].id);

/** @param {Element} old @param {Element} fresh */
function patch(old, fresh) {
  if (sent.get(old) === fresh.outerHTML) return;
  if (!(old.matches("[data-live]") && sameRows(old, fresh))) return replace(old, fresh);
  sent.set(old, fresh.outerHTML);
  [...fresh.children].forEach((child, index) => patch(old.children[index], child));
}

/** What was open stays open, what was typed stays typed, and the caret stays where it was.
 * @param {Element} old @param {Element} fresh */
function replace(old, fresh) {
  remember(fresh);
  const focused = document.activeElement;
  const kept = [old, ...old.querySelectorAll("[id]")].filter((element) => element.id);
  const caret = focused instanceof HTMLInputElement ? [focused.selectionStart, focused.selectionEnd] : [];
  const focusedIn = old.contains(focused) ? focused?.closest("[id]") : null;
  old.replaceWith(fresh);
  for (const was of kept) {
    const now = document.getElementById(was.id);
    if (was instanceof HTMLDetailsElement && now instanceof HTMLDetailsElement) now.open = was.open;
    if (was instanceof HTMLInputElement && now instanceof HTMLInputElement && was.value !== was.defaultValue) {
      now.value = was.value;
    }
    if (was instanceof HTMLSelectElement && now instanceof HTMLSelectElement) now.value = was.value;
    if (was !== focusedIn || !now) continue;
    (now.querySelector("summary") ?? now).focus({ preventScroll: true });
    if (now instanceof HTMLInputElement && now.type === "text") now.setSelectionRange(caret[0], caret[1]);
  }
}

async function read() {
  queued = false;
  const response = await fetch(hooks.address());
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (leaving) return;
  const parts = all("[data-live]");
  const fresh = all("[data-live]", page);
  // The first draw adds a score sheet, and a preview may have given way to another.
  if (response.redirected) return location.assign(response.url);
  if (parts.length !== fresh.length) return location.reload();
  shown = Number(one("#following", page).dataset.seq);
  parts.forEach((part, index) => patch(part, fresh[index]));
  notice.hidden = true;
  hooks.patched();
}

/** Read the page again. However many ask meanwhile, one reading runs and one more waits. */
export function refresh() {
  if (queued || leaving) return latest;
  queued = true;
  latest = latest.then(read).catch(() => {
    notice.hidden = false;
    setTimeout(refresh, RETRY_MS);
  });
  return latest;
}

all("[data-live]").forEach(remember);

listen(notice.dataset.stream ?? "", {
  since: shown,
  onFrame: (_data, seq) => seq > shown && refresh(),
  onStatus: (live) => (notice.hidden = live || leaving),
});

document.addEventListener("desk:changed", (event) => {
  leaving = Boolean(/** @type {CustomEvent} */ (event).detail);
  refresh();
});
addEventListener("pageshow", () => (leaving = false));
