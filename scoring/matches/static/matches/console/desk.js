// The desk's word in an umpire's console. It is asked for, since the page's one stream is the match's.

import { read } from "/static/site/client.js";
import { one } from "/static/site/dom.js";
import "../round_clock.js";

const ASK_EVERY_MS = 10_000;

const slot = one("#from-the-desk");
let shown = "";

async function ask() {
  if (document.hidden) return;
  const reply = await read(slot.dataset.url ?? "", { redirect: "error" });
  const html = reply?.text.trim() ?? shown;
  if (html !== shown) slot.innerHTML = shown = html;
}

setInterval(ask, ASK_EVERY_MS);
document.addEventListener("visibilitychange", ask);
ask();
