// The dialogs in which an entry is put together, with its ruling shown before it is confirmed.

import { all, allow, htmx, one, onTap } from "./dom.js";

/**
 * @typedef {object} Console
 * @property {() => number} nextSeq
 * @property {() => boolean} canRule The server is there, and knows all that has been entered.
 * @property {(seq: number, fields: string, says: string) => void} enter
 * @property {() => void} onOpen
 * @property {() => void} onFailure
 */

const fetched = /** @type {HTMLDialogElement} */ (one("#sheet"));
const openForm = () => /** @type {HTMLFormElement | null} */ (document.querySelector("dialog[open] [data-entry]"));

/** Parts marked data-if="name=a|b" are shown, and sent, only while that field has such a value.
 * @param {HTMLFormElement} form */
function showRelevant(form) {
  const values = new FormData(form);
  for (const part of all("[data-if]", form)) {
    const [name = "", among = ""] = (part.dataset.if ?? "").split("=");
    part.hidden = !among.split("|").includes(String(values.get(name) ?? ""));
  }
  for (const field of all("input, select", form)) {
    field.toggleAttribute("disabled", field.closest("[data-if][hidden]") !== null);
  }
}

/** An entry in a few words, for while it has no ruling.
 * @param {HTMLFormElement} form */
function wordsFor(form) {
  const parts = all("[data-says]:is(input, select):enabled", form).map((field) => {
    if (field instanceof HTMLSelectElement) return field.value && field.selectedOptions[0]?.text;
    const { type, value, checked, dataset } = /** @type {HTMLInputElement} */ (field);
    if (type === "radio" || type === "checkbox") return checked && dataset.says;
    return value && `${value} ${dataset.says}`.trim();
  });
  const title = form.dataset.entry || one("h2", form).textContent;
  return [title, parts.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

export class Sheets {
  /** Taken on opening, so that an entry made meanwhile on another phone shows as a conflict. */
  #seq = 0;

  /** @param {Console} host */
  constructor(host) {
    this.host = host;
    onTap("[data-open]", (button) => {
      const dialog = /** @type {HTMLDialogElement} */ (one(`#${button.dataset.open}`));
      dialog.querySelector("form")?.reset();
      for (const details of all("details", dialog)) details.removeAttribute("open");
      this.#open(dialog);
    });
    onTap("[data-close]", () => this.#close());
    onTap("[data-select]", (input) => /** @type {HTMLInputElement} */ (input).select());
    document.addEventListener("input", ({ target }) => {
      if (target instanceof Element && !target.matches("[data-remark]")) this.preview();
    });
    document.addEventListener("submit", (event) => this.#submit(event));
    document.addEventListener("htmx:afterSettle", ({ target }) => {
      if (target === fetched) this.#open(fetched);
    });
    document.addEventListener("htmx:afterSwap", ({ target }) => {
      if (target instanceof HTMLElement && target.matches(".preview")) this.#previewed(target);
    });
    for (const failure of ["sendError", "timeout", "responseError"]) {
      document.addEventListener(`htmx:${failure}`, ({ target }) => this.#failed(target));
    }
  }

  /** Ask for the ruling on the open sheet as it is filled in now. */
  preview() {
    const form = openForm();
    const preview = form?.querySelector(".preview");
    if (!form || !preview) return;
    showRelevant(form);
    htmx.trigger(preview, "htmx:abort");
    const complete = !form.querySelector(":is(input, select):invalid:not([data-remark])");
    const canRule = this.host.canRule();
    one(".preview-wait", form).hidden = canRule;
    allow(one("footer .primary", form), !canRule || !complete);
    if (canRule && complete) htmx.trigger(preview, "preview");
    else preview.replaceChildren();
  }

  /** @param {HTMLDialogElement} dialog */
  #open(dialog) {
    this.#close();
    this.#seq = this.host.nextSeq();
    dialog.querySelector(".preview")?.replaceChildren();
    if (dialog === fetched) dialog.classList.toggle("tall", dialog.querySelector(".preview") !== null);
    this.host.onOpen();
    dialog.showModal();
    dialog.querySelector(".body")?.scrollTo(0, 0);
    this.preview();
  }

  #close() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }

  /** @param {HTMLElement} preview */
  #previewed(preview) {
    const confirm = one(".primary", /** @type {HTMLElement} */ (preview.parentElement));
    allow(confirm, !preview.querySelector("[data-refused]"));
  }

  /** @param {EventTarget | null} source */
  #failed(source) {
    const form = openForm();
    if (form && source instanceof Element && source.matches(".preview")) {
      source.replaceChildren();
      one(".preview-wait", form).hidden = false;
      allow(one("footer .primary", form), true);
    } else {
      const { content } = /** @type {HTMLTemplateElement} */ (one("#unreachable"));
      fetched.replaceChildren(content.cloneNode(true));
      this.#open(fetched);
    }
    this.host.onFailure();
  }

  /** @param {SubmitEvent} event */
  #submit(event) {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.matches("[data-entry]"))) return;
    event.preventDefault();
    if (form !== openForm() || form.querySelector("footer [aria-disabled=true]")) return;
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    this.host.enter(this.#seq, String(new URLSearchParams(fields)), wordsFor(form));
    this.#close();
  }
}
