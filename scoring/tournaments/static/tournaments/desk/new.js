// The organiser's own clock says what day it is in the hall.

import { one } from "../../site/dom.js";

// An event has no such field, since it takes its meet's zone and day.
const zone = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=time_zone]"));
const date = /** @type {HTMLInputElement} */ (one("[name=date]"));

if (zone && !zone.value) date.valueAsNumber = Date.now() - new Date().getTimezoneOffset() * 60_000;
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// A second tap while the first is on its way would make a second tournament.
const create = /** @type {HTMLButtonElement} */ (one("#new button"));
one("#new").addEventListener("submit", () => (create.disabled = true));
addEventListener("pageshow", () => (create.disabled = false));
