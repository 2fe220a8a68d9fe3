// The list of entries, and the sheet that changes, removes or goes back to one of them.

import { numberOf } from "../../laws/match/state.js";
import { fieldsOf, fromFields, setFields, toFields } from "../../rulings/fields.js";
import { fill, make, onTap, one } from "../../site/dom.js";
import { restate, undoFrom } from "./changes.js";
import { opener } from "./forms.js";
import { Objection, isPlay, isWhole, numbered } from "./log.js";
import { courier } from "./match.js";
import { line, summary } from "./screen.js";
import { SHEETS } from "./sheets.js";

/** @import { Logged } from "./log.js" */
/** @import { Now } from "./match.js" */

/** @param {Logged} logged @param {Now} now */
function headingFor({ game, board }, { state, words }) {
  const played = state.games[(game ?? 0) - 1];
  return board && played ? words.say("heading", { game, board: numberOf(played, board - 1) }) : "";
}

SHEETS.entries = {
  draw(body, now) {
    const { view, words } = now;
    const list = one("[data-entries]", body);
    fill(body, { none: !view.force.length && isWhole(view), more: !isWhole(view), down: courier.link !== "up" });
    // Drawing it again under a finger would lose the tap.
    const drawn = `${view.seq} ${view.force[0]?.seq}`;
    if (list.dataset.drawn === drawn) return;
    list.dataset.drawn = drawn;
    const rows = numbered(view).reverse().flatMap((logged, place, all) => {
      const heading = headingFor(logged, now);
      const starts = heading && (!place || heading !== headingFor(all[place - 1], now));
      return [starts ? make("h3.eyebrow", heading) : "", opener("entry", logged.id, ...line(logged.number, summary(words, logged), logged.at))];
    });
    list.replaceChildren(...rows);
  },
};

onTap("[data-earlier]", () => courier.fetchEarlier());

SHEETS.entry = {
  prepare(form, { view, words }, id) {
    const [target, latest] = [numbered(view).find((each) => each.id === id), view.force.filter(isPlay).findLast(({ board }) => board)];
    if (!target) return;
    const onTheBoard = target.game === latest?.game && target.board === latest.board && isPlay(target);
    const stroke = onTheBoard && target.entry.type === "stroke";
    one("[data-line]", form).append(...line(target.number, summary(words, target), target.at));
    fill(form, { stroke, on_the_board: onTheBoard, turned: false });
    // A count of nought is blank, and `touched` is ticked when it is false.
    const fell = Object.entries(stroke ? target.entry : {}).filter(([name, value]) => value || name === "touched");
    setFields(form, toFields({ remedy: stroke ? "change" : onTheBoard ? "remove" : "undo", stroke: Object.fromEntries(fell) }));
  },
  plan(form, { view }, id) {
    const target = view.force.find((each) => each.id === id);
    if (!target) throw new Objection("entry_gone");
    const { remedy, stroke, as_tapped } = fromFields(fieldsOf(form));
    const fields = remedy === "change" ? toFields({ type: "stroke", ...stroke }) : null;
    const { changes, turned } = remedy === "undo" ? { changes: [undoFrom(target)], turned: false } : restate(view, target, fields, as_tapped);
    fill(form, { turned });
    return changes;
  },
};
