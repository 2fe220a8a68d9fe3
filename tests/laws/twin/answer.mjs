// Puts each line of its input to the JavaScript Laws, and writes the answer as a line.

import { createInterface } from "node:readline";

import { Refusal, rule } from "../../../scoring/rulings/static/laws/index.js";
import { step } from "../../../scoring/rulings/static/laws/match/index.js";
import { Wording } from "../../../scoring/rulings/static/rulings/wording.js";

let match, messages;
let inForce = [];

/** The twin keeps its own match from entry to entry, so that an error cannot be put right for it. */
function enter(entry) {
  const count = entry.type === "undo" ? entry.count : 0;
  const takenBack = inForce.slice(Math.max(inForce.length - count, 0)).reverse();
  const stepped = step(match, entry, takenBack);
  inForce.length -= takenBack.length;
  if (!["undo", "sign_off", "reopen"].includes(entry.type)) {
    inForce.push({ happened: stepped.verdict.happened, replaced: stepped.replaced });
  }
  match = stepped.state;
  return stepped;
}

function answer({ request, opening, entry, ruling, ...given }) {
  messages = given.messages ?? messages;
  if (ruling) return Wording.of(messages, given.state, given.names).call(ruling, "Uma");
  if (opening) [match, inForce] = [opening, []];
  try {
    return request ? rule(request) : enter(entry);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { field: error.field, refusal: error.fact };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(answer(JSON.parse(line)))}\n`);
}
