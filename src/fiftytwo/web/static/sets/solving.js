/** The double-dummy table of the board that is being edited. It is shown, and not saved. */

import { cardText, contractText, SEATS, strainOf } from "../shared/cards.js";
import { parText, resultBadge, trickTable } from "../shared/diagram.js";
import { fill, find, h } from "../shared/dom.js";
import { Failure, latest } from "../shared/server.js";

/** @import { Board } from "../shared/types.js" */

// Boards that are only passed on the way down the list are not worth solving.
const PAUSE_MILLISECONDS = 60;

const ask = latest();
/** What the middle of the table says. */
export const outcome = h("span", { class: "outcome" });

let [wanted, timer] = ["", 0];
/** @type {Board | null} */
let shown = null;
/** @type {Pick<Board, "table" | "par"> | null} */
let solved = null;

/** @param {Board} board */
export function showSolved(board) {
  const { hands, dealer } = board;
  const vulnerable = board.vulnerable.replace("NESW", "all");
  const isWhole = SEATS.every((seat) => hands[seat]?.length === 13);
  const cards = SEATS.map((seat) => [...(hands[seat] ?? [])].sort());
  const question = JSON.stringify([cards, dealer, vulnerable]);
  find("#analysis").hidden = !isWhole;
  shown = board;
  if (question !== wanted) {
    [wanted, solved] = [question, null];
    clearTimeout(timer);
    const solve = () => {
      ask("/study/table", { hands, dealer, vulnerable }).then(
        (found) => question === wanted && draw(found),
        (error) => error instanceof Failure && fill(find("#par"), error.message),
      );
    };
    if (isWhole) timer = setTimeout(solve, PAUSE_MILLISECONDS);
  }
  draw(solved);
}

/** @param {typeof solved} found */
function draw(found) {
  solved = found;
  const { contract = null, play: [lead] = [], passedOut = false } = shown ?? {};
  const tricks = contract && found?.table?.[contract.declarer][strainOf(contract)];
  const badge = contract && tricks != null && resultBadge(contract, tricks);
  fill(
    outcome,
    contract
      ? h("strong", {}, contractText(contract))
      : passedOut
        ? "Passed out"
        : "No contract yet",
    lead && h("span", {}, "Lead ", cardText(lead)),
    contract && (badge || h("span", { class: "badge unsolved" }, "…")),
  );
  if (badge) badge.title = "With best play by all four";
  const chosen = contract ? contract.declarer + strainOf(contract) : "";
  fill(find("#table"), found?.table && trickTable(found.table, { chosen }));
  fill(find("#par"), found?.par && ["Par ", parText(found.par)]);
}
