/**
 * What `boards.py` sends. A card is written as `AS` or `TH`, and a call as `1NT`, `Pass` or `X`.
 *
 * @typedef {"N" | "E" | "S" | "W"} Seat
 * @typedef {{call: string, alert?: boolean, explanation?: string}} Call
 * @typedef {{name: string, declarer: Seat}} Contract
 * @typedef {Record<Seat, Record<string, number>>} TrickTable
 * @typedef {{score: number, contracts: string[]}} Par
 *
 * @typedef {object} Board
 * @property {number} number
 * @property {Seat} dealer
 * @property {string} vulnerable The letters of the seats that are.
 * @property {Record<Seat, string[] | null>} hands
 * @property {Record<Seat, number | null>} points
 * @property {Record<Seat, string>} names
 * @property {Call[]} auction
 * @property {Contract | null} contract
 * @property {boolean} passedOut
 * @property {string[]} play
 * @property {number | null} result Declarer's tricks.
 * @property {string} title
 * @property {string} text
 * @property {TrickTable | null} table
 * @property {Par | null} par
 *
 * @typedef {object} Position
 * @property {Record<Seat, string[]>} hands
 * @property {{seat: Seat, card: string}[]} trick
 * @property {Seat | null} winner Of the trick on the table, once it is finished.
 * @property {Seat | null} turn
 * @property {string[]} legal
 * @property {{NS: number, EW: number}} won
 * @property {string} trumps
 */

export {};
