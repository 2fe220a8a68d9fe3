// The play page. The server rules and simulates; the board shows; this joins the two.

import { one, onTap } from "/static/site/dom.js";
import { warn } from "./panel.js";
import { preferences, rememberTerms, termsOf } from "./preferences.js";
import { Seat } from "./seat.js";
import { Refusal, Server } from "./server.js";
import { Settings } from "./settings.js";
import { Sitting } from "./sitting.js";
import { say } from "./words.js";

let connected = true;
const server = new Server(one(".play").dataset, (now) => {
  if (now !== connected) warn(now ? "" : say("lost"));
  connected = now;
});
const seat = new Seat();
const settings = new Settings(seat.board, () => sitting?.game, start);
let leaving = new AbortController();
/** @type {Sitting | undefined} */
let sitting;

/** @param {{resume: boolean}} how */
async function start({ resume }) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  seat.board.rest();
  const { mode } = preferences;
  const { level, rules, name0, name1 } = termsOf(mode);
  try {
    const game = await server.open({ mode, level, rules, names: [name0, name1], resume }, signal);
    // A resumed game keeps the terms on which it began.
    if (mode !== "practice") rememberTerms(mode, { level: game.level || level, rules: game.rules });
    sitting = new Sitting(game, server, seat, signal);
    settings.apply();
    await sitting.run();
    start({ resume: false });
  } catch (error) {
    report(error, say("reload"));
  }
}

/** @param {unknown} error @param {string} advice */
function report(error, advice = "") {
  if (error instanceof Refusal) warn(`${error.message} ${advice}`);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

onTap("#hint", () => {
  one("#board").focus();
  sitting?.hint().catch(report);
});

start({ resume: true });
