/** A player's own day. A new call is announced, and rings and buzzes once that has been asked for. */

import { one } from "../../site/dom.js";
import { follow, live } from "./regions.js";

const BUZZ_MS = [400, 150, 400, 150, 400];
const PITCH_HZ = 880;

const [button, title] = [one("#ring"), document.title];
/** A browser lets a page make a sound only after a tap. @type {AudioContext | undefined} */
let speaker;
/** @type {string | undefined} */
let known = current()?.dataset.call;

/** @returns {HTMLElement | null} */
function current() {
  return live.querySelector("[data-call]");
}

/** @param {number} times */
function ring(times) {
  if (!speaker) return;
  speaker.resume();
  for (let n = 0; n < times; n++) {
    const tone = new OscillatorNode(speaker, { frequency: PITCH_HZ });
    tone.connect(speaker.destination);
    tone.start(speaker.currentTime + n / 2);
    tone.stop(speaker.currentTime + n / 2 + 0.3);
  }
  navigator.vibrate?.(BUZZ_MS.slice(0, 2 * times - 1));
}

button.addEventListener("click", () => {
  speaker?.close();
  speaker = speaker ? undefined : new AudioContext();
  button.setAttribute("aria-pressed", `${Boolean(speaker)}`);
  button.textContent = button.dataset[speaker ? "on" : "off"] ?? "";
  ring(1);
});

follow(() => {
  const call = current();
  const words = call ? (one("h2", call).textContent ?? "") : "";
  document.title = call ? `${words} · ${title}` : title;
  if (call?.dataset.call === known) return;
  known = call?.dataset.call;
  one("#alert").textContent = words;
  if (!call) return;
  scrollTo(0, 0);
  ring(3);
});
