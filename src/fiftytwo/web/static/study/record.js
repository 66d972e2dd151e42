/** The list of tricks, with the mistakes of the recorded play. */

import { cardText, SEAT_NAMES } from "../shared/cards.js";
import { classes, counted, h } from "../shared/dom.js";

/** @import { Seat } from "../shared/types.js" */

/** @typedef {{seat: Seat, card: string, cost: number, better: string[]}} Mistake */
/** @typedef {{mistakes: Mistake[], revoke: string | null}} Review */
/**
 * @typedef {object} Line
 * @property {string[]} cards
 * @property {number} at How many of them have been played.
 * @property {number} recorded How many are as in the record, of which `review` and `remarks` speak.
 * @property {Review | null} review
 * @property {Record<number, string[]>} remarks
 * @property {(card: string) => Seat | undefined} holder
 * @property {(at: number) => unknown} goTo
 */

const BETTER_CARDS_NAMED = 4;

/**
 * A card leads to the moment after it, and a mistake to the moment when the choice was still open.
 * @param {Line} line
 */
export function trickRows(line) {
  const { cards, holder } = line;
  return Array.from({ length: Math.ceil(cards.length / 4) }, (_, trick) => {
    const places = cards.slice(4 * trick, 4 * trick + 4).map((_, turn) => 4 * trick + turn);
    const leader = holder(cards[4 * trick] ?? "");
    return h(
      "li",
      {},
      h("small", {}, trick + 1),
      h("small", { title: leader && `${SEAT_NAMES[leader]} leads` }, leader),
      places.map((place) => cardButton(line, place)),
      places.map((place) => slipButton(line, place)),
    );
  });
}

/**
 * @param {Line} line
 * @param {number} place
 */
function cardButton(line, place) {
  const { cards, at, recorded, remarks, holder, goTo } = line;
  const [card = "", nextLead = ""] = [cards[place], cards[place - (place % 4) + 4]];
  const isSlip = slipWords(line, place) !== null;
  const attributes = {
    class: classes(
      place >= at && "ahead",
      isSlip && "mistake",
      holder(card) && holder(card) === holder(nextLead) && "won",
      place < recorded && remarks[place + 1] && "remarked",
    ),
    "data-key": `${place} ${card}`,
    "aria-current": place === at - 1 ? "step" : null,
    tabindex: place === Math.max(0, at - 1) ? 0 : -1,
    onclick: () => goTo(place + 1),
  };
  const said = isSlip && h("span", { class: "unseen" }, ", a mistake");
  return h("button", attributes, cardText(card), said);
}

/**
 * @param {Line} line
 * @param {number} place
 */
function slipButton(line, place) {
  const words = slipWords(line, place);
  const attributes = { class: "slip", "data-key": `slip ${place}` };
  return words && h("button", { ...attributes, onclick: () => line.goTo(place) }, words);
}

/**
 * @param {Line} line
 * @param {number} place
 */
function slipWords({ cards, recorded, review }, place) {
  const card = cards[place] ?? "";
  if (place >= recorded) return null;
  if (card === review?.revoke) return [cardText(card), " was a revoke, so the study ends there."];
  const mistake = review?.mistakes.find((each) => each.card === card);
  if (!mistake) return null;
  const { seat, cost, better } = mistake;
  return [
    `${SEAT_NAMES[seat]} lost ${counted(cost, "trick")}. Better:`,
    ...better.slice(0, BETTER_CARDS_NAMED).flatMap((each) => [" ", cardText(each)]),
    better.length > BETTER_CARDS_NAMED ? " …" : "",
  ];
}

/** @param {Review} review */
export function verdict({ mistakes, revoke }) {
  const count = mistakes.length + Number(revoke !== null);
  const words = count ? counted(count, "mistake") : "No mistakes";
  return h("span", { class: `badge ${count ? "bad" : "good"}` }, words);
}
