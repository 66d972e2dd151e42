/** Study a board. The address keeps the contract, the `line` of play, and how far along it we are. */

import { BridgeAuction } from "../shared/auction.js";
import { callText, clockwise, SEAT_NAMES, SEATS, vulnerableText } from "../shared/cards.js";
import { parText, trickTable } from "../shared/diagram.js";
import { address, counted, fill, find, h, isTyping, pageData, remember } from "../shared/dom.js";
import { call, Failure, go, latest } from "../shared/server.js";
import { notice, WorkStatus } from "../shared/status.js";
import { CardTable } from "../shared/table.js";
import { mistakeNotes, trickRows } from "./record.js";

/** @import { Board, Contract, Position, Seat } from "../shared/types.js" */
/** @import { Review } from "./record.js" */

/** @type {{board: Board, packed: string, isWhole: boolean, start: {trumps: string, leader: Seat} | null}} */
const { board, packed, isWhole, start } = pageData();
const table = find("card-table", CardTable);
const solving = find("#solving", WorkStatus);
const showsWorth = find("[name=worth]", HTMLInputElement);
const askPosition = latest();

/** @type {Contract | null} One that the user has picked in place of the board's own. */
let other = null;
let line = board.play;
let at = 0;
/** @type {Position | null} */
let position = null;
/** @type {Review | null} */
let review = null;

/** The contract's trumps and leader, with the hands and the cards played so far. */
function question() {
  const trumps = other?.name.slice(1).replace(/X/g, "");
  const game = other ? { trumps, leader: clockwise(other.declarer) } : start;
  return game && { ...game, hands: board.hands, played: line.slice(0, at) };
}

/** For how many cards the line is the recorded play. */
function recordedCards() {
  const differs = board.play.findIndex((card, place) => card !== line[place]);
  return other ? 0 : differs < 0 ? board.play.length : differs;
}

/** @param {number} place */
async function goTo(place) {
  const revoke = other || !review?.revoke ? -1 : board.play.indexOf(review.revoke);
  const end = revoke >= 0 && recordedCards() > revoke ? revoke : line.length;
  at = Math.max(0, Math.min(place, end));
  const isRecord = !other && line.join() === board.play.join();
  remember({
    contract: other && `${other.name}-${other.declarer}`,
    line: isRecord ? null : line.join(""),
    after: at || null,
  });
  drawPlay();
  solving.clear();
  const asked = question();
  if (!asked) return drawTable();
  try {
    position = await askPosition("/study/position", asked);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (!position) drawTable();
    return solving.append(notice(error.message, "bad"));
  }
  drawTable();
  find("#outcome").classList.add("stale");
  const contract = other ?? board.contract;
  const scoring = contract && {
    contract: `${contract.name}-${contract.declarer}`,
    vulnerable: board.vulnerable.includes(contract.declarer),
  };
  if (!showsWorth.checked) return fill(find("#outcome"));
  const found = await solving.run("/study/worth", { ...asked, ...scoring }, { label: "Solving" });
  if (!found) return;
  drawTable(found.cards);
  find("#outcome").classList.remove("stale");
  fill(find("#outcome"), contract && outcomeText(contract, found.outcome));
}

/**
 * @param {Contract} contract
 * @param {{tricks: number, score: number}} outcome
 */
function outcomeText({ name, declarer }, { tricks, score }) {
  const over = tricks - 6 - Number(name[0]);
  const result = over < 0 ? `${-over} down` : over ? `made +${over}` : "made";
  return [
    `${position?.turn ? "With best play " : ""}${SEAT_NAMES[declarer]} takes ${counted(tricks, "trick")} `,
    h(
      "span",
      { class: `badge ${over < 0 ? "bad" : "good"}` },
      `${result}, ${score > 0 ? "+" : "−"}${Math.abs(score)}`,
    ),
  ];
}

/** @param {Record<string, number>} [worth] */
function drawTable(worth) {
  const contract = other ?? board.contract;
  const isKnown = SEATS.every((seat) => board.hands[seat]);
  const waiting = isKnown ? "There is no contract to play" : "It takes all four hands to play";
  table.show({
    ...board,
    ...position,
    points: at ? {} : board.points,
    worth,
    marked: at && at < recordedCards() ? board.play.slice(at, at + 1) : [],
    corner: [
      contract && h("strong", {}, callText(contract.name), ` ${contract.declarer}`),
      h("div", {}, vulnerableText(board.vulnerable)),
    ],
    middle: position?.turn ? `${SEAT_NAMES[position.turn]} leads` : waiting,
  });
}

function drawPlay() {
  const canPlay = question() !== null;
  const recorded = recordedCards();
  const costly = [...(review?.mistakes.map(({ card }) => card) ?? []), review?.revoke ?? ""];
  const marked = costly.filter((card) => board.play.slice(0, recorded).includes(card));
  fill(find("#tricks"), trickRows(line, at, marked, goTo));
  fill(find("#mistakes"), review && mistakeNotes(review, board.play, goToRecord));
  const hasLeft = board.play.length > recorded || (other !== null && start !== null);
  find("#recorded").hidden = !hasLeft;
  const claimed = board.result !== null && !hasLeft && board.play.length < 52;
  find("#play-hint").textContent = claimed
    ? `At the table, declarer took ${counted(board.result ?? 0, "trick")}.`
    : line.length > 1 || !canPlay
      ? ""
      : "Pick any card to play it, or go forward to see the best.";
  find("#controls").hidden = !canPlay;
  find("#play").hidden = !canPlay && !line.length;
  const cards = 4 * (board.hands.N?.length ?? 0);
  for (const id of ["#first", "#back"]) find(id).ariaDisabled = String(at === 0);
  for (const id of ["#next", "#last"]) find(id).ariaDisabled = String(at === cards);
}

function drawAnalysis() {
  const contract = other ?? board.contract;
  const chosen = contract ? contract.declarer + contract.name.slice(1).replace(/X/g, "") : "";
  fill(find("#table"), board.table && trickTable(board.table, { pick, chosen }));
  fill(find("#par"), board.par && ["Par ", parText(board.par)]);
}

/**
 * Play the highest contract that this seat makes in this strain.
 * @param {Seat} declarer
 * @param {string} strain
 */
function pick(declarer, strain) {
  const level = Math.max(1, (board.table?.[declarer][strain] ?? 0) - 6);
  const own = board.contract;
  const isOwn = own?.declarer === declarer && own.name.slice(1).replace(/X/g, "") === strain;
  return playIn(isOwn ? null : { name: level + strain, declarer });
}

/** @param {Contract | null} contract */
function playIn(contract, place = 0) {
  [other, line] = [contract, contract ? [] : board.play];
  drawAnalysis();
  return goTo(place);
}

/** @param {number} place */
function goToRecord(place) {
  return playIn(null, place);
}

/**
 * Past the end of the line, the solver carries it on.
 * @param {number} cards
 */
async function forward(cards) {
  const asked = question();
  if (at === line.length && asked) {
    const best = await solving.run("/study/line", asked, { label: "Solving" });
    if (!best) return;
    line = [...asked.played, ...best.cards];
  }
  return goTo(at + cards);
}

async function analyse() {
  const onPartial = (/** @type {Board} */ solved) => {
    [board.table, board.par] = [solved.table, solved.par];
    drawAnalysis();
    if (question()) return;
    const [, side = "N", name = "1NT"] =
      solved.par?.contracts[0]?.match(/^(\w)\w? (\d[A-Z]+)/) ?? [];
    playIn({ name: name.replace(/NT?/, "NT"), declarer: /** @type {Seat} */ (side) });
  };
  const status = find("#analysing", WorkStatus);
  review = await status.run("/study/analyse", { board: packed }, { label: "Solving", onPartial });
  drawPlay();
}

/** @type {Record<string, () => unknown>} */
const MOVES = {
  first: () => goTo(0),
  back: () => goTo(at - 1),
  next: () => forward(1),
  last: () => forward(52),
  recorded: () => goToRecord(Math.min(at, recordedCards())),
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };

for (const [id, move] of Object.entries(MOVES)) find(`#${id}`).addEventListener("click", move);
document.addEventListener("keydown", (event) => {
  const move = MOVES[KEYS[event.key] ?? ""];
  if (!move || isTyping(event) || event.altKey || event.metaKey) return;
  event.preventDefault();
  return move();
});
table.addEventListener("card", (event) => {
  const card = /** @type {CustomEvent<string>} */ (event).detail;
  // A second click can come before the table has been drawn again.
  const shown =
    4 * (board.hands.N?.length ?? 0) - Object.values(position?.hands ?? {}).flat().length;
  if (shown !== at) return;
  const isRecorded = !other && at <= recordedCards() && card === board.play[at];
  if (card !== line[at]) line = isRecorded ? board.play : [...line.slice(0, at), card];
  return goTo(at + 1);
});
showsWorth.addEventListener("change", () => goTo(at));
document.querySelector("#keep")?.addEventListener("click", async () => {
  go((await call("/study/keep", { board: packed })).url);
});

const auction = find("bridge-auction", BridgeAuction);
auction.show(board);
find("#bidding").hidden = !board.auction.length;
find("#explain").hidden = board.auction.every((each) => each.explanation || each.call === "Pass");
find("#explain").addEventListener("click", async () => {
  auction.show({ ...board, ...(await call("/study/explain", { board: packed })) });
  find("#explain").hidden = true;
});

const kept = address();
const [, name, declarer] = kept.contract?.match(/^([1-7](?:NT|[SHDC])X{0,2})-([NESW])$/) ?? [];
if (name && isWhole) other = { name, declarer: /** @type {Seat} */ (declarer) };
if (other || kept.line) line = kept.line?.match(/[2-9TJQKA][SHDC]/g) ?? [];
find("#analysis").hidden = !isWhole;
drawAnalysis();
drawTable();
goTo(Number(kept.after) || 0);
if (isWhole) analyse();
