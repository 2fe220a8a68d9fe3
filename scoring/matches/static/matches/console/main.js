// The umpire's console. Every tap goes into the outbox first, with or without a connection; the
// server rules on it and draws the match. Nothing here knows the Laws.

import { listen } from "/static/site/live.js";
import { Countdowns, ShotClock } from "./clocks.js";
import { Courier } from "./courier.js";
import { all, allow, htmx, one, onTap } from "./dom.js";
import { Outbox } from "./outbox.js";
import { Sheets } from "./sheets.js";
import { showUnsaved } from "./unsaved.js";

/** A second tap this soon is a bounce of the finger; no stroke is that quick. */
const DOUBLE_TAP_MS = 400;

const root = one(".console");
const facts = () => one(".facts").dataset;
const seen = () => Number(facts().seq);
let recording = facts().recording;
let steadyTimer = 0;

const shotClock = new ShotClock(() => `${root.dataset.match}/${seen()}`);
const countdowns = new Countdowns();
const outbox = new Outbox(root.dataset.match ?? "", show);
const courier = new Courier(outbox, root.dataset, {
  onAnswer({ seq, html }) {
    if (seq === seen()) return;
    htmx.swap(one("#state"), html, { swapStyle: "innerHTML" });
    countdowns.restart();
    recording = facts().recording;
    one("#announcer").textContent = one(".now-call").innerText;
    // The clock for a break starts at the umpire's call of "Play".
    shotClock.reset(facts().stage === "play" && facts().broken === "yes");
    show();
  },
  onConnection() {
    steady(); // The pad is about to change under the thumb.
    sheets.preview();
  },
});
const sheets = new Sheets({
  nextSeq: () => outbox.next(seen()),
  canRule: () => courier.connected && !outbox.contents.waiting.length,
  enter,
  onOpen: show,
  onFailure: () => courier.refresh(),
});

/** @param {number} seq @param {string} fields @param {string} says */
function enter(seq, fields, says) {
  outbox.add(seq, fields, says);
  if (!courier.connected) shotClock.reset(true);
  send();
}

function send() {
  steady();
  courier.deliver();
}

/** Ignore taps for a moment. */
function steady() {
  clearTimeout(steadyTimer);
  steadyTimer = setTimeout(() => {
    steadyTimer = 0;
    show();
  }, DOUBLE_TAP_MS);
  show();
}

/** Which buttons the pad offers.
 * @param {boolean} ahead The match has gone on beyond what is drawn. */
function padFor(ahead) {
  const { stage, broken } = facts();
  if (stage !== "play" && !ahead) return stage === "signed" ? "none" : "prompt";
  if (recording !== "strokes") return recording ?? "";
  if (!courier.connected || outbox.contents.held.length) return "colours";
  return broken === "yes" ? "strokes" : "break";
}

function show() {
  const contents = outbox.contents;
  const waiting = contents.waiting.length > 0;
  const ahead = waiting && !courier.connected;
  const pad = padFor(ahead);
  root.dataset.pad = pad;
  root.classList.toggle("ahead", ahead);
  for (const button of all("[data-pads]")) button.hidden = !button.matches(`[data-pads~="${pad}"]`);
  for (const slot of all("[data-fill]")) slot.textContent = facts()[slot.dataset.fill ?? ""] ?? "";
  one("[data-own] .man").className = `man ${facts().turn}`;

  // Until a stroke is ruled on, nobody knows whose man the next would be.
  const ready = !steadyTimer && !(waiting && courier.connected);
  for (const button of all(".pad button, [data-tap], [data-discard], [data-resend]")) allow(button, ready);

  const saved = contents.held.length ? "held" : waiting ? "sending" : "saved";
  const link = courier.connected ? saved : "offline";
  for (const label of all("[data-link]")) label.hidden = label.dataset.link !== link;
  showUnsaved(contents, courier.connected);
  shotClock.offer(["strokes", "break", "colours", "boards"].includes(pad));
}

/** @param {HTMLElement} button */
function tap({ dataset: { tap: fields = "", says }, textContent }) {
  enter(outbox.next(seen()), fields, says ?? textContent?.trim() ?? "");
}

function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

onTap("[data-tap]", tap);
onTap("[data-undo]", (button) => {
  outbox.undo(seen(), button.innerText);
  send();
});
onTap("[data-own]", () => tap(one(`#${facts().turn}-in`)));
onTap("[data-record-by]", (button) => {
  recording = button.dataset.recordBy;
  steady();
});
onTap("[data-discard]", (button) => {
  outbox.remove(button.dataset.discard ?? "");
  steady();
});
onTap("[data-resend]", () => {
  outbox.release(seen());
  send();
});

listen(root.dataset.stream ?? "", {
  since: seen(),
  onFrame(_html, seq) {
    if (seq > seen() && !outbox.contents.waiting.length) courier.refresh();
  },
  onStatus(live) {
    if (!document.hidden && live !== courier.connected) courier.refresh();
  },
});
for (const change of ["online", "offline"]) addEventListener(change, () => courier.refresh());
addEventListener("pageshow", ({ persisted }) => persisted && courier.refresh());
document.addEventListener("visibilitychange", keepAwake);

keepAwake();
countdowns.restart();
show();
courier.deliver();
