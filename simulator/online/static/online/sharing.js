// Passing a link on. A hall's network is plain HTTP, where browsers have no clipboard API.

import { one, onTap } from "/static/site/dom.js";

const field = () => /** @type {HTMLInputElement} */ (one("[data-select]"));

onTap("[data-select]", () => field().select());
onTap("#copy", () => {
  field().select();
  one("#copied").textContent = (document.execCommand("copy") && one("#copied").dataset.words) || "";
});
onTap("#share", () => navigator.share({ url: field().value }).catch(() => {}));
one("#share").hidden = !navigator.share;
