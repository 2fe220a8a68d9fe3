/** Gets from one position to another without a stroke: coins glide, drop in or are lifted off. */

/** @import { Coin, Disc } from "./types.js" */
import { between, distance, ease } from "./plane.js";

/** Nearer than this, in millimetres, a coin has not moved. */
const STILL = 0.05;

/**
 * @param {Coin[]} before
 * @param {Coin[]} after
 * @returns {((share: number) => Disc[]) | null} Null when there is nothing to see.
 */
export function glide(before, after) {
  const nearestFirst = after
    .flatMap((to) => before.filter(({ kind }) => kind === to.kind).map((from) => ({ from, to })))
    .sort((a, b) => distance(a.from, a.to) - distance(b.from, b.to));
  const [gone, come] = [new Set(before), new Set(after)];
  const moves = nearestFirst.filter(
    ({ from, to }) => gone.has(from) && come.has(to) && gone.delete(from) && come.delete(to),
  );
  if (!gone.size && !come.size && moves.every(({ from, to }) => distance(from, to) < STILL))
    return null;

  return (share) => {
    const fall = Math.min(1, share / 0.75);
    const bounce = 9 * Math.sin(Math.max(0, share - 0.75) * 4 * Math.PI);
    return [
      ...moves.map(({ from, to }) => ({ kind: to.kind, ...between(from, to, ease(share)) })),
      ...[...come].map((coin) => ({
        ...coin,
        lift: 260 * (1 - fall ** 2) + bounce,
        alpha: ease(share, 0, 0.3),
      })),
      ...[...gone].map((coin) => ({ ...coin, lift: 60 * share, alpha: 1 - ease(share, 0, 0.5) })),
    ];
  };
}
