// The shapes of simulator/games/payloads.py.

/**
 * @typedef {"white" | "black"} Colour
 * @typedef {{kind: Colour | "queen", x: number, y: number}} Coin
 * @typedef {{x: number, angle: number, speed: number}} Strike
 * @typedef {{name: string, text: string, points: number, boards_won: number, colour: Colour, coins_in: number,
 *            owed: number, games_won: number}} Side
 * @typedef {{side: number, computer: boolean, colour: Colour | null, spots: [number, number][],
 *            backward: boolean, place: [number, number] | null, may_waive: boolean,
 *            barred: import("../board/types.js").Wedge[]}} Turn
 * @typedef {{seq: number, coins: Coin[], strikes: number, turn: Turn | null, over: boolean,
 *            winner: number | null, sides: Side[], board: number, queen: string,
 *            board_to: number | null, game: number}} Scene
 * @typedef {{happened: string, do: string, why: string, laws: string[], readings: string[],
 *            centre: string[]}} Call
 * @typedef {{type: string, side: number | null, strike: Strike | null, motion: any, call: Call,
 *            scene: Scene}} Move
 * @typedef {{id: string, mode: string, level: string, rules: string, scene: Scene,
 *            call: Call | null, moves: Move[], yours: number[]}} Update
 * @typedef {{strike: Strike} | {place: {x: number, y: number}} | {waive: true}
 *           | {next_board: true}} Intent
 * @typedef {{name: string | null, title: string, how: string, why: string}} Explanation
 * @typedef {{strike: Strike, motion: any, explanation: Explanation}} Hint
 * @typedef {{won: number, lost: number, boards_won: number, boards_lost: number}} Tally
 * @typedef {{levels: Record<string, Tally>, two_players: Tally, best: number | null}} OwnRecord
 */

export {};
