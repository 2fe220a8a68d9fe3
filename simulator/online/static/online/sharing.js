// Passing a link on, by the clipboard or by the phone's own sheet.

import "../site/copy.js";
import { one, onTap } from "../site/dom.js";

const field = /** @type {HTMLInputElement} */ (one("[data-select]"));

onTap("[data-select]", () => field.select());
onTap("#share", () => navigator.share({ url: field.value }).catch(() => {}));
one("#share").hidden = !navigator.share;
