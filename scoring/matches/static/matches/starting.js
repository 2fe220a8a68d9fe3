// Starts a match on the phone when the server cannot be reached. Its courier hands the set-up in later.

import { opening } from "../laws/match/state.js";
import { ICF } from "../laws/options.js";
import { fieldsOf, fromFields, setFields } from "../rulings/fields.js";
import { read, request } from "../site/client.js";
import { one } from "../site/dom.js";
import { Copy } from "./console/copy.js";
import { KEPT, OUTBOX } from "./console/storage.js";

/** A server that takes longer than this is not worth waiting for. */
const PATIENCE_MS = 3000;

const form = /** @type {HTMLFormElement} */ (one("#setup"));
const { blank = "", files = "", letters = "", length } = form.dataset;
/** A match whose set-up the server has refused comes back here to be corrected. */
const mending = new Copy(location.hash.slice(1));
let sending = false;

const newSlug = () => Array.from(crypto.getRandomValues(new Uint8Array(Number(length))), (byte) => letters[byte % letters.length]).join("");

/** As `SetupForm.setup` reads it. @param {FormData} data */
function setUp(data) {
  const given = fromFields(fieldsOf(form));
  const sides = ["a", "b"].map((side) => {
    const pair = ["player", "partner"].map((role) => `${data.get(`${side}_${role}`)}`.trim());
    return given.doubles ? (given[`${side}_lead`] ? pair.reverse() : pair) : pair.slice(0, 1);
  });
  const first = given.chose_break ? given.toss_winner : 1 - given.toss_winner;
  const names = sides[first].flatMap((name, place) => [name, sides[1 - first][place]]);
  const options = /** @type {typeof ICF} */ (Object.fromEntries(Object.keys(ICF).map((name) => [name, given[name] ?? null])));
  return { names, state: opening(options, names.length, first), recording: given.recording, details: { umpire: `${data.get("umpire")}` } };
}

function startHere() {
  // A new slug each time, in case the old one is what was refused.
  const [copy, { start, waiting }] = [new Copy(newSlug()), mending.outbox];
  const at = start?.at ?? Date.now();
  const fields = new URLSearchParams(fieldsOf(form));
  fields.delete("csrfmiddlewaretoken"); // The courier has the token of the moment.
  copy.remember({ ...setUp(new FormData(form)), seq: 0, log: [], created: at, time_is_up: null });
  copy.queue({ start: { fields: `${fields}`, at }, waiting: start ? waiting : [] });
  if (start) for (const prefix of [OUTBOX, KEPT]) localStorage.removeItem(prefix + mending.slug);
  location.assign(`${blank}#${copy.slug}`);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  setTimeout(() => (sending = false), 3 * PATIENCE_MS);
  const reply = mending.outbox.start ? null : await request(files, { patience: PATIENCE_MS }).catch(() => null);
  if (reply?.json) form.submit();
  else startHere();
});
addEventListener("pageshow", () => (sending = false));

if (mending.outbox.start) setFields(form, mending.outbox.start.fields);

// With no worker to keep the console, the browser's own cache has to.
addEventListener("load", async () => {
  if (navigator.serviceWorker) return;
  for (const url of (await read(files))?.json?.files ?? []) read(url);
});
