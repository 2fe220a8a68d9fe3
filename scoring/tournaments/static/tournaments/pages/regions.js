/** Keeps `#live` up to date without losing the reader's place. */

import { all, one } from "../../site/dom.js";
import { listen } from "../../site/live.js";
import { morph, parse } from "../../site/morph.js";

export const live = one("#live");

/** @param {() => void} dress Adds what is this reader's own, now and after each frame. */
export function follow(dress) {
  dress();
  listen(live.dataset.stream ?? "", {
    since: Number(live.dataset.seq),
    onFrame(html, seq) {
      const restore = markScrolling();
      live.dataset.seq = `${seq}`;
      const fresh = /** @type {Element} */ (live.cloneNode());
      fresh.append(parse(html));
      morph([fresh], dress);
      restore();
    },
    onStatus: (up) => (one("#lost").hidden = up),
  });
}

/** @returns {() => void} Puts the scrolling back. */
function markScrolling() {
  const [x, y] = [scrollX, scrollY];
  const lefts = new Map(all("[data-scroll]", live).map((e) => [e.dataset.scroll, e.scrollLeft]));
  return () => {
    for (const e of all("[data-scroll]", live)) {
      e.scrollLeft = lefts.get(e.dataset.scroll) ?? e.scrollLeft;
    }
    if (scrollY !== y) scrollTo(x, y);
  };
}
