/** Sends each <form data-action> without leaving the page, and asks before a change that reaches far.
 * A form or its button may have `data-ask`, a warning to confirm first, and `data-done`. */

import { request } from "../../site/client.js";
import { one } from "../../site/dom.js";

/** @typedef {{next?: string | null, refusal?: string, lines?: Record<string, string>,
 *   consequences?: string[], may_redraw?: boolean}} Answer */

const SAID_MS = 6_000;
const PATIENCE_MS = 30_000;

const dialog = /** @type {HTMLDialogElement} */ (one("#ask"));
const said = one("#said");
let fading = 0;

/** An error stays until it is tapped, or the next thing is said.
 * @param {string | undefined} text @param {"success" | "error"} tone */
export function say(text, tone = "success") {
  clearTimeout(fading);
  said.replaceChildren();
  if (!text) return;
  said.append(Object.assign(document.createElement("p"), { className: `notice ${tone}`, textContent: text }));
  if (tone === "success") fading = setTimeout(say, SAID_MS);
}

/** @param {string[]} consequences @param {"redraw" | "keep"} [offer]
 * @returns {Promise<string>} The value of the button chosen, and "" for none. */
function ask(consequences, offer) {
  const items = consequences.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  one("ul", dialog).replaceChildren(...items);
  for (const value of ["redraw", "keep"]) one(`[value=${value}]`, dialog).hidden = value !== offer;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** @param {string} url @param {FormData} form @returns {Promise<Answer>} */
async function post(url, form) {
  // As multipart, the sheet of a full hall would come close to the limit on a request's size.
  const body = new URLSearchParams([...form].map(([name, value]) => [name, String(value)]));
  try {
    const { status, json } = await request(url, { method: "POST", body, patience: PATIENCE_MS });
    if (status === 403) return { refusal: said.dataset.forbidden };
    if (status === 404) return { refusal: said.dataset.gone };
    if (json?.detail) return { refusal: json.detail };
    return status < 500 && json ? json : { refusal: said.dataset.unreachable };
  } catch {
    return { refusal: said.dataset.unreachable };
  }
}

/** Post a change, and again as often as its consequences call for.
 * @param {string} url @param {FormData} body @returns {Promise<Answer | null>} Null if cancelled. */
export async function send(url, body) {
  for (;;) {
    const answer = await post(url, body);
    if (!answer.consequences) return answer;
    const other = body.has("redraw") ? "keep" : "redraw";
    const choice = await ask(answer.consequences, answer.may_redraw ? other : undefined);
    if (!choice) return null;
    if (choice === "keep") body.delete("redraw");
    else body.set(choice === "redraw" ? "redraw" : "confirmed", "yes");
  }
}

/** Do some work for a form, unless it is busy with the last tap.
 * @param {HTMLFormElement} form @param {() => Promise<void>} work */
export async function once(form, work) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    await work();
  } finally {
    form.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement && form.matches("[data-action]"))) return;
  event.preventDefault();
  // Both are read now: a live update may give the form to another fixture while a question is open.
  const [url, body] = [submitter?.getAttribute("formaction") ?? form.action, new FormData(form, submitter)];
  const { ask: warning, done } = { ...form.dataset, ...submitter?.dataset };
  once(form, async () => {
    if (warning && !(await ask([warning]))) return;
    const answer = await send(url, body);
    if (!answer) return;
    if (answer.refusal) return say(answer.refusal, "error");
    say(done);
    form.reset();
    document.dispatchEvent(new CustomEvent("desk:changed", { detail: answer.next }));
    if (answer.next) location.assign(answer.next);
  });
});

said.addEventListener("click", () => say(""));
