// The shapes of what the server sends. Views, events and actions are those of docs/protocol.md, and the rest mirror the
// Go structs of the same names.

/** @typedef {number[]} Point inches east and north of the table's south-west corner */
/** @typedef {{min: Point, max: Point}} Box */
/** @typedef {Box & {kind: string, effects: string[]}} Piece */
/** @typedef {Record<"m" | "ws" | "bs" | "s" | "t" | "w" | "i" | "a" | "ld", number>} Profile */
/**
 * @typedef {{id: number, seat?: string, name: string, profile: Profile, traits?: string[], gear?: string[], save?: number,
 *   skills?: string[], spells?: string[],
 *   armour?: number[], radius: number, unit?: number, status: string, at?: Point, facing?: number, wounds: number,
 *   conditions?: string[], link?: number}} Model
 */
/** @typedef {{kind: string, model?: number, at: Point, facing: number, turn: number}} Marker */
/** @typedef {{kind: string, target?: number, on?: "unit" | "piece" | "quarter" | "spell", reach?: number}} Option */
/** @typedef {{kind: string, target?: number, to?: Point}} Action */
/** @typedef {{area: Box, hole?: Box, circle?: {at: Point, radius: number}}} Zone */
/** @typedef {{seat: string, question: string, actor?: number, subject?: number, options: Option[], zone?: Zone}} Decision */
/**
 * @typedef {{turn: number, turn_limit: number, min_turns?: number, active?: string, phase: string, terrain: Piece[],
 *   table: {width: number, depth: number}, models: Model[], markers: Marker[], decision: Decision | null}} View
 */
/**
 * @typedef {{type: string, turn: number, model?: number, target?: number, test?: string, dice?: number[], passed?: boolean,
 *   need?: number, seat?: string, phase?: string, marker?: string, path?: Point[], at?: Point, facing?: number,
 *   status?: string, wounds?: number, conditions?: string[]}} GameEvent
 */
/** @typedef {{shape: string, size?: number, words?: string}} Look */
/**
 * @typedef {{ground: string, quarters: boolean, conditions: Record<string, Look>, markers: Record<string, Look>,
 *   figures: Record<string, string>, alerts: string[]}} Vocabulary
 */
/** @typedef {View & {vocabulary: Vocabulary, squads: boolean}} Opening */
/** @typedef {{heading: string, text: string, event: number}} Sentence */
/** @typedef {{winners: string[] | null, result: string, returns: Record<string, number> | null, turns: number, details: Record<string, unknown> | null}} Outcome */
/** @typedef {{name: string, force: string, player: string}} Side */
/** @typedef {{decision: number, prompt: string, labels: string[], hints: boolean}} Ask */
/** @typedef {{action: Action, words: string, reasons: string[], path: Point[], chance: number, value: number}} Hint */
/** @typedef {{name: string, number: number, games: number, differs?: string}} Source */
/**
 * @typedef {{game: string, name: string, title: string, sides: Side[], seat: string, person?: string, secret: boolean, waiting: boolean,
 *   start?: Opening, view?: View, briefing?: string, events: GameEvent[], sentences: Sentence[], scores: {events: number, points: number[]}[],
 *   position?: number, ask?: Ask, outcome?: Outcome, seed?: string, source?: Source}} Report
 */
/**
 * @typedef {{name: string, title: string, about: string, seats: {name: string, force: string, agents: string[]}[],
 *   ground: string, table: View["table"], terrain: Piece[] | null}} Offer
 */
/** @typedef {{tables: Offer[], replay?: {name: string, number: number}}} Hello */

export {};
