// The play page. The server rules and simulates; the board shows; this joins the two.

import { one, onTap } from "/static/site/dom.js";
import { OwnGame } from "./own_game.js";
import { report, showConnection } from "./panel.js";
import { preferences, rememberTerms, termsOf } from "./preferences.js";
import { Seat } from "./seat.js";
import { Server } from "./server.js";
import { Settings } from "./settings.js";
import { Switches } from "./switches.js";
import { say } from "./words.js";

const server = new Server(one(".play").dataset, showConnection);
const seat = new Seat();
const settings = new Settings(start);
const switches = new Switches(seat.board, () => settings.choose());
let leaving = new AbortController();
/** @type {OwnGame | undefined} */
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
    sitting = new OwnGame(game, server, seat, signal);
    switches.usualGuide = game.level === "easy" ? "coin" : "short";
    switches.apply();
    await sitting.run();
    start({ resume: false });
  } catch (error) {
    report(error, say("reload"));
  }
}

onTap("#hint", () => {
  one("#board").focus();
  sitting?.hint().catch(report);
});

start({ resume: true });
