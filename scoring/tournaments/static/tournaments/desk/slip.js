/** Opens a table's slip, by a tap or by its number, and takes its score by keyboard. */

import { request } from "../../site/client.js";
import { all, one, onTap } from "../../site/dom.js";
import { parse } from "../../site/morph.js";
import { say } from "./actions.js";
import "./following.js";

const slip = one("#slip");
const byTable = document.getElementById("by-table");
/** What had the focus, and gets it back. */
let opener = "";

/** What is typed while a slip is on its way over a slow network. @type {string[] | null} */
let typedAhead = null;

const boxes = () => /** @type {HTMLInputElement[]} */ (all(".slip-games input", slip));

/** @param {HTMLElement} tile @param {string} from */
async function open(tile, from) {
  if (typedAhead) return;
  opener = from;
  const keys = (typedAhead = /** @type {string[]} */ ([]));
  const answer = await request(tile.dataset.slip ?? "").catch(() => null);
  typedAhead = null;
  if (!answer?.ok || answer.movedTo) {
    const { gone, forbidden, unreachable } = one("#said").dataset;
    return say(answer?.status === 404 ? gone : answer && answer.status < 500 ? forbidden : unreachable, "error");
  }
  say("");
  slip.replaceChildren(parse(answer.text));
  slip.hidden = false;
  // It is not saved by those keys: the typist has yet to see whose match this is.
  let at = 0;
  for (const key of boxes().length ? keys : []) {
    if (key === "Enter") at = Math.min(at + 1, boxes().length - 1);
    else boxes()[at].value += key;
  }
  (boxes()[at] ?? one("h2", slip)).focus();
}

addEventListener("keydown", (event) => {
  if (!typedAhead || !/^(\d|Enter)$/.test(event.key)) return;
  event.preventDefault();
  typedAhead.push(event.key);
});

function close() {
  if (slip.hidden) return;
  slip.hidden = true;
  slip.replaceChildren();
  document.getElementById(opener)?.focus({ preventScroll: true });
}

onTap("[data-slip]", (tile) => open(tile, tile.id));
onTap("#slip [data-close]", close);
document.addEventListener("desk:changed", close);

byTable?.addEventListener("submit", (event) => {
  event.preventDefault();
  const box = /** @type {HTMLInputElement} */ (one("input", byTable));
  const tile = document.getElementById(`open-${box.valueAsNumber}`);
  if (!tile) return say(byTable.dataset.missing, "error");
  box.value = "";
  open(tile, box.id);
});

// Enter moves on, and saves after the last box or where a further game would begin.
slip.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return close();
  const index = boxes().findIndex((box) => box === event.target);
  if (index >= 0 && event.key.toLowerCase() === "w") {
    event.preventDefault();
    for (const box of boxes()) box.value = "";
    /** @type {HTMLSelectElement} */ (one("[name^=ending]", slip)).value = `walkover-${index % 2}`;
    return one(".slip-score button", slip).focus();
  }
  if (event.key !== "Enter" || index < 0) return;
  const [box, next] = boxes().slice(index);
  if (!next || (index % 2 === 0 && !box.value)) return;
  event.preventDefault();
  next.focus();
});

// An empty line would take a result away, which nobody means here.
slip.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const ending = form.querySelector("[name^=ending]");
  if (!(ending instanceof HTMLSelectElement) || ending.value || boxes().some((box) => box.value)) return;
  event.preventDefault();
  event.stopPropagation();
  say(form.dataset.nothing, "error");
});
