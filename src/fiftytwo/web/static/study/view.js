/** Which hands are shown, so that a class can be asked before it sees the answer. */

import { clockwise, SEATS } from "../shared/cards.js";

/** @import { Board, Contract, Seat } from "../shared/types.js" */

/**
 * The hands that `seats` may not see lie face down. One player sees dummy after the lead.
 * @param {string} seats Their letters, or none for all four.
 * @param {Pick<Board, "hands" | "points">} shown
 * @param {Contract | null} contract
 * @param {number} played
 */
export function seenBy(seats, { hands, points }, contract, played) {
  const dummy = contract && played > 0 && seats.length === 1 && clockwise(contract.declarer, 2);
  /** @type {Record<Seat, string[] | number | null>} */
  const seen = { ...hands };
  /** @type {Partial<Board["points"]>} */
  const counts = {};
  for (const seat of SEATS) {
    if (seats && !seats.includes(seat) && seat !== dummy) seen[seat] = hands[seat]?.length ?? null;
    else if (!played) counts[seat] = points[seat];
  }
  const bottom = /** @type {Seat} */ (seats.length === 1 ? seats : "S");
  return { hands: seen, points: counts, bottom };
}
