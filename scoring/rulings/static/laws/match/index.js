// A whole umpired match, as one pure step: from a snapshot and an entry to the next snapshot.

import { Refusal } from "../errors.js";
import { boardEvent } from "../events.js";
import { fact, verdict } from "../facts.js";
import { checkOptions } from "../options.js";
import * as boards from "./boards.js";
import * as corrections from "./corrections.js";
import * as games from "./games.js";
import { nextStep } from "./progress.js";
import { screenOf } from "./screen.js";
import { same, stageOf } from "./state.js";

/** @import { Decided, Entry, Fact, Match } from "../types.js" */

/** What it takes to undo an entry. @typedef {{happened: Fact[], replaced: Partial<Match>}} Earlier */

/** @type {Map<string, (match: Match, entry: Entry) => Decided>} */
const OFF_THE_BOARD = new Map(Object.entries({
  board: boards.byResult,
  demand: boards.demand,
  toss: boards.toss,
  position: boards.setPosition,
  start: games.start,
  game: games.byScore,
  shoot_out: games.shootOut,
  time: games.timeUp,
  concede: games.concede,
  sign_off: games.signOff,
  reopen: games.reopen,
  correct_board: corrections.correctBoard,
  correct_game: corrections.correctGame,
  resolve: corrections.resolve,
}));

const CORRECTIONS = ["correct_board", "correct_game"];
/** The stages that take only some entries, each with its refusal of any other.
 * @type {Record<string, [string[], string] | undefined>} */
const WAITING_FOR = {
  signed: [["reopen"], "signed"],
  sign_off: [[...CORRECTIONS, "sign_off", "reopen"], "over"],
  demand: [["demand"], "demand_first"],
  query: [[...CORRECTIONS, "resolve", "concede"], "query_first"],
  shoot_out: [[...CORRECTIONS, "shoot_out", "concede"], "shoot_out_first"],
};

/** Throws a `Refusal` for what cannot be. `replaced` has the fields that changed, as they were.
 * @param {Match} match @param {Entry} entry
 * @param {Earlier[]} takenBack For an undo, the entries that it takes back, the latest first. */
export function step(match, entry, takenBack = []) {
  const [state, verdict] = entry.type === "undo" ? undo(match, entry, takenBack) : decide(match, entry);
  const changed = Object.entries(match).filter(([field, old]) => !same(old, Reflect.get(state, field)));
  return { state, verdict, screen: screenOf(state), replaced: Object.fromEntries(changed) };
}

/** @param {Match} match @param {Entry} entry */
function decide(match, entry) {
  checkOptions(match.options);
  const waiting = WAITING_FOR[stageOf(match)];
  if (waiting && !waiting[0].includes(entry.type)) throw new Refusal("type", waiting[1]);
  return OFF_THE_BOARD.get(entry.type)?.(match, entry) ?? boards.onTheBoard(match, boardEvent(entry));
}

/** @param {Match} match @param {Entry} entry @param {Earlier[]} takenBack @returns {Decided} */
function undo(match, { back_to = null }, takenBack) {
  if (match.signed) throw new Refusal("type", "signed");
  const earliest = takenBack.at(-1);
  if (!earliest) throw new Refusal(back_to === null ? "type" : "back_to", "nothing_to_undo");
  const state = Object.assign({ ...match }, ...takenBack.map((earlier) => earlier.replaced));
  const count = takenBack.length;
  const happened = fact(count === 1 ? "undone" : "undone_several", { count, entry: earliest.happened });
  return [state, verdict([happened], { do: nextStep(state) })];
}
