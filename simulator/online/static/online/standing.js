// What follows the server's present rather than the board's animation: clocks, countdowns, offers.

import { say } from "../games/words.js";
import { one } from "../site/dom.js";
import { chime, headline } from "./alerts.js";

/** @import { Link } from "./link.js" */
/** @import { OnlineUpdate } from "./types.js" */

const LOW_MS = 20_000;

/** What the player was last called to the screen for. */
let calledFor = "";
/** A rematch has been offered since this page was opened. */
let wasOffered = false;

/** It rounds up, so that 0:00 means that the time is gone. @param {number} ms */
function face(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Writing the same words again would have a screen reader repeat them.
 * @param {HTMLElement} element @param {string} text */
function put(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {OnlineUpdate} game */
export function showRatings({ players }) {
  players.forEach(({ rating }, side) => put(one(`[data-side="${side}"] [data-rating]`), rating ?? ""));
}

/** @param {Link} link */
export function showStanding(link) {
  const { latest: game, age } = link;
  const { scene, players, yours, due } = game;
  players.forEach(({ left_ms, runs_in_ms }, side) => {
    const clock = one(`[data-side="${side}"] [data-clock]`);
    const spent = age - (runs_in_ms ?? Infinity);
    const left = (left_ms ?? Infinity) - Math.max(0, spent);
    clock.hidden = left_ms === null;
    clock.classList.toggle("running", spent >= 0);
    clock.classList.toggle("low", left < LOW_MS);
    if (left_ms !== null) put(clock, face(left));
  });

  const [words, ms] = notice(link);
  one("#notice").classList.toggle("notice", Boolean(words));
  put(one("#notice-text"), words);
  one("#countdown").hidden = ms === undefined;
  put(one("#countdown"), ms === undefined ? "" : face(ms));
  one("#call").hidden = !mayCall(link);

  one("#give-up").hidden = scene.over || !yours.length;
  put(one("#give-up"), say(game.may_abort ? "abort" : "resign"));
  const seated = players.every((player) => player.seated);
  one(".play").classList.toggle("unseated", !seated && !scene.over);
  const offered = showRematch(game);
  const yourTurn = scene.turn?.side === yours[0] && yours.length && seated;
  const hurry = yourTurn && due && (due.lapse === "absence" || due.in_ms - age < LOW_MS);
  const call = hurry ? say("hurry") : offered;
  if (call && call !== calledFor) chime();
  calledFor = call;
  headline(call || (yourTurn ? say("yourMove") : ""));
}

/** @param {Link} link */
function mayCall({ latest: { may_call_in_ms, scene, yours }, age }) {
  return age >= (may_call_in_ms ?? Infinity) && scene.turn?.side === 1 - yours[0];
}

/** @param {Link} link @returns {[words: string, countdown?: number]} */
function notice(link) {
  const { scene, players, yours, due } = link.latest;
  if (!link.connected) return [say(link.unsent.move ? "lostMoveKept" : "lost")];
  if (scene.over) return [""];
  const empty = players.findIndex(({ seated }) => !seated);
  if (empty >= 0) return [say("emptySeat", { name: scene.sides[empty].text })];
  if (!scene.turn) return [""];
  const name = scene.sides[scene.turn.side].text;
  if (mayCall(link)) return [say("keptWaiting", { name })];
  if (due?.lapse !== "no_show" && due?.lapse !== "absence") return [""];
  const whose = yours.includes(scene.turn.side) ? "your" : "their";
  return [say(`${whose}_${due.lapse}`, { name }), due.in_ms - link.age];
}

/** @param {OnlineUpdate} game @returns {string} The opponent's offer, if there is one to answer. */
function showRematch({ may_rematch, rematch, players, scene, yours: [you] }) {
  const open = may_rematch && you !== undefined && !rematch;
  const [yours, theirs] = [you, 1 - you].map((side) => open && players[side].wants_rematch);
  const offer = open ? say(yours ? "youOffered" : "theyOffer", { name: scene.sides[1 - you].text }) : "";
  wasOffered ||= yours || theirs;
  put(one("#offer"), yours || theirs ? offer : open && wasOffered ? say("rematchOff") : "");
  one("#onwards").hidden = !open || yours;
  put(one("#onwards"), say(theirs ? "acceptRematch" : "rematch"));
  one("#decline").hidden = !yours && !theirs;
  put(one("#decline"), say(yours ? "takeBack" : "decline"));
  one("#sequel").hidden = !rematch;
  if (rematch) one("#sequel").setAttribute("href", `${one(".play").dataset.lobby}${rematch}/`);
  return theirs ? offer : "";
}
