// Reaching a player who is looking elsewhere.

import { preferences } from "../games/preferences.js";
import { pause } from "../site/client.js";

const CHIME_MS = 700;

const title = document.title;
/** @type {AudioContext | undefined} */
let audio;

/** Put words before the page's title, or with "" take them away. @param {string} words */
export function headline(words) {
  const wanted = words ? `● ${words} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
}

/** Two soft notes. Unlike the board's clicks, they sound from a hidden tab too. */
export function chime() {
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [frequency, delay] of [[660, 0], [880, 0.12]]) {
    const at = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.12 });
    volume.gain.setTargetAtTime(0, at, 0.08);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.6);
  }
}

/** Before a page leaves for a game that has begun, since the next page may not be allowed a sound. */
export async function summon() {
  if (!document.hidden) return;
  chime();
  await pause(CHIME_MS);
}
