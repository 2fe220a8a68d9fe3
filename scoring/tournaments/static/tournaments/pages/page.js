import { all, onTap } from "../../site/dom.js";
import { find } from "./finder.js";
import { follow, live } from "./regions.js";

/** The round that the reader chose to see each tree from. @type {Map<string | undefined, number>} */
const chosen = new Map();
const phone = matchMedia("(max-width: 44rem)");

/** Leaving out the early rounds closes up the later ones, so a phone need not scroll past gaps. */
function foldTrees() {
  for (const tree of all("[data-tree]", live)) {
    const [columns, buttons] = [all(".column", tree), all("[data-from]", tree)];
    const start = Math.min(Number(tree.dataset.start), columns.length - 2);
    const from = chosen.get(tree.dataset.tree) ?? (phone.matches && buttons.length ? start : 0);
    chosen.set(tree.dataset.tree, from); // a result must not move the page under the reader
    columns.forEach((column, index) => (column.hidden = index < from));
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", `${index === from}`));
  }
}

function centreStrips() {
  for (const current of all('.strip > :is([aria-current], [aria-pressed="true"])', live)) {
    const strip = /** @type {HTMLElement} */ (current.parentElement);
    strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
  }
}

onTap("[data-from]", (button) => {
  const tree = /** @type {HTMLElement} */ (button.closest("[data-tree]"));
  chosen.set(tree.dataset.tree, Number(button.dataset.from));
  foldTrees();
  centreStrips();
  for (const drawing of all(".tree", tree)) drawing.scrollLeft = 0;
});

follow(() => {
  find();
  foldTrees();
  centreStrips();
});
