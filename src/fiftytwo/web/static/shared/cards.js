/** Our cards, and the symbols of suits in text. The shapes are in `sprites.html`. */

import { classes, h, svg } from "./dom.js";

/** @import { Contract, Seat } from "./types.js" */

export const SUITS = ["S", "H", "D", "C"];
export const RANKS = [..."AKQJT98765432"];
/** @type {Seat[]} */
export const SEATS = ["N", "E", "S", "W"];
export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };

/** @type {Record<string, string>} */
const SUIT_NAMES = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };

/**
 * The seat so many places to the left.
 * @param {Seat} seat
 */
export function clockwise(seat, places = 1) {
  return /** @type {Seat} */ (SEATS[(SEATS.indexOf(seat) + places) % 4]);
}

/**
 * `queen of hearts`.
 * @param {string} card
 */
export function cardName([rank = "", suit = ""]) {
  return `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

/**
 * A card's face, as wide as `--card`. Its left edge names it in a fan; with `stacked`, its top
 * edge names it in a column.
 * @param {string} card
 */
export function cardFace(card, { stacked = false } = {}) {
  const [rank = "", suit = ""] = card;
  /** @type {(name: string, x: number, y: number, width: number, kind?: string) => Element} */
  const use = (name, x, y, width, kind) =>
    svg("use", { href: `#${name}`, x, y, width, height: width, class: kind });
  const [middle, top] = stacked ? [50, 50] : [67, 48];
  const picture = "KQJ".includes(rank)
    ? [
        svg("rect", { class: "frame", x: middle - 27, y: top, width: 54, height: 84, rx: 6 }),
        use(`court-${rank}`, middle - 23, top - 1, 46, "court"),
        use(`suit-${suit}`, middle - 18, top + 42, 36),
      ]
    : [stacked ? use(`suit-${suit}`, 19, 62, 62) : use(`suit-${suit}`, 42, 79, 51)];
  return svg(
    "svg",
    {
      class: classes("card", "HD".includes(suit) && "red"),
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": cardName(card),
    },
    svg("use", { href: `#rank-${rank}`, class: "rank", transform: "translate(10 10) scale(1.05)" }),
    stacked ? use(`suit-${suit}`, 60, 8, 33) : use(`suit-${suit}`, 7, 47, 27),
    svg("g", { class: "picture" }, picture),
  );
}

export function cardBack() {
  return h("span", { class: "card back" });
}

/** @param {string} suit */
export function suitSymbol(suit) {
  const attributes = { class: `suit suit-${suit}`, role: "img", "aria-label": SUIT_NAMES[suit] };
  return svg("svg", attributes, svg("use", { href: `#suit-${suit}` }));
}

/**
 * A card in a line of text: ♥Q.
 * @param {string} card
 */
export function cardText([rank = "", suit = ""]) {
  return h("span", { class: "named" }, suitSymbol(suit), rank === "T" ? "10" : rank);
}

/**
 * A call, a strain or a contract's name in a line of text: 4♠X.
 * @param {string} name
 */
export function callText(name) {
  const [, level, suit, doubled] = name.match(/^(\d?)([SHDC])(X*)$/) ?? [];
  return h("span", { class: "named" }, suit ? [level, suitSymbol(suit), doubled] : name);
}

/**
 * Words with our symbols for their suits, in a bid such as 2C too.
 * @param {string} text
 */
export function withSymbols(text) {
  const marked = /([♠♥♦♣][2-9TJQKA]*(?![a-z])|\b[1-7](?:[SHDC]\b|[♠♥♦♣]))/;
  return text.split(marked).map((part, place) => {
    if (place % 2 === 0) return part;
    const plain = part.replace(/[♠♥♦♣]/, (symbol) => SUITS["♠♥♦♣".indexOf(symbol)] ?? "");
    if (/^\d/.test(plain)) return callText(plain);
    const ranks = plain.slice(1).replace("T", "10\u2009").trim();
    return h("span", { class: "named" }, suitSymbol(plain.charAt(0)), ranks);
  });
}

/**
 * 4♠ by South.
 * @param {Contract} contract
 */
export function contractText({ name, declarer }) {
  return h("span", { class: "named" }, callText(name), ` by ${SEAT_NAMES[declarer]}`);
}

/**
 * `made +1` or `2 down`.
 * @param {string} name A contract's.
 * @param {number} tricks
 */
export function resultText(name, tricks, made = "made") {
  const over = tricks - 6 - Number(name[0]);
  return over < 0 ? `${-over} down` : over ? `${made} +${over}` : made;
}

/**
 * `NT` for 3NTX.
 * @param {Contract} contract
 */
export function strainOf({ name }) {
  return name.slice(1).replace(/X/g, "");
}

/** @param {string} vulnerable The letters of the seats that are. */
export function vulnerableText(vulnerable) {
  return `${{ "": "None", NS: "N–S", EW: "E–W" }[vulnerable] ?? "All"} vul`;
}
