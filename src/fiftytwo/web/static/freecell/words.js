/** The game's words, as a page shows them. */

import { cardName, cardText } from "../shared/cards.js";
import { kindOf } from "./layout.js";

/** @type {Record<string, string>} */
const FOUNDATIONS = { S: "Spades", H: "Hearts", D: "Diamonds", C: "Clubs" };

/** @param {string} place */
export function placeName(place) {
  const names = {
    column: `Column ${place}`,
    cell: `Cell ${place}`,
    home: `${FOUNDATIONS[place]} at home`,
  };
  return names[kindOf(place)];
}

/**
 * The library's text, with a symbol for the suit of each card that it names.
 * @param {string} text
 */
export function withSuits(text) {
  return text.split(/\b([2-9TJQKA][SHDC])\b/).map((part, at) => (at % 2 ? cardText(part) : part));
}

/**
 * The same for a screen reader.
 * @param {string} text
 */
export function spoken(text) {
  return text.replace(/\b[2-9TJQKA][SHDC]\b/g, cardName);
}

/**
 * `1:30`, or `1:01:30`.
 * @param {number} seconds
 */
export function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (count = 0) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}
