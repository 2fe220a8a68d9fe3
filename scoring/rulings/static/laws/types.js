// The Laws' values as JSON: field for field the dataclasses of scoring.laws, which explain them.

/** @typedef {"white" | "black"} Colour */
/** @typedef {Colour | "queen"} Piece */
/** @typedef {Colour | "board" | "pending"} Queen */
/** @typedef {"none" | "queen" | "award" | "point"} Bonus */
/** @typedef {Record<Colour, number>} Counts */
/** @typedef {[number, number]} Score */

/** @typedef {{turn: Colour, men: Counts, owed: Counts, queen: Queen, opened: Record<Colour, boolean>,
 *   score: Counts, broken: boolean, break_misses: number, struck: boolean, dues: Counts,
 *   declines: number, returned: Counts, doubles: boolean}} Position */

/** @typedef {{game_points: number, boards: number | null, games: number, queen_value: number,
 *   queen_stops_at: number | null, minutes: number | null, level_game: string, change_sides: string,
 *   queen_with_last_man: string, queen_needs_cover: boolean}} Options */

/** @typedef {{key: string, laws: string[], reading_key: string}} Ground */
/** @typedef {{winner: Colour, points: Counts, on_demand: number, men: number, bonus: Bonus}} Result */
/** @typedef {{after: Position, grounds: Ground[], place: Counts, centre: Piece[],
 *   result: Result | null, void: boolean}} Ruling */

/** @typedef {{key: string, [placeholder: string]: unknown}} Fact */
/** @typedef {{topic: string, fact: Fact, laws: string[]}} Outcome */
/** @typedef {{happened: Fact[], do: Fact[], grounds: Ground[], place: Counts, centre: Piece[],
 *   outcomes: Outcome[]}} Verdict */

/** @typedef {{type: "stroke", white: number, black: number, queen: boolean, striker: boolean,
 *   improper: boolean, touched: boolean, jumped: Piece[], striker_jumped: boolean}} Stroke */
/** @typedef {{type: "violation", by?: Colour | null, what?: string | null, seat?: number | null}} Violation */
/** @typedef {{type: "forfeit", by: Colour, what?: string | null}} Forfeit */
/** @typedef {Stroke | Violation | Forfeit | {type: "waive", by: Colour} | {type: "no_room", colour: Colour}
 *   | {type: "decline"} | {type: "void", what: string}} BoardEvent */

/** @typedef {{winner: number, men: number, queen: number | null, award: string | null, demanded: number,
 *   slam: boolean, scattered: boolean, queen_pending: boolean}} BoardResult */
/** @typedef {{by: number, stake: string, what: string}} Concede */
/** @typedef {{result: BoardResult, bonus: Bonus, breaker: number | null, strokes: boolean, points: number,
 *   demanded: number, standing: string, loser_points: number}} Board */
/** @typedef {{game: number, breaker: number, position: Position, turns: number, ended: Board | null,
 *   on_demand: number}} Play */
/** @typedef {{boards: Board[], score: Score, over: boolean, winner: number | null, started: boolean,
 *   declared: boolean, conceded: Concede | null, limit: number | null, extra_breaker: number | null,
 *   sides_changed: boolean, queried: boolean, void: boolean, shoot_out: number | null,
 *   partner_breaks: boolean}} Game */
/** @typedef {{options: Options, seats: number, first_break: number, games: Game[], plays: Play[],
 *   conceded: Concede | null, over: boolean, winner: number | null,
 *   signed: {umpire: string, remarks: string} | null, rules: string, simulated: boolean,
 *   aborted: boolean, partner_opened: boolean}} Match */

/** An event as the API takes it, with any field that has a default left out.
 * @typedef {{type: string, [field: string]: any}} Entry */
/** @typedef {[Match, Verdict]} Decided */

export {};
