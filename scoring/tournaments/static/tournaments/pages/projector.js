/** Cuts the tournament's reels into screens that fit, and shows them in turn. */

import { all, one, onTap } from "../../site/dom.js";
import { follow } from "./regions.js";

const SCREEN_MS = 12_000;
/** A list gets a second column if each can be this many ems wide. */
const COLUMN_EMS = 25;

const screen = one("#screen");
const hold = one("#hold");

/** @type {{title: string, parts: Element[]}[]} */
let screens = [];
let shown = 0;
let timer = 0;

function cut() {
  screens = all("#reels > section").flatMap((reel) => {
    const tables = [...reel.querySelectorAll("table")];
    const pages = tables.length ? paged(tables, "narrow" in reel.dataset) : [[...reel.children]];
    return pages.map((parts) => ({ title: reel.dataset.title ?? "", parts }));
  });
  show(Math.min(shown, screens.length - 1));
}

/** @param {HTMLTableElement[]} tables @param {boolean} narrow Three columns of them can fit.
 * @returns {Element[][]} The columns of each screen. */
function paged(tables, narrow) {
  const ems = screen.clientWidth / parseFloat(getComputedStyle(screen).fontSize);
  if (ems < 2 * COLUMN_EMS) return inColumns(tables, "whole").map((column) => [column]);
  for (const size of narrow ? [] : ["large", "whole"]) {
    const columns = inColumns(tables, size);
    if (columns.length === 1) return [columns];
  }
  const [across, parts] = narrow ? [3, inColumns(tables, "third")] : [2, inColumns(tables, "half")];
  return parts.flatMap((_, index) => (index % across ? [] : [parts.slice(index, index + across)]));
}

/** Fills column after column. A table is split only if it is too long for a column of its own.
 * @param {HTMLTableElement[]} tables @param {string} size The columns' class. */
function inColumns(tables, size) {
  /** @type {HTMLElement[]} */
  const columns = [];
  const begin = () => {
    columns.push(Object.assign(document.createElement("div"), { className: size }));
    screen.replaceChildren(columns[columns.length - 1]);
    return columns[columns.length - 1];
  };
  let column = begin();
  const overflows = () => column.offsetHeight > screen.clientHeight;
  for (const table of tables) {
    let part = /** @type {HTMLTableElement} */ (table.cloneNode(true));
    column.append(part);
    if (overflows() && column.children.length > 1) (column = begin()).append(part);
    while (overflows() && part.tBodies[0].rows.length > 1) {
      const rows = [...part.tBodies[0].rows];
      const floor = screen.getBoundingClientRect().bottom;
      const fit = Math.max(1, rows.filter((r) => r.getBoundingClientRect().bottom <= floor).length);
      if (fit === rows.length) break;
      const rest = rows.slice(fit);
      for (const row of rest) row.remove();
      part = /** @type {HTMLTableElement} */ (part.cloneNode(true));
      part.tBodies[0].replaceChildren(...rest);
      (column = begin()).append(part);
    }
  }
  return columns;
}

/** @param {number} index */
function show(index) {
  shown = (index + screens.length) % screens.length;
  const { title, parts } = screens[shown];
  one("#title").textContent = title;
  one("#count").textContent = screens.length > 1 ? `${shown + 1} / ${screens.length}` : "";
  screen.replaceChildren(...parts.map((part) => part.cloneNode(true)));
}

/** Results arriving do not restart the count, or a busy round would hold one screen for ever. */
function count() {
  clearInterval(timer);
  if (hold.getAttribute("aria-pressed") !== "true") {
    timer = setInterval(() => show(shown + 1), SCREEN_MS);
  }
}

/** @param {number} by */
function step(by) {
  show(shown + by);
  count();
}

onTap("[data-step]", (button) => step(Number(button.dataset.step)));
onTap("#hold", () => {
  hold.setAttribute("aria-pressed", `${hold.getAttribute("aria-pressed") !== "true"}`);
  count();
});
addEventListener("keydown", ({ key }) => {
  if (["ArrowRight", "PageDown"].includes(key)) step(1);
  if (["ArrowLeft", "PageUp"].includes(key)) step(-1);
});

follow(cut);
new ResizeObserver(cut).observe(screen);
document.fonts.addEventListener("loadingdone", cut);
count();
