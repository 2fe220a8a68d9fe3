// A position as part of an address: "w12.5_-30q0_0" is a white coin and the queen, in millimetres.

/** @import { Coin, Colour } from "../board/types.js" */

/** @type {Record<string, Colour>} */
const KINDS = { w: "white", b: "black", q: "queen" };
const COIN = /([wbq])(-?\d{1,3}(?:\.\d)?)_(-?\d{1,3}(?:\.\d)?)/g;

/** @param {number} length */
export const tenths = (length) => Math.round(10 * length) / 10;

/** @param {Coin[]} coins */
const spell = (coins) => coins.map(({ kind, x, y }) => `${kind[0]}${tenths(x)}_${tenths(y)}`).join("");

/** @param {string} text @returns {Coin[] | null} Null if it is not a position. */
export function read(text) {
  if (text.replace(COIN, "")) return null;
  return [...text.matchAll(COIN)].map(([, letter, x, y]) => ({ kind: KINDS[letter], x: Number(x), y: Number(y) }));
}

/** @param {{coins: Coin[], colour?: string | null, backward: boolean}} setting */
export function queryOf({ coins, colour, backward }) {
  const query = new URLSearchParams({ coins: spell(coins) });
  if (colour) query.set("colour", colour);
  if (backward) query.set("backward", "1");
  return `?${query}`;
}
