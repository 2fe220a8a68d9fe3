// The coins in the editor, the one that is chosen, and the way back.

import { roomNear } from "./room.js";

/** @import { Coin, Colour, Point } from "../board/types.js" */

/** @type {Record<Colour, number>} */
export const MOST = { white: 9, black: 9, queen: 1 };

export class Layout {
  /** @type {Coin[]} */
  coins = [];
  /** @type {Coin | null} */
  chosen = null;
  /** @type {Coin[][]} */
  past = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {Colour} kind */
  count = (kind) => this.coins.filter((coin) => coin.kind === kind).length;

  /** Call before a change that Undo should take back as one. */
  remember() {
    this.past.push(structuredClone(this.coins));
  }

  undo() {
    this.set(this.past.pop() ?? this.coins);
  }

  /** Coins that overlap are eased apart. @param {Coin[]} coins */
  set(coins) {
    this.coins = [];
    for (const coin of coins) this.coins.push({ kind: coin.kind, ...roomNear(coin, this.coins) });
    this.choose(null);
  }

  /** @param {Coin | null} coin */
  choose(coin) {
    this.chosen = coin;
    this.changed();
  }

  /** @param {Colour} kind @param {Point} point @returns {boolean} There was one left to add. */
  add(kind, point) {
    if (this.count(kind) >= MOST[kind]) return false;
    this.remember();
    const coin = { kind, ...roomNear(point, this.coins) };
    this.coins.push(coin);
    this.choose(coin);
    return true;
  }

  /** Take the chosen coin as near to a point as there is room. @param {Point} point */
  move(point) {
    const { chosen } = this;
    if (!chosen) return;
    Object.assign(chosen, roomNear(point, this.coins.filter((coin) => coin !== chosen)));
    this.changed();
  }

  remove() {
    if (!this.chosen) return;
    this.remember();
    this.set(this.coins.filter((coin) => coin !== this.chosen));
  }
}
