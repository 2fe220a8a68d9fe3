/** Synthesises the clicks: a burst of noise for the contact, and a few ringing modes. */

import { MAX_SPEED } from "./geometry.js";

/** Each mode is [hertz, seconds to fade, strength, delay]. */
const VOICES = {
  disc: {
    noise: 0.55,
    modes: [
      [2350, 0.009, 0.55, 0],
      [3720, 0.006, 0.4, 0],
      [5600, 0.003, 0.25, 0],
      [820, 0.012, 0.2, 0],
    ],
  },
  frame: {
    noise: 0.3,
    modes: [
      [210, 0.035, 0.55, 0],
      [480, 0.02, 0.45, 0],
      [1250, 0.008, 0.35, 0],
    ],
  },
  pocket: {
    noise: 0.1,
    modes: [
      [900, 0.008, 0.3, 0],
      [150, 0.05, 0.7, 0.07],
      [330, 0.03, 0.35, 0.07],
      [1900, 0.006, 0.2, 0.15],
    ],
  },
  flick: {
    noise: 0.2,
    modes: [
      [640, 0.01, 0.35, 0],
      [1500, 0.005, 0.2, 0],
    ],
  },
};
const SECONDS = 0.3;

/** @typedef {keyof typeof VOICES} Voice */

/** @param {AudioContext} audio @param {Voice} voice */
function record(audio, voice) {
  const { noise, modes } = VOICES[voice];
  const buffer = audio.createBuffer(1, SECONDS * audio.sampleRate, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let index = 0; index < samples.length; index++) {
    const time = index / audio.sampleRate;
    let level = noise * (Math.random() * 2 - 1) * Math.exp(-time / 0.0018);
    for (const [hertz, fade, strength, delay] of modes) {
      const age = time - delay;
      if (age > 0) level += strength * Math.sin(2 * Math.PI * hertz * age) * Math.exp(-age / fade);
    }
    samples[index] = level * 0.7;
  }
  return buffer;
}

export class Sound {
  on = true;
  /** @type {{audio: AudioContext, out: AudioNode} | undefined} */
  #line;
  /** @type {Partial<Record<Voice, AudioBuffer>>} */
  #recorded = {};

  constructor() {
    // Browsers allow sound only from a gesture, and a touch counts as one when it ends.
    for (const type of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(type, () => this.#wake(), { capture: true });
    }
  }

  #wake() {
    if (!this.on) return;
    if (!this.#line) {
      const audio = new AudioContext();
      // A break is dozens of clicks at once, which would clip.
      const out = audio.createDynamicsCompressor();
      out.connect(audio.destination);
      this.#line = { audio, out };
    }
    if (this.#line.audio.state !== "running") void this.#line.audio.resume();
  }

  /** @param {Voice} voice @param {number} speed In mm/s. @param {number} delay In seconds. */
  click(voice, speed, delay = 0) {
    if (!this.on || document.hidden || this.#line?.audio.state !== "running") return;
    const { audio, out } = this.#line;
    const force = Math.min(1, speed / MAX_SPEED);
    const source = new AudioBufferSourceNode(audio, {
      buffer: (this.#recorded[voice] ??= record(audio, voice)),
      playbackRate: 0.88 + 0.16 * force + 0.08 * Math.random(),
    });
    const gain = voice === "pocket" ? 0.55 + 0.4 * force : force ** 0.6;
    source.connect(new GainNode(audio, { gain })).connect(out);
    source.start(audio.currentTime + Math.max(0, delay));
  }
}
