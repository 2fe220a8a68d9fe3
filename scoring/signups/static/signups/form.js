// A partner is asked for only under an event that is ticked. Without this script, always.

import { all } from "../site/dom.js";

function showPartners() {
  for (const fields of all("[data-with]")) {
    const box = /** @type {HTMLInputElement} */ (document.getElementById(fields.dataset.with ?? ""));
    fields.hidden = !box.checked;
  }
}

showPartners();
for (const type of ["change", "pageshow"]) addEventListener(type, showPartners);
