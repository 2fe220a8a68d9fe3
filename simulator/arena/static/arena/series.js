// Keeps a series' progress and results up to date.

import { all, one } from "../site/dom.js";
import { follow } from "../tournaments/pages/regions.js";

follow(() => {
  const [announcer, played] = [one("#announcer"), one("#played").textContent];
  if (announcer.textContent !== played) announcer.textContent = played;
  for (const form of all("#controls")) form.hidden = one("[data-status]").dataset.status !== "running";
});
