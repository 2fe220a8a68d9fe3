// Cancelling cannot be undone, so it is asked about first.

import { one, onTap } from "../site/dom.js";

onTap("#cancel", () => /** @type {HTMLDialogElement} */ (one("#sure-cancel")).showModal());
