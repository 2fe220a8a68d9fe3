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

// However a private link's page was reached, a bookmark of it must have the key.
for (const { dataset } of all("[data-address]")) history.replaceState(history.state, "", dataset.address);
