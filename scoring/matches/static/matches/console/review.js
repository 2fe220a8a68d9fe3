// What the umpire is told of saving, and the sheet on which they decide about entries that are held.

import { fact } from "../../laws/facts.js";
import { drawCall } from "../../rulings/call.js";
import { all, fill, hide, make, onTap, one } from "../../site/dom.js";
import { trial } from "./changes.js";
import { choices, compare, saidOf } from "./conflict.js";
import { buzz } from "./feedback.js";
import { callOf, copy, courier, explain, now, slug, standingOf, warn } from "./match.js";
import { line, summary } from "./screen.js";
import { SHEETS, dialog, open } from "./sheets.js";

/** @import { Now } from "./match.js" */

/** What last made the phone buzz. */
let alarm = "";

/** @param {Now} now */
export function drawSaving({ kept, words }) {
  const { waiting, held, refusal, mayPass, start } = copy.outbox;
  const [unsaved, shutOut] = [waiting.length + Number(Boolean(start)), courier.link === "shut_out"];
  const overruled = kept.log.find(({ id }) => id === kept.overruled);
  const shown = shutOut ? "shut_out" : held.length ? "held" : unsaved ? "unsaved" : courier.link === "up" ? "saved" : "offline";
  for (const label of all("[data-link]")) hide(label, label.dataset.link !== shown);
  one(".console").classList.toggle("shut-out", shutOut);
  fill(one(".console"), {
    unsaved: words.say("unsaved", { count: unsaved }),
    unknown: false,
    shut_out: shutOut,
    failing: courier.failing,
    held: held.length,
    refusal: typeof refusal === "string" ? refusal : words.sentences([refusal]),
    overruled: overruled ? summary(words, overruled) : "",
    start_refusal: start?.refusal ?? "",
  });
  if (overruled) one("[data-overruling]").replaceChildren(drawCall(callOf(words, overruled)));
  if (start) one("[data-mend-start]").setAttribute("href", `${one("[data-next]").dataset.next}#${slug}`);
  if (!held.length && dialog.dataset.sheet === "review") dialog.close();

  const was = alarm;
  alarm = [shutOut || "", held[0]?.id, overruled?.id, start?.refusal].join("");
  if (alarm === was) return;
  if (!alarm) return warn("");
  buzz("look");
  // A refusal may pass by itself, but two records need the umpire.
  if (held.length && !mayPass && !dialog.open) open("review");
}

/** The two sides, with only those of this phone's entries that are ticked.
 * @param {HTMLFormElement} form @param {Now} now */
function ticked(form, { view }) {
  const sides = compare(view, copy.outbox.held);
  /** @param {{id: string}} entry */
  const isTicked = ({ id }) => new FormData(form).getAll("keep").includes(id);
  return { ...sides, added: sides.added.filter(isTicked), undone: sides.undone.filter(isTicked) };
}

/** @param {string} type @param {string} name @param {string} value @param {boolean} checked */
const input = (type, name, value, checked) => Object.assign(make("input"), { type, name, value, checked, required: type === "radio" });

SHEETS.review = {
  draw(form, now) {
    const [{ view, words }, { held }] = [now, copy.outbox];
    if (!held.length) return;
    /** @param {import("./log.js").Logged} logged */
    const undoOf = (logged) => words.say("undo_of", { entry: summary(words, logged) });
    const { added, undone, theirsAdded, theirsUndone } = compare(view, held);
    const mine = one("[data-mine]", form);
    if (mine.dataset.drawn !== `${held.length}`) {
      mine.dataset.drawn = `${held.length}`;
      mine.replaceChildren(
        ...undone.map((each) => make("label", input("checkbox", "keep", each.id, true), ...line(undefined, undoOf(each)))),
        ...added.map((each, place) => make("label", input("checkbox", "keep", each.id, true), ...line(place + 1, words.sentences(saidOf(each)), each.at))),
      );
    }
    one("[data-theirs]", form).replaceChildren(
      ...theirsUndone.map((each) => make("li", ...line(undefined, undoOf(each)))),
      ...theirsAdded.map((each, place) => make("li", ...line(place + 1, summary(words, each), each.at))),
    );
    const authors = new Set(theirsAdded.map(({ author }) => author).filter(Boolean));
    fill(form, { refusal: one("#held [data-fill=refusal]").textContent, theirs: theirsAdded.length + theirsUndone.length, authors: [...authors].join(", "), signed: view.state.signed && !now.kept.details?.desk_has_it });
    fill(form, { may_pass: copy.outbox.mayPass && now.kept.details?.desk });
    drawChoices(form, now);
  },
  confirm(form) {
    const chosen = choices(copy.view, ticked(form, now())).find(([key]) => key === new FormData(form).get("choice"));
    if (!chosen) return false;
    copy.resolve(chosen[1]);
    courier.deliver();
    return true;
  },
};

/** Each with the position that it would leave, or with why it cannot be.
 * @param {HTMLFormElement} form @param {Now} now */
function drawChoices(form, now) {
  const [list, { view, words }] = [one("[data-choices]", form), now];
  const data = new FormData(form);
  const drawn = `${view.seq} ${data.getAll("keep")}`;
  if (list.dataset.drawn === drawn) return;
  list.dataset.drawn = drawn;
  const labels = choices(view, ticked(form, now)).map(([key, changes]) => {
    const radio = input("radio", "choice", key, key === data.get("choice"));
    let result;
    try {
      result = standingOf(words, trial(view, changes).view.state);
    } catch (error) {
      result = explain(error);
      Object.assign(radio, { disabled: true, checked: false });
    }
    return make("label", radio, make("span", words.say(key), " ", make("small", result)));
  });
  list.replaceChildren(...labels);
}

onTap("[data-understood]", () => copy.remember({ overruled: undefined }));
onTap("[data-set-aside]", () => copy.hold(fact("fault")));
