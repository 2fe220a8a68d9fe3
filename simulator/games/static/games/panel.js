// Everything around the board that is only read: the strip, the prompt and the calls.

import { Refusal } from "../site/client.js";
import { all, one } from "../site/dom.js";
import { explain } from "./explanation.js";
import { say } from "./words.js";

/** @import { Call, Update } from "./types.js" */

const CALLS_KEPT = 8;

/** @param {string} selector @param {unknown} text @param {ParentNode} [within] */
export const write = (selector, text, within) => (one(selector, within).textContent = String(text));

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Update} game @param {number} side */
export const isYou = ({ yours, scene }, side) => scene.sides.length > yours.length && yours.includes(side);

/** @param {Update} game */
export function showStrip(game) {
  const { scene } = game;
  one(".play").dataset.game = game.id;
  offerLookBack(game);
  const solo = !scene.sides.length;
  one(".play-solo").hidden = !solo;
  for (const part of all(".play-side, .play-facts")) part.hidden = solo;
  write("#strikes", scene.strikes);
  write("#left", scene.coins.length);
  write("#board-number", say("boardNumber", { count: scene.board }));
  write("#queen", scene.queen);
  one(".play-facts .man").hidden = !scene.queen;

  scene.sides.forEach((side, index) => {
    const card = one(`[data-side="${index}"]`);
    card.classList.toggle("on", index === (scene.turn?.side ?? scene.winner ?? scene.board_to));
    const man = one(".man", card);
    man.className = `man ${side.colour}`;
    man.setAttribute("role", "img");
    man.ariaLabel = say(side.colour);
    write("[data-name]", side.text, card);
    write("[data-points]", side.points, card);
    write("[data-coins]", say("coins", { count: side.coins_in }), card);
    write("[data-boards]", say("boards", { count: side.boards_won }), card);
    write("[data-owed]", say("owes", { count: side.owed }), card);
    one("[data-owed]", card).hidden = !side.owed;
  });
}

/** The result card's links. Between an online match's boards there is no time for them.
 * @param {Update} game */
function offerLookBack({ id, mode, scene, yours }) {
  const links = one("#look-back");
  const replay = `${links.dataset.replay}`.replace("ID", id);
  links.hidden = !scene.strikes || !(scene.over || ["computer", "local"].includes(mode));
  one("#to-replay").setAttribute("href", replay);
  one("#to-review").setAttribute("href", `${replay}?review`);
  // A daily board is not coached until its day is over.
  one("#to-review").hidden = mode === "daily" || !yours.length;
}

let standing = "";

/** What the player should do now. @param {string} text */
export function prompt(text) {
  standing = text;
  explain(null);
  warn("");
}

/** Put a problem in the prompt's place, or with "" take it away. @param {string} text */
export function warn(text) {
  const line = one("#prompt");
  line.classList.toggle("problem", Boolean(text));
  if (line.textContent !== (text || standing)) line.textContent = text || standing;
}

let connected = true;

/** @param {boolean} now @param {string} [cause] */
export function showConnection(now, cause) {
  if (now !== connected) warn(now ? "" : cause || say("lost"));
  connected = now;
}

/** @param {unknown} error @param {string} advice */
export function report(error, advice = "") {
  if (error instanceof Refusal) warn(`${error.message} ${advice}`);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/** Say what a move did and why, above the earlier ones. @param {Call} call */
export function tell(call) {
  const entry = element("div", "");
  const why = element("small", call.why);
  call.laws.forEach((law, index) => {
    const href = `${one(".play").dataset.laws}#law-${law}`;
    why.append(index ? ", " : ` ${say("law")} `, Object.assign(element("a", law), { href }));
  });
  for (const reading of call.readings) why.append(` ${say("reading")} ${reading}`);
  entry.append(element("b", call.happened), ` ${call.do} `, why);
  const calls = one("#calls");
  calls.prepend(entry);
  calls.children[CALLS_KEPT]?.remove();
  one(".play-talk").scrollTo(0, 0);
}

export function forgetCalls() {
  one("#calls").replaceChildren();
}
