/** The list of tricks, and the mistakes of the recorded play. */

import { cardText, SEAT_NAMES } from "../shared/cards.js";
import { classes, counted, h } from "../shared/dom.js";

/** @import { Seat } from "../shared/types.js" */

/** @typedef {{seat: Seat, card: string, cost: number, better: string[]}} Mistake */
/** @typedef {{mistakes: Mistake[], revoke: string | null}} Review */

/**
 * Each card leads to the moment after it was played.
 * @param {string[]} line
 * @param {number} at
 * @param {string[]} costly
 * @param {(at: number) => unknown} goTo
 */
export function trickRows(line, at, costly, goTo) {
  const buttons = line.map((card, place) => {
    const attributes = {
      class: classes(place >= at && "ahead", costly.includes(card) && "mistake"),
      "data-key": card,
      "aria-current": place === at - 1 ? "step" : null,
      tabindex: place === Math.max(0, at - 1) ? 0 : -1,
      onclick: () => goTo(place + 1),
    };
    const said = costly.includes(card) && h("span", { class: "unseen" }, ", a mistake");
    return h("button", attributes, cardText(card), said);
  });
  const rows = [];
  while (buttons.length) rows.push(h("li", {}, buttons.splice(0, 4)));
  return rows;
}

/**
 * Each leads to the moment before its card, when the choice was still open.
 * @param {Review} review
 * @param {string[]} play
 * @param {(at: number) => unknown} goTo
 */
export function mistakeNotes({ mistakes, revoke }, play, goTo) {
  /** @type {(card: string, words: (Node | string)[]) => HTMLElement} */
  const note = (card, words) => {
    const place = play.indexOf(card);
    const trick = h("strong", {}, `Trick ${Math.floor(place / 4) + 1}: `);
    const attributes = { class: "notice bad", "data-key": card, onclick: () => goTo(place) };
    return h("button", attributes, trick, words);
  };
  const notes = mistakes.map(({ seat, card, cost, better }) => {
    const named = better.slice(0, 4).flatMap((each) => [" ", cardText(each)]);
    const lost = ` cost ${counted(cost, "trick")}. Better:`;
    const more = better.length > 4 ? " …" : "";
    return note(card, [`${SEAT_NAMES[seat]}'s `, cardText(card), lost, ...named, more]);
  });
  if (revoke)
    notes.push(note(revoke, [cardText(revoke), " was a revoke, so the study ends there."]));
  if (notes.length || play.length < 2) return notes;
  return [h("p", { class: "notice good" }, "No card of the record cost a trick.")];
}
