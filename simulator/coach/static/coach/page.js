// What the replay and the editor have in common: a board, a server and a line for trouble.

import { Refusal } from "../site/client.js";
import "../site/copy.js";
import { Board } from "../board/board.js";
import { preferences } from "../games/preferences.js";
import { Server } from "../games/server.js";
import { say } from "../games/words.js";
import { one } from "../site/dom.js";

export const page = one(".coach").dataset;
export const board = new Board(one("#board"), { label: say("board"), handled: "editable" in page });
board.configure({ sound: preferences.sound });

/** Say what is wrong, or with "" that nothing is. @param {string} text */
export function complain(text) {
  one("#trouble").textContent = text;
  one("#trouble").hidden = !text;
}

let connected = true;
const server = new Server(page, (now) => {
  if (now !== connected) complain(now ? "" : say("lost"));
  connected = now;
});
const { signal } = new AbortController();

/** A GET, or with a body a POST. @param {string} url @param {object} [body] */
export const ask = (url, body) => server.ask(url, signal, body);

/** @param {unknown} error */
export function refused(error) {
  if (!(error instanceof Refusal)) throw error;
  complain(error.message);
}

/** Beside the rest it is always in view. Above the rest, it goes to the top to leave them room. */
export function bringBoardIntoView() {
  if (getComputedStyle(one(".coach-board")).position !== "sticky") one("#board").scrollIntoView();
}

/** Have a button do something slow, once at a time.
 * @param {string} selector @param {() => Promise<unknown>} work */
export function onPress(selector, work) {
  const button = one(selector);
  button.addEventListener("click", async () => {
    if (button.ariaDisabled === "true") return;
    complain("");
    button.ariaDisabled = "true";
    await work().catch(refused);
    button.ariaDisabled = null;
  });
}
