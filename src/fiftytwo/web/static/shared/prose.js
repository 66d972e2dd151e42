/** Commentary and explanations, with our symbols for their suits. */

import { callText, SUITS, suitSymbol } from "./cards.js";

/** @param {string} text A bid such as 2C gets its symbol too. */
export function prose(text) {
  return text.split(/(\b[1-7][SHDC]\b|[♠♥♦♣])/).map((part, place) => {
    if (place % 2 === 0) return part;
    const suit = SUITS["♠♥♦♣".indexOf(part)];
    return suit ? suitSymbol(suit) : callText(part);
  });
}
