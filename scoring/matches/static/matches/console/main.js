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
import { dialog, drawSheet } from "./sheets.js";
import "./staying.js";
import { consoleOf, forgetOldMatches } from "./storage.js";

const address = consoleOf(slug);
const opening = document.getElementById("opening");
forgetOldMatches(slug);
// The Back button can bring a page from the browser's cache, which is older than the copy.
const given = opening && JSON.parse(opening.textContent ?? "");
const [firstHeld] = copy.outbox.held;
// Held entries are weighed against all that followed them, which may be more than a page brings.
if (given && given.seq >= (copy.kept?.seq ?? 0) && !(firstHeld && copy.kept)) copy.adopt(given);
else courier.refresh();
if (firstHeld) courier.fetchEarlier(firstHeld.seq);
if (copy.kept) copy.retry();

let timed = copy.kept && copy.view.seq;
const shotClock = new ShotClock(() => `${slug}/${timed}`);

function draw() {
  one(".console").classList.toggle("unknown", !copy.kept);
  if (!copy.kept) return fill(document, { unknown: true, shut_out: courier.link === "shut_out" });
  const shown = now();
  const { view, screen, inFull: words } = shown;
  drawScreen(shown);
  drawPad(shown);
  // The clock for a break starts at the umpire's call of "Play".
  if (view.seq !== timed) {
    timed = view.seq;
    shotClock.restart(screen.stage === "play" && screen.broken);
  }
  shotClock.offer(screen.stage === "play" && copy.recording !== "games");
  for (const link of all("[data-page]:not([href])")) link.setAttribute("href", `/matches/${slug}/${link.dataset.page}`);
  const title = words.say("umpiring", { first: words.sides[0], second: words.sides[1] });
  if (one("h1").textContent !== title) one("h1").textContent = document.title = title;
  // The server has no page for a match that it has yet to hear of.
  if (!copy.outbox.start && location.pathname !== address) history.replaceState(history.state, "", address);
  // These two may change the copy, which draws the page afresh.
  drawSaving(shown);
  drawDesk(now());
  drawSheet(now());
  if (dialog.open) countDown();
}

copy.addEventListener("change", draw);
addEventListener("pagehide", () => sessionStorage.setItem("carrom.console", location.href));
onTap("[data-voice]", () => {
  switchVoice();
  speak(standingOf(now().words, now().state));
  draw();
});

// A stream that resumes tells only of further entries, so the rest has to be asked for.
let resuming = false;
listen(`${address}stream/`, {
  onFrame: (stamp, seq) => courier.hear(seq, stamp),
  onStatus(live) {
    if (resuming || !live) courier.refresh();
    resuming = true;
  },
});
document.addEventListener("visibilitychange", () => document.hidden || courier.refresh());
for (const change of ["online", "offline"]) addEventListener(change, () => courier.refresh());
addEventListener("pageshow", ({ persisted }) => persisted && courier.refresh());

draw();
courier.deliver();
sendTheRest(slug);
