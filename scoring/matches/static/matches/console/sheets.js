// The dialog in which an entry is put together, with its ruling shown before it is confirmed.

import { drawCall, cite } from "../../rulings/call.js";
import { fieldsOf } from "../../rulings/fields.js";
import { all, fill, make, onTap, one } from "../../site/dom.js";
import { callOf, copy, enter, explain, now, standingOf } from "./match.js";
import { namesOf, summary } from "./screen.js";

/** @import { Change } from "./changes.js" */
/** @import { Now } from "./match.js" */
/**
 * @typedef {object} Sheet What goes with the template #sheet-NAME. `which` is its opener's data-which.
 * @property {(body: HTMLFormElement, now: Now, which: string) => void} [prepare] Once, on opening.
 * @property {(body: HTMLFormElement, now: Now) => void} [draw] Then, and whenever anything changes.
 * @property {(form: HTMLFormElement, now: Now, which: string) => Change[]} [plan] By default, its fields.
 * @property {(form: HTMLFormElement, now: Now) => string[]} [doubts]
 * @property {(form: HTMLFormElement) => boolean} [confirm] In place of entering its plan.
 */

export const dialog = /** @type {HTMLDialogElement} */ (one("#sheet"));
/** @type {Record<string, Sheet>} */
export const SHEETS = {};

let opened = { name: "", which: "", seq: 0 };
const body = () => /** @type {HTMLFormElement} */ (dialog.querySelector("form[data-entry]") ?? dialog);

/** @param {string} name @param {string} which */
export function open(name, which = "") {
  const { content, dataset } = /** @type {HTMLTemplateElement} */ (one(`#sheet-${name}`));
  dialog.close();
  dialog.replaceChildren(content.cloneNode(true));
  dialog.classList.toggle("tall", !("short" in dataset));
  dialog.dataset.sheet = name;
  opened = { name, which, seq: copy.view.seq };
  SHEETS[name]?.prepare?.(body(), now(), which);
  showModal(dialog);
  copy.tell();
}

/** Back shuts it, and stays in the console. @param {HTMLDialogElement} which */
export function showModal(which) {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  which.showModal();
}

/** @param {Now} now */
export function drawSheet(now) {
  if (!dialog.open) return;
  fill(dialog, namesOf(now));
  SHEETS[opened.name]?.draw?.(body(), now);
  const preview = dialog.querySelector(".preview");
  showRelevant(body());
  if (!preview) return;
  const complete = !dialog.querySelector(":is(input, select):invalid:not([data-remark])");
  const last = now.view.log.at(-1);
  const news = last && last.seq !== opened.seq ? now.words.say("meanwhile", { entry: summary(now.words, last) }) : "";
  const fromTheDesk = document.querySelector("#from-the-desk [role=alert]:not([hidden]) > span");
  const warnings = [fromTheDesk?.textContent, news].map((text) => (text ? make("p.notice.warning", text) : ""));
  preview.replaceChildren(...warnings, ...(complete ? foreseen(now) : []));
  one("footer .primary", dialog).setAttribute("aria-disabled", String(Boolean(preview.querySelector("[data-refused]"))));
}

/** Parts marked data-if="name=a|b" are shown, and sent, only while that field has such a value.
 * @param {HTMLElement} form */
function showRelevant(form) {
  if (!(form instanceof HTMLFormElement)) return;
  for (const part of all("[data-if]", form)) {
    const [name = "", among = ""] = (part.dataset.if ?? "").split("=");
    part.hidden = !among.split("|").includes(String(new FormData(form).get(name) ?? ""));
    for (const field of all("input, select", part)) field.toggleAttribute("disabled", field.closest("[hidden]") !== null);
  }
}

/** @param {Now} now */
function plan(now) {
  // The effect is shown first; the reason is asked for only to confirm it.
  const fields = fieldsOf(body()).replace(/(^|&)reason=\+*(?=&|$)/, "$1reason=…");
  return SHEETS[opened.name]?.plan?.(body(), now, opened.which) ?? [{ fields }];
}

/** The ruling, behind what the umpire must not confirm without reading. @param {Now} now */
function foreseen(now) {
  const { words } = now;
  try {
    const { view, entries } = copy.trial(plan(now));
    const calls = view.log.slice(-entries.length).map((logged) => callOf(words, logged));
    const { notices, ...call } = calls[calls.length - 1];
    const grave = notices.filter(({ topic }) => topic === "match" || topic === "game");
    const undoes = view.log[now.view.log.length].entry.type === "undo";
    return [
      ...(SHEETS[opened.name]?.doubts?.(body(), now) ?? []).map((doubt) => make("p.notice.warning", doubt)),
      ...grave.map(({ text, laws }) => make("p.notice.error", text, " ", cite(laws))),
      ...(undoes
        ? [make("p.call-do", standingOf(words, view.state)), ...calls.slice(calls.length > 1 ? 1 : 0).map(({ happened }) => make("p.now-happened", happened))]
        : [drawCall({ ...call, notices: notices.filter((notice) => !grave.includes(notice)) })]),
    ];
  } catch (error) {
    const refusal = make("p.notice.error", explain(error));
    refusal.dataset.refused = "";
    return [refusal];
  }
}

onTap("[data-open]", ({ dataset }) => open(dataset.open ?? "", dataset.which));
onTap("[data-close]", (button) => button.closest("dialog")?.close());
onTap("[data-select]", (input) => /** @type {HTMLInputElement} */ (input).select());
dialog.addEventListener("input", () => drawSheet(now()));
dialog.addEventListener("submit", (event) => {
  if (event.target !== body()) return;
  event.preventDefault();
  if (!dialog.open || dialog.querySelector("footer [aria-disabled=true]")) return;
  const confirm = SHEETS[opened.name]?.confirm;
  if (confirm && !confirm(body())) return;
  dialog.close();
  if (!confirm) enter(plan);
});
addEventListener("popstate", () => {
  const showing = /** @type {HTMLDialogElement[]} */ (all("dialog[open]"));
  showing.pop()?.close();
  if (showing.length) history.pushState({ sheet: true }, "");
});
