// While a table is free, look again whenever the tournament changes.

import { one } from "/static/site/dom.js";
import { listen } from "/static/site/live.js";

const { stream, seq } = one("#table").dataset;

if (stream) {
  listen(stream, {
    since: Number(seq),
    onFrame: (_data, latest) => latest > Number(seq) && location.reload(),
  });
}
