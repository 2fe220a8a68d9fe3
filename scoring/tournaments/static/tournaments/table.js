// While a table is free, look again whenever the tournament changes.

import { one } from "../site/dom.js";
import { listen } from "../site/live.js";

const { stream, seq } = one("#table").dataset;

/** Not a reload: this page may be the answer to a form, which a reload would send again. The
 * query makes the address a new one, since the browser fetches nothing for its fragment alone.
 * @param {number} latest */
function lookAgain(latest) {
  location.replace(`?change=${latest}${location.hash}`);
}

if (stream) {
  listen(stream, {
    since: Number(seq),
    onFrame: (_data, latest) => latest > Number(seq) && lookAgain(latest),
  });
}
