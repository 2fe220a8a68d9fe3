// The desk's word in an umpire's console: the round clock, and whatever it has done to the match.

import { read } from "../../site/client.js";
import { onTap, one } from "../../site/dom.js";
import "../round_clock.js";
import { buzz } from "./feedback.js";
import { copy, courier } from "./match.js";

/** @import { Now } from "./match.js" */

const slot = one("#from-the-desk");
let [shown, alarm, asking] = ["", "", false];

/** @param {Now} now */
export function drawDesk({ kept: { details, word } }) {
  if (details?.desk && details.stamp !== word?.stamp && courier.link === "up") ask(details.desk, details.stamp);
  if ((word?.html ?? "") !== shown) slot.innerHTML = shown = word?.html ?? "";
  const moved = slot.querySelector("[data-table]");
  if (moved instanceof HTMLElement) {
    if (!word?.table) return copy.remember({ word: { ...word, table: moved.dataset.table } });
    moved.hidden = moved.dataset.table === word.table;
  }
  const was = alarm;
  alarm = slot.querySelector("[role=alert]:not([hidden])")?.textContent ?? "";
  if (alarm && alarm !== was) buzz("look");
}

/** One that fails is tried again when the console is next drawn. @param {string} url @param {string} [stamp] */
async function ask(url, stamp) {
  if (asking) return;
  asking = true;
  const reply = await read(url, { redirect: "error" });
  asking = false;
  if (reply) copy.remember({ word: { ...copy.kept?.word, stamp, html: reply.text.trim() } });
}

onTap("[data-table] button", (button) => {
  copy.remember({ word: { ...copy.kept?.word, table: button.parentElement?.dataset.table } });
});
