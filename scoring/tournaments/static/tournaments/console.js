// The desk's word in an umpire's console. It is asked for, since the page's one stream is the match's.

import { one } from "/static/site/dom.js";
import "./clock.js";

const ASK_EVERY_MS = 10_000;

const slot = one("#from-the-desk");
let shown = "";

async function ask() {
  if (document.hidden) return;
  const answer = await fetch(slot.dataset.url ?? "", { redirect: "error" }).catch(() => null);
  const html = answer?.ok ? (await answer.text()).trim() : shown;
  if (html !== shown) slot.innerHTML = shown = html;
}

setInterval(ask, ASK_EVERY_MS);
document.addEventListener("visibilitychange", ask);
ask();
