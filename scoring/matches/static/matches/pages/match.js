// Keeps a match's page up to date, and fetches a board's entries while it is open.

import { all, one } from "/static/site/dom.js";
import { listen } from "/static/site/live.js";
import { morphParts } from "/static/site/morph.js";

const { stream, seq } = one(".match").dataset;

async function fetchOpenBoards() {
  for (const board of all(".board[open]")) {
    const [{ url = "", version }, entries] = [board.dataset, one(".board-entries", board)];
    if (entries.dataset.version === version) continue;
    const response = await fetch(url, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (!response?.ok) continue;
    const html = await response.text();
    if (board.dataset.version !== version) continue; // A later frame has asked again.
    entries.innerHTML = html;
    entries.dataset.version = version;
  }
}

document.addEventListener("toggle", fetchOpenBoards, { capture: true });

if (stream) {
  listen(stream, {
    since: Number(seq),
    onFrame(html) {
      morphParts(html);
      fetchOpenBoards();
    },
    onStatus: (live) => (one("#lost").hidden = live),
  });
}
