// Keeps a match's page up to date, and fetches a board's entries while it is open.

import { read } from "../../site/client.js";
import { all, one } from "../../site/dom.js";
import { listen } from "../../site/live.js";
import { morph, parse } from "../../site/morph.js";

const { stream, seq } = one(".match").dataset;

async function fetchOpenBoards() {
  for (const board of all(".board[open]")) {
    const [{ url = "", version }, entries] = [board.dataset, one(".board-entries", board)];
    if (entries.dataset.version === version) continue;
    const reply = await read(url, { headers: { "HX-Request": "true" } });
    if (!reply) continue;
    if (board.dataset.version !== version) continue; // A later frame has asked again.
    entries.replaceChildren(parse(reply.text));
    entries.dataset.version = version;
  }
}

document.addEventListener("toggle", fetchOpenBoards, { capture: true });

if (stream) {
  listen(stream, {
    since: Number(seq),
    onFrame(html) {
      morph(parse(html).children);
      fetchOpenBoards();
    },
    onStatus: (live) => (one("#lost").hidden = live),
  });
}
