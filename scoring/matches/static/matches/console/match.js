// The match that this page is for, and the one way in which the page adds to it.

import { Refusal } from "../../laws/errors.js";
import { nextStep } from "../../laws/match/progress.js";
import { screenOf } from "../../laws/match/screen.js";
import { catalogue } from "../../rulings/call.js";
import { Wording } from "../../rulings/wording.js";
import { one } from "../../site/dom.js";
import { Copy } from "./copy.js";
import { Courier } from "./courier.js";
import { buzz, speak, speaks } from "./feedback.js";
import { Objection } from "./log.js";

/** @import { Match } from "../../laws/types.js" */
/** @import { Change } from "./changes.js" */
/** @import { Logged, View } from "./log.js" */
/** @import { Kept } from "./storage.js" */

const SEND_AFTER_MS = 80;

/** The blank console has it after the #. */
export const slug = location.pathname.match(/^\/matches\/([\w-]+)/)?.[1] ?? location.hash.replace(/[^\w-]/g, "");
export const copy = new Copy(slug);
export const courier = new Courier(copy);

/** All that drawing the match takes.
 * @typedef {{view: View, kept: Kept, state: Match, screen: ReturnType<typeof screenOf>, words: Wording,
 *   inFull: Wording}} Now */

/** A ruling may name a player three times, so there a long name gives way to its first word.
 * @param {string[]} names */
function shortened(names) {
  const firsts = names.map((name) => name.split(" ").find((word) => word.length > 2) ?? name);
  const distinct = new Set(firsts.map((word) => word.toUpperCase())).size === names.length;
  return names.map((name, seat) => (distinct && name.length > (names.length > 2 ? 16 : 24) ? firsts[seat] : name));
}

/** @type {Now | undefined} */
let latest;

export function now() {
  const [view, kept] = [copy.view, /** @type {Kept} */ (copy.kept)];
  const { state } = view;
  if (latest?.view !== view || latest.kept !== kept) {
    const [words, inFull] = [shortened(kept.names), kept.names].map((names) => Wording.of(catalogue.messages, state, names));
    latest = { view, kept, state, screen: screenOf(state), words, inFull };
  }
  return latest;
}

/** @param {Wording} words @param {Logged} logged */
export const callOf = (words, { ruling, entry }) => words.call(ruling, entry.umpire);

/** @param {Wording} words @param {Match} state */
export function headingOf(words, state) {
  const { stage, extra_board, last_board, game, board } = screenOf(state);
  const kind = state.over ? "_over" : stage === "shoot_out" ? "_shoot_out" : extra_board ? "_extra" : last_board ? "_last" : "";
  return words.say(`heading${kind}`, { game, board });
}

/** @param {Wording} words @param {Match} state */
function scoreOf(words, state) {
  const [[first, second], [one, other]] = [words.sides, screenOf(state).sides];
  return words.say("score", { first, second, first_score: one.score, second_score: other.score });
}

/** How a match stands, in a line or two. @param {Wording} words @param {Match} state */
export function standingOf(words, state) {
  const [[first, second], { sides, tracked }] = [words.sides, screenOf(state)];
  const men = tracked ? words.say("standing", { first, second, first_men: sides[0].men, second_men: sides[1].men }) : "";
  return `${headingOf(words, state)}: ${scoreOf(words, state)} ${men} ${words.sentences(nextStep(state))}`;
}

/** Why an entry cannot be made. Any other error is thrown on. @param {unknown} error */
export function explain(error) {
  const { words } = now();
  if (error instanceof Objection) return words.sentences([error.fact]);
  if (error instanceof Refusal) return words.refusal(error);
  throw error;
}

let scrolled = false;
one(".now").addEventListener("scroll", () => (scrolled = true));

/** Setting its place would have the browser lay the page out there and then, so only if need be. */
export function scrollToTop() {
  if (scrolled) one(".now").scrollTop = 0;
  scrolled = false;
}

/** A line above the ruling, until the next entry. @param {string} text */
export function warn(text) {
  one("#warning").textContent = text;
  if (!text) return;
  scrollToTop();
  buzz("look");
}

/** Record something, or else say why not. Gives whether it was recorded.
 * @param {(now: Now) => Change[]} plan */
export function enter(plan) {
  const before = now();
  try {
    copy.enter(plan(before));
  } catch (error) {
    warn(explain(error));
    speak(explain(error));
    return false;
  }
  warn("");
  respond(before, now());
  // Behind the drawing. With no connection, the courier is trying anyway.
  if (courier.link !== "down") setTimeout(() => courier.deliver(), SEND_AFTER_MS);
  return true;
}

/** So that the umpire can keep their eyes on the board. @param {Now} before @param {Now} after */
function respond(before, { view, screen, state, words }) {
  const last = view.log[view.log.length - 1];
  const { do: steps, happened, notices, centre } = callOf(words, last);
  const { place, happened: [{ player }] } = last.ruling;
  const routine = last.entry.type === "stroke" && screen.tracked && screen.stage === "play";
  const look = !routine || centre.length || notices.length || place.white || place.black || screen.sides.some(({ owed }) => owed);
  buzz(look ? "look" : words.labels[screen.mover ?? 0] === player ? "plays_on" : "turn_passes");
  if (!speaks()) return;
  const score = scoreOf(words, state);
  speak([steps || happened, ...notices.map(({ text }) => text), score === scoreOf(words, before.state) ? "" : score].join(" "));
}
