/** The practice table. The address keeps the board, its calls and cards, and whether it is over. */

import { BiddingBox, BridgeAuction } from "../shared/auction.js";
import { callText, cardText, contractText, SEAT_NAMES, vulnerableText } from "../shared/cards.js";
import { address, fill, find, h, isTyping, pageData, remember } from "../shared/dom.js";
import { latest } from "../shared/server.js";
import { WorkStatus } from "../shared/status.js";
import { CardTable } from "../shared/table.js";
import { showReview } from "./review.js";

/** @import { Seating } from "../shared/table.js" */
/** @import { Board, Call, Position } from "../shared/types.js" */

/**
 * What the pupil may see.
 * @typedef {Omit<Board, "hands"> & Seating & {isYours: boolean, canUndo: boolean, legal: string[],
 *   legalCalls: string[], trumps: string, last: Position["trick"]}} View
 */

// The least times for which a computer player waits, so that the pupil can follow.
const PAUSE_MILLISECONDS = { call: 450, card: 550, trick: 1200 };

/** @type {{boards: number | null}} */
const { boards } = pageData();
const [table, box] = [find("card-table", CardTable), find("bidding-box", BiddingBox)];
const [dealing, thinking] = [find("#dealing", WorkStatus), find("#thinking", WorkStatus)];
const quickly = find("[name=quickly]", HTMLInputElement);
const choices = find("#choices", HTMLDetailsElement);
const [askView, askChoices] = [latest(), latest()];

/** @type {View | null} */
let view = null;
/** Counts what the user has done, so that a computer's move that was overtaken is dropped. */
let moment = 0;
let levelTyped = "";
/** Whether the keyboard was at the table, to give it back when the pupil's turn comes. */
let byKeyboard = false;

function game() {
  const { board, given, calls = "", played = "" } = address();
  return {
    board,
    given,
    calls: calls.split("-").filter(Boolean),
    played: played.match(/../g) ?? [],
  };
}

function interrupt() {
  dealing.clear();
  thinking.clear();
  return ++moment;
}

/**
 * Show the table after a change, and let the computer players go on until the pupil's turn.
 * @param {object} change
 */
async function play(change = {}) {
  const mine = interrupt();
  if (view) view.isYours = false;
  try {
    let next = await askView("/practise/show", { ...game(), ...change });
    while (next && mine === moment) {
      draw(next);
      if (next.isYours) return;
      const kind = !next.contract ? "call" : next.winner ? "trick" : "card";
      const wait = quickly.checked ? PAUSE_MILLISECONDS[kind] / 4 : PAUSE_MILLISECONDS[kind];
      const pause = new Promise((done) => setTimeout(done, wait));
      if (!next.turn) return pause.then(() => (mine === moment ? review() : undefined));
      next = await thinking.run("/practise/computer", game(), { label: "Thinking" });
      await pause;
    }
  } finally {
    if (mine === moment) find("#resume").hidden = !view?.turn || view.isYours;
  }
}

/** @param {View} seen */
function draw(seen) {
  view = seen;
  const { contract, isYours, turn, auction, last } = seen;
  const calls = auction.map(({ call }) => (call === "Pass" ? "P" : call));
  remember({ calls: calls.join("-") || null, played: seen.play.join("") || null, review: null });
  showPart("table");
  drawTable();
  const isBidding = Boolean(turn && !contract);
  box.hidden = !isBidding;
  find("#table").classList.toggle("bidding", isBidding);
  box.show(seen.legalCalls);
  levelTyped = "";
  find("#auction", BridgeAuction).show(seen, { asking: isBidding });
  const yours = isBidding
    ? "Your call"
    : turn === "S"
      ? "Your card"
      : "Your card, from North's hand";
  const theirs = turn
    ? `${SEAT_NAMES[turn]} to ${isBidding ? "call" : "play"}`
    : "The board is over";
  find("#prompt").textContent = isYours ? yours : theirs;
  find("#prompt").classList.toggle("muted", !isYours);
  fill(find("#advice"));
  const played = last.map(({ seat, card }) => h("span", {}, `${seat} `, cardText(card)));
  fill(find("#last"), played.length > 0 && [h("strong", {}, "Last trick"), ...played]);
  find("#hint").ariaDisabled = String(!isYours);
  find("#undo").ariaDisabled = String(!seen.canUndo);
  find("#finish").hidden = isBidding;
  find("#resume").hidden = true;
  choices.hidden = !isBidding;
  listChoices();
  const focused = document.activeElement;
  if (isYours && byKeyboard && (focused === document.body || focused?.matches(".felt"))) {
    find("button:enabled", HTMLElement, isBidding ? box : table).focus({ preventScroll: true });
  }
}

/** @param {string[]} marked */
function drawTable(marked = []) {
  if (!view) return;
  const { contract, dealer, turn, vulnerable, points } = view;
  find("#number").textContent = `Board ${view.number}`;
  table.show({
    ...view,
    marked,
    names: { S: "You" },
    points: view.play.length ? {} : points,
    middle: contract ? turn && `${SEAT_NAMES[turn]} leads` : `${SEAT_NAMES[dealer]} dealt`,
    corner: [
      contract && h("strong", {}, contractText(contract)),
      h("div", {}, vulnerableText(vulnerable)),
    ],
  });
}

/** @param {"table" | "review" | ""} shown */
function showPart(shown) {
  for (const part of ["table", "review"]) find(`#${part}`).hidden = part !== shown;
  const isLast = boards !== null && Number(address().number ?? 1) >= boards;
  find("#next").hidden = isLast || shown === "review";
  find("#onward").hidden = isLast;
}

async function listChoices() {
  const list = find("dl", HTMLElement, choices);
  fill(list);
  if (!choices.open || !view?.isYours || view.contract) return;
  /** @type {{calls: Call[]}} */
  const { calls } = await askChoices("/practise/choices", game());
  const rows = calls.map(({ call, explanation }) => [
    h("dt", {}, callText(call)),
    h("dd", {}, explanation),
  ]);
  fill(list, ...rows);
}

async function review() {
  const mine = interrupt();
  const status = find("#table").hidden ? dealing : thinking;
  const found = await status.run("/practise/review", game(), { label: "Reviewing" });
  if (mine !== moment) return;
  if (!found) return find("#resume").removeAttribute("hidden");
  remember({ review: 1 });
  view = null;
  find("#number").textContent = `Board ${found.board.number}`;
  showReview(found);
  showPart("review");
  find("#result").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function fromAddress() {
  interrupt();
  view = null;
  showPart("");
  if (!address().board) {
    const dealt = await dealing.run("/practise/deal", address(), { label: "Dealing" });
    if (!dealt) return;
    remember({ board: dealt.board, given: dealt.given || null, calls: dealt.calls.join("-") });
  }
  return address().review ? review() : play();
}

/** @param {number} number */
function dealBoard(number, push = true) {
  const gone = { board: null, given: null, calls: null, played: null, review: null, seed: null };
  remember({ ...gone, number }, { push });
  return fromAddress();
}

/** @param {string} name */
function makeCall(name) {
  if (view?.isYours && view.legalCalls.includes(name)) play({ calls: [...game().calls, name] });
}

async function hint() {
  if (!view?.isYours) return;
  const move = await thinking.run("/practise/hint", game(), { label: "Thinking" });
  if (!move) return;
  if (move.card) drawTable([move.card]);
  const told = move.card
    ? ["From what you can see, the computer would play ", cardText(move.card), "."]
    : [h("strong", {}, callText(move.call)), `: ${move.explanation}`];
  fill(find("#advice"), told);
}

const number = () => Number(address().number) || 1;
/** @type {Record<string, () => unknown>} */
const BUTTONS = {
  hint,
  undo: () => view?.canUndo && play({ undo: true }),
  finish: review,
  resume: () => play(),
  again: () => play({ calls: game().calls.slice(0, Number(game().given ?? 0)), played: [] }),
  next: () => dealBoard(number() + 1),
  onward: () => dealBoard(number() + 1),
};
for (const [id, act] of Object.entries(BUTTONS)) find(`#${id}`).addEventListener("click", act);

box.addEventListener("call", (event) =>
  makeCall(/** @type {CustomEvent<string>} */ (event).detail),
);
table.addEventListener("card", (event) => {
  const card = /** @type {CustomEvent<string>} */ (event).detail;
  if (view?.isYours) play({ played: [...game().played, card] });
});
document.addEventListener("pointerdown", () => {
  byKeyboard = false;
});
document.addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (!view?.isYours || view.contract || isTyping(event)) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toUpperCase();
  if (/^[1-7]$/.test(key)) {
    levelTyped = key;
    box.show(view.legalCalls, Number(key));
  } else if (key === "X") makeCall(view.legalCalls.includes("XX") ? "XX" : "X");
  else makeCall(key === "P" ? "Pass" : levelTyped + key.replace("N", "NT"));
});
choices.addEventListener("toggle", listChoices);
quickly.checked = localStorage.getItem("practise-quickly") === "true";
quickly.addEventListener("change", () =>
  localStorage.setItem("practise-quickly", String(quickly.checked)),
);
const keepsAuctions = document.querySelector("[name=bid]");
if (keepsAuctions instanceof HTMLInputElement) {
  keepsAuctions.checked = "bid" in address();
  keepsAuctions.addEventListener("change", () => {
    remember({ bid: keepsAuctions.checked ? 1 : null });
    return dealBoard(number(), false);
  });
}
addEventListener("popstate", fromAddress);
// Leaving the page dropped whatever a computer player was thinking about.
addEventListener("pageshow", (event) => event.persisted && fromAddress());
fromAddress();
