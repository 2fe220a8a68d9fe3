// The keys. Each does the same thing in the same place, and a tap is recorded or else answered.

import { other } from "../../laws/position.js";
import { all, hide, onTap, one } from "../../site/dom.js";
import { amend, change, redo, redoable, undo } from "./changes.js";
import { isWhole } from "./log.js";
import { copy, courier, enter, now, warn } from "./match.js";
import { paint } from "./screen.js";

/** @import { Now } from "./match.js" */

/** A second tap this soon may be a bounce of the finger; no stroke is that quick. */
const DOUBLE_TAP_MS = 400;

/** @type {{key?: HTMLElement, at: number}} */
let lastTap = { at: 0 };
/** @type {{pad?: string, white?: boolean}} */
let drawn = {};

/** @param {Now} now */
export function drawPad({ view, screen }) {
  const [pad, was] = [screen.stage === "signed" ? "none" : copy.recording, drawn];
  drawn = { pad, white: screen.turn !== "black" };
  if (pad !== was.pad) for (const part of all("[data-pads]")) hide(part, !part.matches(`[data-pads~="${pad}"]`));
  if (drawn.white !== was.white) for (const man of all("[data-man]")) paint(man, (man.dataset.man === "own") === drawn.white);
  // A key that can do nothing now is dimmed, but still says why.
  one(".pad-keys").classList.toggle("idle", screen.stage !== "play");
  one(".pad-add").classList.toggle("idle", view.force.at(-1)?.entry.type !== "stroke");
  one("[data-redo]").classList.toggle("idle", !redoable(view));
}

onTap("[data-fell]", (key) => {
  const fell = (key.dataset.fell ?? "").split(" ");
  /** @param {string} piece */
  const count = (piece) => fell.filter((each) => each === piece).length;
  const taken = enter(({ screen }) => {
    const turn = screen.turn ?? "white";
    const stroke = { [turn]: count("own"), [other(turn)]: count("other"), queen: count("queen") > 0, striker: count("striker") > 0 };
    return [change({ type: "stroke", ...Object.fromEntries(Object.entries(stroke).filter(([, value]) => value)) })];
  });
  if (taken && key === lastTap.key && performance.now() - lastTap.at < DOUBLE_TAP_MS) warn(now().words.say("two_taps"));
  lastTap = { key, at: performance.now() };
});
onTap("[data-add]", (key) => enter(({ view }) => amend(view, /** @type {"white"} */ (key.dataset.add))));
onTap("[data-tap]", (key) => enter(() => [{ fields: key.dataset.tap ?? "" }]));
onTap("[data-redo]", () => enter(({ view }) => redo(view)));
onTap("[data-undo]", () => {
  enter(({ view }) => undo(view));
  if (!copy.view.force.length && !isWhole(copy.view)) courier.fetchEarlier();
});
onTap("[data-record-by]", (key) => {
  key.closest("dialog")?.close();
  copy.queue({ recording: key.dataset.recordBy });
  courier.deliver();
});

// A browser makes no click of a touch that lingers or slides a little, as one made without looking does.
one(".pad-keys").addEventListener("touchend", (event) => {
  const key = event.target instanceof Element && event.target.closest("button");
  if (!key) return;
  if (event.cancelable) event.preventDefault();
  key.click();
});

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  // A keypad's digits count with Num Lock off too.
  const pressed = event.code.match(/^Numpad(\d)$/)?.[1] ?? event.key.toLowerCase();
  const key = all("[data-keys]").find((each) => each.dataset.keys?.split(" ").includes(pressed) && !each.closest("[hidden]"));
  if (!key) return;
  event.preventDefault();
  key.click();
});
