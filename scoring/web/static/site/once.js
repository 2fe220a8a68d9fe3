// A second tap on a form that is on its way is ignored. It would cancel the first, whose answer may
// carry the only copy of a new guest's or a new account's cookie.

const PATIENCE_MS = 10_000; // after this the first may be lost, and trying again is right

/** @type {Set<HTMLFormElement>} */
const sending = new Set();

// On the window, so that a script which sends the form itself has had its say.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  if (sending.has(form)) return event.preventDefault();
  sending.add(form);
  setTimeout(() => sending.delete(form), PATIENCE_MS);
});

addEventListener("pageshow", () => sending.clear());

export {};
