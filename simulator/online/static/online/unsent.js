// A move that the server has not answered yet. It outlives its tab, and any tab may send it.

/** @typedef {import("../games/types.js").Intent & {id: string, seq: number}} Sent */

export class Unsent {
  /** @param {string} game */
  constructor(game) {
    this.key = `carrom.online.${game}`;
  }

  /** @returns {Sent | null} */
  get move() {
    return JSON.parse(localStorage.getItem(this.key) ?? "null");
  }

  /** @param {Sent} move */
  keep(move) {
    localStorage.setItem(this.key, JSON.stringify(move));
  }

  /** A late answer must not take a later move with it. @param {Sent} move */
  drop({ id }) {
    if (this.move?.id === id) localStorage.removeItem(this.key);
  }
}
