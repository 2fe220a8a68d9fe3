// Quick match: the page keeps asking, and the server pairs only those whom it still hears.

import { remember } from "../games/preferences.js";
import { ask, pause, Refusal, takeBack } from "../site/client.js";
import { one, onTap } from "../site/dom.js";
import { summon } from "./alerts.js";

const ASK_MS = 1200;
/** Somebody who has looked elsewhere for this long would not see their game begin. */
const HIDDEN_MS = 60_000;

const sheet = /** @type {HTMLDialogElement} */ (one("#searching"));
const page = sheet.dataset;
const lost = one("#lost");
const lostWords = lost.textContent;
const name = /** @type {HTMLInputElement | null} */ (document.querySelector("#name"));
let lastSeen = 0;
let searching = false;
let wantsComputer = false;

/** @param {boolean} connected @param {string} cause */
function onConnection(connected, cause) {
  lost.hidden = connected;
  lost.textContent = cause || lostWords;
}

/** @returns {Promise<string | null>} The game, or null once the person has stopped waiting. */
async function search() {
  while (sheet.open) {
    if (!document.hidden) lastSeen = Date.now();
    if (Date.now() - lastSeen < HIDDEN_MS) {
      const found = await ask(`${page.quick}`, { onConnection, body: { name: name?.value ?? "" } });
      if (found.game) return found.game;
      if (found.offer_computer) one("#nobody").hidden = false;
    }
    if (sheet.open) await Promise.race([pause(ASK_MS), new Promise((closed) => (sheet.onclose = closed))]);
  }
  // Only now, so that no question still on its way can put them back in the queue.
  return (await ask(`${page.quick}`, { onConnection, body: {}, method: "DELETE" })).game;
}

onTap("#quick", async () => {
  one("#nobody").hidden = one("#quick-problem").hidden = true;
  wantsComputer = false;
  sheet.showModal();
  if (searching) return;
  searching = true;
  try {
    let game;
    do game = await search();
    while (!game && sheet.open);
    searching = false;
    if (game) await summon();
    if (game) location.assign(`${page.lobby}${game}/`);
    else if (wantsComputer) location.assign(`${page.play}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(one("#quick-problem"), { hidden: false, textContent: error.message });
  } finally {
    searching = false;
    sheet.close();
  }
});

// The name serves every way of playing, so Enter must not choose one.
name?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  one("#quick").focus();
});

onTap("#computer", () => {
  remember({ mode: "computer" });
  wantsComputer = true;
  sheet.close();
});

addEventListener("pagehide", () => {
  if (!searching) return;
  sheet.close();
  takeBack(`${page.quick}`);
});
