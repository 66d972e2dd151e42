/** The review of a board: the result, and then the pupil's calls and cards. */

import { BridgeAuction } from "../shared/auction.js";
import {
  callText,
  cardText,
  contractText,
  resultText,
  SEAT_NAMES,
  strainOf,
  withSymbols,
} from "../shared/cards.js";
import { diagram, parText, trickTable } from "../shared/diagram.js";
import { classes, counted, fill, find, h, icon } from "../shared/dom.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Board, Call, Seat } from "../shared/types.js" */

/** @typedef {{made: Call, advice: Call, agrees: boolean}} Check */
/** @typedef {{trick: number, seat: Seat, card: string, cost: number, better: string[], isYours: boolean, fromDummy: boolean, study: string, ask: string}} Mistake */
/** @typedef {{board: Board, model: Board, score: number, study: string, calls: Check[], mistakes: Mistake[]}} Review */

/** @param {Review} review */
export function showReview({ board, model, score, study, calls, mistakes }) {
  const { contract, result, play } = board;
  const points = `${score < 0 ? "−" : "+"}${Math.abs(score)}`;
  const outcome = contract && [
    contractText(contract),
    `, ${resultText(contract.name, result ?? 0)}`,
  ];
  fill(find("#result"), outcome ?? "Passed out");
  const rest =
    contract && play.length < 52 && `, with best play${play.length ? " for the rest" : ""}`;
  fill(
    find("#against-par"),
    `You score ${score ? points : 0}`,
    rest,
    ". Par is ",
    board.par && parText(board.par),
  );
  find("#study", HTMLAnchorElement).href = study;
  find("#lesson").hidden = !board.text;
  find("#lesson h2").textContent = board.title || "About this board";
  fill(find("#lesson p"), withSymbols(board.text));

  const agreed = calls.filter((each) => each.agrees).length;
  find("#calls").hidden = !calls.length;
  fill(
    find("#calls"),
    heading("Your calls", `${agreed} of ${calls.length} as the system`, agreed === calls.length),
    h("ul", { class: "checks" }, calls.map(callCheck)),
  );
  const lost = mistakes.filter((each) => each.isYours).reduce((sum, each) => sum + each.cost, 0);
  const hindsight =
    "These are judged with all four hands in view, so a card may still have been right.";
  find("#cards").hidden = !play.length;
  fill(
    find("#cards"),
    heading("Your cards", lost ? `${counted(lost, "trick")} dropped` : "No trick dropped", !lost),
    h("ul", { class: "checks" }, mistakes.map(cardCheck)),
    lost > 0 && h("small", {}, `${hindsight} Ask tries it from what you could see.`),
  );

  fill(find("#deal"), diagram(board, `Board ${board.number}`));
  find("#yours", BridgeAuction).show(board);
  find("#model").hidden = agreed === calls.length;
  find("#model bridge-auction", BridgeAuction).show(model);
  const chosen = contract ? contract.declarer + strainOf(contract) : "";
  fill(find("#best"), board.table && trickTable(board.table, { chosen }));
}

/**
 * @param {string} title
 * @param {string} tally
 * @param {boolean} isGood
 */
function heading(title, tally, isGood) {
  const badge = h("span", { class: classes("badge", isGood ? "good" : "warn") }, tally);
  return h("div", { class: "row apart" }, h("h2", {}, title), badge);
}

/**
 * @param {"good" | "bad" | "others"} tone
 * @param {Child} move
 * @param {(Child | Child[])[]} words
 */
function line(tone, move, ...words) {
  const mark = icon({ good: "check", bad: "close", others: "minus" }[tone]);
  return h("li", { class: tone }, mark, h("strong", {}, move), words.flat());
}

/** @param {Check} check */
function callCheck({ made, advice, agrees }) {
  const instead = !agrees && ["The system calls ", h("strong", {}, callText(advice.call)), ". "];
  const yours = !agrees && made.explanation && h("small", {}, `Your call: ${made.explanation}`);
  return line(
    agrees ? "good" : "bad",
    callText(made.call),
    h("p", {}, instead, advice.explanation, yours),
  );
}

/** @param {Mistake} mistake */
function cardCheck({ trick, seat, card, cost, better, isYours, fromDummy, study, ask }) {
  const whose = isYours ? "your card" : `${SEAT_NAMES[seat]}'s card`;
  const named = better.slice(0, 4).flatMap((each) => [" ", cardText(each)]);
  const told = `At trick ${trick}, ${whose}${fromDummy ? " from dummy" : ""} cost ${counted(cost, "trick")}. Better:`;
  const links = [h("a", { href: study }, "Study"), isYours && h("a", { href: ask }, "Ask")];
  return line(
    isYours ? "bad" : "others",
    cardText(card),
    h("p", {}, told, named, better.length > 4 && " …"),
    h("span", { class: "row" }, links),
  );
}
