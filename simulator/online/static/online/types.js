// The shapes of simulator/online/play/payloads.py.

/**
 * @typedef {{seated: boolean, rating: string | null, change: number | null, left_ms: number | null,
 *            runs_in_ms: number | null, wants_rematch: boolean}} Person
 * @typedef {import("../games/types.js").Update & {revision: number, clock: string,
 *            rated: boolean, players: Person[], due: {lapse: string, in_ms: number} | null,
 *            counts: boolean, may_abort: boolean, may_call_in_ms: number | null,
 *            ending: string | null, may_rematch: boolean, rematch: string | null}} OnlineUpdate
 */

export {};
