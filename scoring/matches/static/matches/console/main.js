// The umpire's console. A tap is ruled on and drawn at once; the courier sends it behind.

import { all, fill, onTap, one } from "../../site/dom.js";
import { listen } from "../../site/live.js";
import { ShotClock, countDown } from "./clocks.js";
import { sendTheRest } from "./courier.js";
import { drawDesk } from "./desk.js";
import "./entries.js";
import { speak, switchVoice } from "./feedback.js";
import { copy, courier, now, slug, standingOf } from "./match.js";
import { drawPad } from "./pad.js";
import { drawSaving } from "./review.js";
import { drawScreen } from "./screen.js";
import { drawSheet } from "./sheets.js";
import "./staying.js";
import { consoleOf, forgetOldMatches } from "./storage.js";

const address = consoleOf(slug);
const opening = document.getElementById("opening");
forgetOldMatches(slug);
// The Back button can bring a page from the browser's cache, which is older than the copy.
const given = opening && JSON.parse(opening.textContent ?? "");
if (given && given.seq >= (copy.kept?.seq ?? 0)) copy.adopt(given);
else courier.refresh();
if (copy.kept) copy.retry();

let timed = copy.kept && copy.view.seq;
const shotClock = new ShotClock(() => `${slug}/${timed}`);

function draw() {
  one(".console").classList.toggle("unknown", !copy.kept);
  fill(document, { unknown: !copy.kept, shut_out: courier.link === "shut_out" });
  if (!copy.kept) return;
  const shown = now();
  const { view, screen, words } = shown;
  drawScreen(shown);
  drawPad(shown);
  drawSheet(shown);
  // The clock for a break starts at the umpire's call of "Play".
  if (view.seq !== timed) {
    timed = view.seq;
    shotClock.reset(screen.stage === "play" && screen.broken);
  }
  shotClock.offer(screen.stage === "play" && copy.recording !== "games");
  countDown();
  for (const link of all("[data-page]")) link.setAttribute("href", `/matches/${slug}/${link.dataset.page}`);
  const title = words.say("umpiring", { first: words.sides[0], second: words.sides[1] });
  if (one("h1").textContent !== title) one("h1").textContent = document.title = title;
  // The server has no page for a match that it has yet to hear of.
  if (!copy.outbox.start && location.pathname !== address) history.replaceState(history.state, "", address);
  sessionStorage.setItem("carrom.console", location.href);
  // These two may change the copy, which draws the page afresh.
  drawSaving(shown);
  drawDesk(now());
}

copy.addEventListener("change", draw);
onTap("[data-voice]", () => {
  switchVoice();
  speak(standingOf(now().words, now().state));
  draw();
});

listen(`${address}stream/`, {
  onFrame: (stamp, seq) => courier.hear(seq, stamp),
  onStatus(live) {
    if (!document.hidden && live !== (courier.link === "up")) courier.refresh();
  },
});
for (const change of ["online", "offline"]) addEventListener(change, () => courier.refresh());
addEventListener("pageshow", ({ persisted }) => persisted && courier.refresh());

draw();
courier.deliver();
sendTheRest(slug);
