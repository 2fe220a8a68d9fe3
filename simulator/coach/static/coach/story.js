// A match's events, gathered round its strikes.

/** @import { Call, Scene } from "../games/types.js" */
/** @import { Replay } from "./types.js" */

/**
 * @typedef {object} Chapter
 * @property {number} seq
 * @property {number} side
 * @property {boolean} drawn
 * @property {Scene} before
 * @property {Scene} after
 * @property {Call[]} calls Its own, and those of what followed before the next strike.
 */

/** @param {Replay} replay */
export function chaptersOf({ opening, frames }) {
  /** @type {Chapter[]} */
  const chapters = [];
  let before = opening;
  for (const { seq, type, side, drawn, call, scene } of frames) {
    if (type === "strike") chapters.push({ seq, side: side ?? 0, drawn, before, after: scene, calls: [] });
    if (type !== "rack" || !scene.sides.length) chapters.at(-1)?.calls.push(call);
    before = scene;
  }
  return { chapters, ending: before };
}
