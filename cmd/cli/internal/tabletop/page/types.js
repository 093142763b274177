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
/** @typedef {{kind: string, target?: number, on?: "unit" | "piece" | "quarter" | "spell", reach?: number} & Partial<Wording>} Option */
/** @typedef {{words: string, fails?: string, spots?: Point[]}} Wording */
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
/** @typedef {{of: string, key: string, title: string, words: string}} Entry */
/** @typedef {{goal: string, rules: string, basics: string[], legend: Entry[]}} Primer */
/** @typedef {View & {vocabulary: Vocabulary, squads: boolean, names: string[], primer?: Primer, agents?: string[][]}} Opening */
/** @typedef {{name: string, area?: Box, model?: number, seat?: string, holder?: number, contested?: boolean, words: string}} Holding */
/** @typedef {{words: string, marker?: Marker, bearing?: boolean, chits?: number[]}} Lesson */ // the format's own name
/**
 * @typedef {{scores: {seat: string, points: number, parts: {name: string, points: number}[]}[], situation: string, end: string,
 *   holdings: Holding[], learnt: Lesson[]}} Standing
 */
/** @typedef {{seen: number, standing: Standing}} Moment */
/** @typedef {{heading: string, text: string, event: number}} Sentence */
/** @typedef {{winners: string[] | null, result: string, returns: Record<string, number> | null, turns: number}} Outcome */
/** @typedef {{name: string, force: string, role: string, player: string}} Side */
/** @typedef {{prompt: string, offers: Wording[], hints: boolean, ways: string[]}} Ask */
/**
 * @typedef {{words: string, facts: string[] | null, path: Point[], interceptors?: number[], chargers?: number[], watchers?: number[],
 *   targets?: number[], fails?: string}} Preview
 */
/** @typedef {{options: {action: Action, words: string, reasons: string[], probability: number}[], value: number}} Advice */
/** @typedef {{dice: boolean, swing: number, from: number, to: number, seat?: string, actor?: number, deed?: string, instead?: string}} Turning */
/** @typedef {{seat: string, judged: boolean, curve: {position: number, value: number}[], luck: number, moments: Turning[]}} Review */
/** @typedef {{name: string, number: number, games: number, differs?: string, given?: boolean}} Source */
/**
 * @typedef {{game: string, edition: number, name: string, title: string, sides: Side[], seat: string, person?: string, secret: boolean,
 *   waiting: boolean, start?: Opening, view?: View, standing?: Standing, events: GameEvent[], sentences: Sentence[], standings?: Moment[],
 *   position?: number, decision: number, ask?: Ask, undo?: string, take_backs: number, unsaved?: string, outcome?: Outcome,
 *   result?: {headline: string, words: string}, aftermath?: {title: string, lines: string[]}[], seed?: string, source?: Source}} Report
 */
/** @typedef {{name: string, force: string, role: string, agents: string[]}} SeatOffer */
/**
 * @typedef {{name: string, title: string, about: string, seats: SeatOffer[], presets: string[] | null,
 *   ground: string, table: View["table"], terrain: Piece[] | null}} Offer
 */
/** @typedef {{tables: Offer[], max_roster: number, replay?: {name: string, number: number}}} Hello */
/** @typedef {{preset?: string, file?: string, data?: string}} ForceChoice */
/** @typedef {{name: string, cost: number, rating: number, groups: {count: number, name: string, profile: Profile, abilities: string[]}[]}} Mustered */
/** @typedef {{game: string, title: string, saved: string, sides: Side[] | null, person: number, turn: number, result: string, fault?: string}} Listing */

export {};
