// The Laws of Carrom of the International Carrom Federation. Numbers are the Laws' own.

import { ImpossiblePosition } from "../errors.js";
import { checkStroke } from "../events.js";
import { checkOptions } from "../options.js";
import { COLOURS, check as checkPosition } from "../position.js";
import * as incidents from "./incidents.js";
import * as strokes from "./strokes.js";

/** @import { BoardEvent, Options, Position, Ruling } from "../types.js" */

/** @param {Position} before @param {BoardEvent} event @param {Options} options @returns {Ruling} */
export function rule(before, event, options) {
  checkOptions(options);
  check(before, options);
  switch (event.type) {
    case "stroke":
      checkStroke(event, before);
      return strokes.rule(before, event, options);
    case "violation":
      return incidents.violation(before, event, options);
    case "forfeit":
      return incidents.forfeit(before, event, options);
    case "waive":
      return incidents.waive(before, event.by);
    case "no_room":
      return incidents.noRoom(before, event.colour);
    case "decline":
      return incidents.decline(before);
    case "void":
      return incidents.voided(before, event.what);
  }
}

/** Throws unless a board can stand like this under those options.
 * @param {Position} position @param {Options} options */
export function check(position, { queen_needs_cover, game_points: target }) {
  checkPosition(position);
  if (position.queen === "pending" && !queen_needs_cover) throw new ImpossiblePosition("queen", "needs_no_cover");
  for (const colour of COLOURS) {
    if (position.score[colour] >= target) throw new ImpossiblePosition(`score.${colour}`, "score_too_high", { target });
  }
}
