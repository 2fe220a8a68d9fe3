/** Keeps `#live` up to date without losing the reader's place. */

import { all, one } from "/static/site/dom.js";
import { listen } from "/static/site/live.js";

export const live = one("#live");

/** Each region as the server last wrote it, before any script touched it. */
const written = new Map(all("[data-region]", live).map((r) => [r.dataset.region, r.outerHTML]));

/** @param {() => void} dress Adds what is this reader's own, now and after each frame. */
export function follow(dress) {
  dress();
  listen(live.dataset.stream ?? "", {
    since: Number(live.dataset.seq),
    onFrame(html, seq) {
      const restore = markPlace();
      swap(html);
      live.dataset.seq = `${seq}`;
      dress();
      restore();
    },
    onStatus: (up) => (one("#lost").hidden = up),
  });
}

/** @param {string} html */
function swap(html) {
  const frame = document.createElement("template");
  frame.innerHTML = html;
  for (const region of all("[data-region]", frame.content)) {
    const name = region.dataset.region;
    if (written.get(name) === region.outerHTML) continue;
    written.set(name, region.outerHTML);
    one(`[data-region="${name}"]`, live).replaceWith(region);
  }
}

/** @returns {() => void} Puts the scrolling and the focus back. */
function markPlace() {
  const [x, y] = [scrollX, scrollY];
  const lefts = new Map(all("[data-scroll]", live).map((e) => [e.dataset.scroll, e.scrollLeft]));
  const focused = document.activeElement;
  const twins = () => all("a, button", live).filter((e) => identity(e) === identity(focused));
  const nth = twins().findIndex((element) => element === focused);
  return () => {
    for (const e of all("[data-scroll]", live)) {
      e.scrollLeft = lefts.get(e.dataset.scroll) ?? e.scrollLeft;
    }
    if (!focused?.isConnected) twins()[nth]?.focus({ preventScroll: true });
    if (scrollY !== y) scrollTo(x, y);
  };
}

/** @param {Element | null} element */
const identity = (element) => element?.id || element?.getAttribute("href");
