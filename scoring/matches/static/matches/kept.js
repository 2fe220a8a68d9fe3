// Lists the matches on this phone, and sends whatever of them is unsaved.

import { all, fill, one } from "../site/dom.js";
import { OUTBOX, Stored, consoleOf, keptMatches, slugsUnder } from "./console/storage.js";

const section = one("#kept");
const { content } = /** @type {HTMLTemplateElement} */ (one("template", section));

function draw() {
  const names = new Map(keptMatches().map(({ slug, kept }) => [slug, kept.names]));
  const slugs = new Set([...slugsUnder(OUTBOX), ...("all" in section.dataset ? names.keys() : [])]);
  const rows = [...slugs].map((slug) => {
    const row = /** @type {DocumentFragment} */ (content.cloneNode(true));
    const { waiting = [], held = [], start } = /** @type {any} */ (new Stored(OUTBOX + slug).get() ?? {});
    const seated = names.get(slug) ?? [slug];
    all("bdi", row).forEach((side, first) => (side.textContent = seated.filter((_, seat) => seat % 2 === first).join(" & ")));
    fill(row, { unsaved: waiting.length + held.length + Number(Boolean(start)) });
    one("a", row).setAttribute("href", start ? `${section.dataset.blank}#${slug}` : consoleOf(slug));
    return row;
  });
  one("ul", section).replaceChildren(...rows);
  section.hidden = !rows.length;
}

draw();
if (slugsUnder(OUTBOX).length) import("./console/courier.js").then(({ sendTheRest }) => sendTheRest("", draw), () => {});
