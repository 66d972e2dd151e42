/** Hands and deals in small print, and the double-dummy table. */

import {
  callText,
  RANKS,
  resultText,
  SEAT_NAMES,
  SEATS,
  SUITS,
  suitSymbol,
  vulnerableText,
} from "./cards.js";
import { classes, counted, h, svg } from "./dom.js";

/** @import { Board, Contract, Par, Seat, TrickTable } from "./types.js" */

const STRAINS = ["C", "D", "H", "S", "NT"];
/** @type {Seat[]} */
const DECLARERS = ["N", "S", "E", "W"];

/**
 * A hand with a line for each suit, or all on one.
 * @param {string[]} cards
 */
export function writtenHand(cards, { inline = false } = {}) {
  const lines = SUITS.map((suit) => {
    const ranks = RANKS.filter((rank) => cards.includes(rank + suit)).join(" ");
    return h("div", {}, suitSymbol(suit), ranks.replace("T", "10") || "–");
  });
  return h("div", { class: classes("written", inline && "inline") }, lines);
}

/**
 * The four hands round a compass.
 * @param {Pick<Board, "hands" | "dealer" | "vulnerable"> & Partial<Pick<Board, "points">>} board
 */
export function diagram({ hands, dealer, vulnerable, points }, title = "") {
  const written = SEATS.map((seat) => {
    const cards = hands[seat];
    const named = { role: "group", "aria-label": SEAT_NAMES[seat] };
    const hand = h("div", named, cards && writtenHand(cards));
    hand.style.gridArea = seat;
    return hand;
  });
  const about = [h("strong", {}, title), `Dealer ${dealer}`, h("br"), vulnerableText(vulnerable)];
  const corner = h("div", { class: "about" }, about);
  const parts = [corner, ...written, compass(vulnerable), points && pointsCross(points)];
  return h("div", { class: "diagram" }, parts);
}

/** @param {Board["points"]} points */
function pointsCross(points) {
  const known = SEATS.filter((seat) => points[seat] !== null);
  const figures = known.map((seat) => {
    const figure = h("span", {}, points[seat]);
    figure.style.gridArea = seat;
    return figure;
  });
  const said = known.map((seat) => `${SEAT_NAMES[seat]} ${points[seat]}`).join(", ");
  const named = { class: "points", role: "img", "aria-label": `Points: ${said}` };
  return h("div", named, figures, h("small", {}, "pts"));
}

/** @param {string} vulnerable */
function compass(vulnerable) {
  const places = { N: [26, 11], E: [41, 26], S: [26, 41], W: [11, 26] };
  const marks = SEATS.flatMap((seat) => {
    const [x = 0, y = 0] = places[seat];
    return [
      vulnerable.includes(seat) && svg("circle", { class: "vulnerable", cx: x, cy: y, r: 8.5 }),
      svg("text", { x, y: y + 4 }, seat),
    ];
  });
  const attributes = { class: "compass", viewBox: "0 0 52 52", "aria-hidden": true };
  return svg("svg", attributes, svg("rect", { width: 52, height: 52, rx: 10 }), marks);
}

/**
 * The tricks that each declarer takes. With `pick`, each is a button.
 * @param {TrickTable} table
 * @param {{pick?: (seat: Seat, strain: string) => unknown, chosen?: string}} how
 *   `chosen` is a seat and a strain, as in `SNT`.
 */
export function trickTable(table, { pick, chosen } = {}) {
  /** @type {(seat: Seat, strain: string) => HTMLElement} */
  const cell = (seat, strain) => {
    const tricks = table[seat][strain] ?? 0;
    const button = {
      type: "button",
      "data-key": seat + strain,
      "aria-label": `${SEAT_NAMES[seat]} takes ${counted(tricks, "trick")} in ${strain}`,
      onclick: () => pick?.(seat, strain),
    };
    const kind = classes(tricks > 6 && "makes", chosen === seat + strain && "chosen");
    return h("td", { class: kind }, pick ? h("button", button, tricks) : tricks);
  };
  const heads = STRAINS.map((strain) => h("th", { scope: "col" }, callText(strain)));
  const rows = DECLARERS.map((seat) => {
    const cells = STRAINS.map((strain) => cell(seat, strain));
    return h("tr", {}, h("th", { scope: "row" }, seat), cells);
  });
  return h(
    "table",
    { class: "tricks", "aria-label": "Tricks with best play" },
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, rows),
  );
}

/**
 * Whether the contract makes with so many tricks, and by how much.
 * @param {Contract} contract
 * @param {number} tricks
 */
export function resultBadge({ name }, tricks, more = "") {
  const result = resultText(name, tricks, "makes");
  return h("span", { class: `badge ${result.endsWith("down") ? "bad" : "good"}` }, result + more);
}

/**
 * N–S +620: 4♠ by N–S.
 * @param {Par} par
 */
export function parText({ score, contracts }) {
  const named = contracts.flatMap((text, place) => {
    const [, by, name = text, result = ""] = text.match(/^(\w+) (\d[A-Z]+)(.*)$/) ?? [];
    const contract = [
      callText(name.replace(/NT?/, "NT")),
      result.replace("-", "−").replace("=", ""),
    ];
    return [
      place ? ", " : ": ",
      h("span", { class: "named" }, contract, by && ` by ${[...by].join("–")}`),
    ];
  });
  const points = score ? `${score > 0 ? "N–S" : "E–W"} +${Math.abs(score)}` : "0";
  return h("span", {}, h("strong", {}, points), named);
}
