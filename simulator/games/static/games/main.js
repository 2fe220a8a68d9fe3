// The play page. The server rules and simulates; the board shows; this joins the two.

import { Refusal } from "../site/client.js";
import { one, onTap } from "../site/dom.js";
import { OwnGame } from "./own_game.js";
import { report, showConnection } from "./panel.js";
import { preferences, remember, rememberTerms, termsOf } from "./preferences.js";
import { Seat } from "./seat.js";
import { Server } from "./server.js";
import { Settings, termsOfGame } from "./settings.js";
import { ask, Switches } from "./switches.js";
import { say } from "./words.js";

/** @import { Update } from "./types.js" */

const server = new Server(one(".play").dataset, showConnection);
const seat = new Seat();
const settings = new Settings({ underway, start, rename });
const switches = new Switches(seat.board, () => settings.choose(sitting).catch(report));
let leaving = new AbortController();
/** @type {OwnGame | undefined} */
let sitting;

/** Leave the game on the screen for another.
 * @param {(signal: AbortSignal) => Promise<Update>} open @param {{linked: boolean}} how */
async function sitDown(open, { linked }) {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  seat.board.rest();
  try {
    const game = await open(signal);
    // Practice from a position lives at its address, and leaves the rosette's game where it was.
    const aside = linked && game.mode === "practice";
    history.replaceState(null, "", linked ? `?game=${game.id}` : location.pathname);
    if (!aside) remember({ mode: game.mode });
    rememberTerms(game.mode, termsOfGame(game));
    learnOfOthers(game.mode, signal).catch(report);
    sitting = new OwnGame(game, server, seat, signal, aside);
    switches.usualGuide = game.level === "easy" ? "coin" : "short";
    switches.apply();
    await sitting.run();
    if (aside) sitDown((next) => server.ask(`${server.page.games}${game.id}/again/`, next, {}), { linked });
    else start({ resume: Boolean(await underway(game.mode)) });
  } catch (error) {
    // A reload must not ask again for a game that is not there.
    if (error instanceof Refusal && [403, 404].includes(error.status)) {
      history.replaceState(null, "", location.pathname);
    }
    report(error, say("reload"));
  }
}

/** The game that the preferences describe. @param {{resume: boolean}} how */
function start({ resume }) {
  const { mode } = preferences;
  const { level, rules, name0, name1 } = termsOf(mode);
  const choice = { mode, level, rules, names: [name0, name1], resume };
  sitDown((signal) => server.open(choice, signal), { linked: false });
}

/** The game that each mode resumes. @param {AbortSignal} signal @returns {Promise<Update[]>} */
const current = (signal) => server.ask(`${server.page.games}current/`, signal);

/** So that the sheet offers the other modes' games as they are. @param {string} mode @param {AbortSignal} signal */
async function learnOfOthers(mode, signal) {
  for (const game of await current(signal)) {
    if (game.mode !== mode) rememberTerms(game.mode, termsOfGame(game));
  }
}

/** Only the server knows, since it may have begun on another device. @param {string} mode */
async function underway(mode) {
  const byLink = sitting && !sitting.aside && isLinked(sitting.game) ? [sitting.game] : [];
  const games = [...byLink, ...(await current(leaving.signal))];
  return games.find(({ scene, ...game }) => game.mode === mode && scene.seq && !scene.over);
}

const linkedId = () => new URLSearchParams(location.search).get("game");
const isLinked = (/** @type {Update} */ game) => game.id === linkedId();

/** @param {Update} game @param {string[]} names */
function rename(game, names) {
  const url = `${server.page.games}${game.id}/`;
  sitDown((signal) => server.ask(url, signal, { names }, "PATCH"), { linked: isLinked(game) });
}

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Update>} */
async function fetchGame(id, signal) {
  const game = await server.ask(`${server.page.games}${encodeURIComponent(id)}/`, signal);
  if (game.level) server.follow(game, `${server.page.play}${game.id}/stream/`, signal);
  return game;
}

onTap("#hint", () => {
  one("#board").focus();
  sitting?.hint().catch(report);
});

onTap("#finish", async () => {
  const game = sitting?.game;
  if (!game || !(await ask(/** @type {HTMLDialogElement} */ (one("#sure-finish"))))) return;
  const url = `${server.page.games}${game.id}/finish/`;
  sitDown((signal) => server.ask(url, signal, {}), { linked: isLinked(game) });
});

const asked = linkedId();
if (asked) sitDown((signal) => fetchGame(asked, signal), { linked: true });
else start({ resume: true });
