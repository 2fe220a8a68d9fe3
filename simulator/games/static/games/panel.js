// Everything around the board that is only read: the strip, the prompt and the calls.

import { all, one } from "/static/site/dom.js";
import { say } from "./words.js";

/** @import { Call, OwnRecord, Update } from "./types.js" */

const CALLS_KEPT = 8;

/** @param {string} selector @param {unknown} text @param {ParentNode} [within] */
const write = (selector, text, within) => (one(selector, within).textContent = String(text));

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {Update} game @param {number} side */
export const isYou = ({ mode }, side) => mode === "computer" && side === 0;

/** @param {Update} game */
export function showStrip(game) {
  const { scene, mode, level, rules } = game;
  one(".play").dataset.game = game.id;
  const solo = mode === "practice";
  const labels = solo ? [mode] : [level || mode, rules];
  write("#playing", labels.map((name) => one(`[data-label=${name}]`).textContent).join(" · "));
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
    man.role = "img";
    man.ariaLabel = say(side.colour);
    write("[data-name]", side.name, card);
    write("[data-points]", side.points, card);
    write("[data-coins]", say("coins", { count: side.coins_in }), card);
    write("[data-boards]", say("boards", { count: side.boards_won }), card);
    write("[data-owed]", say("owes", { count: side.owed }), card);
    one("[data-owed]", card).hidden = !side.owed;
  });
}

/** @param {OwnRecord} record */
export function showRecord({ levels, two_players, best }) {
  write("#best", best ?? "–");
  for (const [name, tally] of Object.entries({ ...levels, local: two_players })) {
    write(`[data-tally=${name}]`, tally.boards_won + tally.boards_lost ? say("tally", tally) : "");
  }
}

let standing = "";

/** What the player should do now. @param {string} text */
export function prompt(text) {
  standing = text;
  warn("");
}

/** Put a problem in the prompt's place, or with "" take it away. @param {string} text */
export function warn(text) {
  const line = one("#prompt");
  line.classList.toggle("problem", Boolean(text));
  if (line.textContent !== (text || standing)) line.textContent = text || standing;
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
