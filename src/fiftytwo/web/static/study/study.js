/** Study a board. The address keeps the contract, the `line` of play, and how far along it we are. */

import { BridgeAuction } from "../shared/auction.js";
import {
  callText,
  clockwise,
  SEAT_NAMES,
  SEATS,
  strainOf,
  vulnerableText,
  withSymbols,
} from "../shared/cards.js";
import { parText, resultBadge, trickTable } from "../shared/diagram.js";
import {
  address,
  counted,
  fill,
  find,
  h,
  isTyping,
  pageData,
  patch,
  remember,
  wireDialogs,
} from "../shared/dom.js";
import { call, Failure, go, latest, toast } from "../shared/server.js";
import { notice, WorkStatus } from "../shared/status.js";
import { CardTable } from "../shared/table.js";
import { trickRows, verdict } from "./record.js";
import { seenBy } from "./view.js";

/** @import { Board, Contract, Position, Seat } from "../shared/types.js" */
/** @import { Review } from "./record.js" */

/**
 * @typedef {object} Studied
 * @property {Board} board
 * @property {string} packed
 * @property {boolean} isWhole
 * @property {{trumps: string, leader: Seat} | null} start
 * @property {Record<number, string[]>} remarks By the number of cards that come before them.
 * @property {{id: number, revision: number, key: number} | null} kept Its place in a set.
 */

/** @type {Studied} */
const { board, packed, isWhole, start, remarks, kept } = pageData();
const table = find("card-table", CardTable);
const solving = find("#solving", WorkStatus);
const showsWorth = find("[name=worth]", HTMLInputElement);
const view = find("[name=view]", HTMLSelectElement);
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
  const game = other ? { trumps: strainOf(other), leader: clockwise(other.declarer) } : start;
  return game && { ...game, hands: board.hands, played: line.slice(0, at) };
}

function viewFields() {
  return { view: view.value || null, plain: showsWorth.checked ? null : 1 };
}

/**
 * Another board of the set, shown in the same way.
 * @param {string} key
 */
function boardLink(key) {
  const given = Object.entries({ set: kept?.id, key, ...viewFields() }).filter(
    ([, value]) => value,
  );
  return `/study?${given.map((field) => field.join("=")).join("&")}`;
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
  solving.clear();
  const [asked, contract] = [question(), other ?? board.contract];
  if (!asked) return drawMoment();
  const scoring = contract && {
    contract: `${contract.name}-${contract.declarer}`,
    vulnerable: board.vulnerable.includes(contract.declarer),
  };
  const placed = askPosition("/study/position", asked);
  const solved =
    showsWorth.checked &&
    solving.run("/study/worth", { ...asked, ...scoring }, { label: "Solving" });
  try {
    position = await placed;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    drawMoment();
    solving.clear();
    return solving.append(notice(error.message, "bad"));
  }
  drawMoment();
  find("#outcome").classList.add("stale");
  if (!solved) return fill(find("#outcome"));
  const found = await solved;
  if (!found) return;
  drawTable(found.cards);
  find("#outcome").classList.remove("stale");
  fill(find("#outcome"), contract && outcomeText(contract, found.outcome));
}

function drawMoment() {
  const isRecord = !other && line.join() === board.play.join();
  remember({
    contract: other && `${other.name}-${other.declarer}`,
    line: isRecord ? null : line.join(""),
    after: at || null,
    ...viewFields(),
  });
  drawPlay();
  drawTable();
}

/**
 * @param {Contract} contract
 * @param {{tricks: number, score: number}} outcome
 */
function outcomeText(contract, { tricks, score }) {
  return [
    position?.turn ? "With best play " : "",
    `${SEAT_NAMES[contract.declarer]} takes ${counted(tricks, "trick")} `,
    resultBadge(contract, tricks, `, ${score > 0 ? "+" : "−"}${Math.abs(score)}`),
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
    ...seenBy(view.value, { ...board, ...position }, contract, at),
    worth,
    marked: showsWorth.checked && at < recordedCards() ? board.play.slice(at, at + 1) : [],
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
  const holder = (/** @type {string} */ card) =>
    SEATS.find((seat) => board.hands[seat]?.includes(card));
  // The cards to come, and what they cost, would give a hidden hand away.
  const [cards, judged] = view.value ? [line.slice(0, at), null] : [line, review];
  patch(find("#tricks"), trickRows({ cards, at, recorded, review: judged, remarks, holder, goTo }));
  const hasLeft = board.play.length > recorded || (other !== null && start !== null);
  fill(find("#verdict"), judged && !hasLeft && board.play.length > 1 && verdict(judged));
  const canSave = kept !== null && !other && line.length > recorded;
  find("#recorded").hidden = !hasLeft;
  find("#save-play").hidden = !canSave;
  find("#varied").hidden = !hasLeft && !canSave;
  find("#analysis").hidden = !isWhole || view.value !== "";
  drawText(Math.min(at, recorded));
  const claimed = board.result !== null && !hasLeft && board.play.length < 52;
  find("#play-hint").textContent = claimed
    ? `At the table, declarer took ${counted(board.result ?? 0, "trick")}.`
    : line.length > 1 || !canPlay
      ? ""
      : "Pick any card to play it, or go forward to see the best.";
  const contract = other ? `${other.name}-${other.declarer}` : "";
  const moment = new URLSearchParams({
    board: packed,
    contract,
    played: line.slice(0, at).join(" "),
  });
  find("#ask", HTMLAnchorElement).href = `/ask/board?${moment}`;
  find("#ask").hidden = !isWhole || !(other ?? board.contract) || at === 52;
  find("#controls").hidden = !canPlay;
  find("#play").hidden = !canPlay && !line.length;
  const all = 4 * (board.hands.N?.length ?? 0);
  for (const id of ["#first", "#back"]) find(id).ariaDisabled = String(at === 0);
  for (const id of ["#next", "#last"]) find(id).ariaDisabled = String(at === all);
  for (const link of document.querySelectorAll("a[data-keeps-view]")) {
    const key = new URLSearchParams(link.getAttribute("href") ?? "").get("key");
    link.setAttribute("href", boardLink(key ?? ""));
  }
}

/**
 * The latest remarks on the play, and then the board's own text.
 * @param {number} played
 */
function drawText(played) {
  const moment = Math.max(
    0,
    ...Object.keys(remarks)
      .map(Number)
      .filter((each) => each <= played),
  );
  /** @type {(moment: number) => HTMLElement[]} */
  const said = (moment) =>
    (remarks[moment] ?? []).map((text) =>
      h("p", { class: moment ? "now" : null }, withSymbols(text)),
    );
  fill(find("#text"), moment > 0 && said(moment), said(0));
}

function drawAnalysis() {
  const contract = other ?? board.contract;
  const chosen = contract ? contract.declarer + strainOf(contract) : "";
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
  const isOwn = own?.declarer === declarer && strainOf(own) === strain;
  return playIn(isOwn ? null : { name: level + strain, declarer });
}

/** @param {Contract | null} contract */
function playIn(contract, place = 0) {
  [other, line] = [contract, contract ? [] : board.play];
  drawAnalysis();
  return goTo(place);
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
  recorded: () => playIn(null, Math.min(at, recordedCards())),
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
for (const control of [showsWorth, view]) control.addEventListener("change", () => goTo(at));
find("#save-play").addEventListener("click", async () => {
  await call(`/sets/${kept?.id}/edit`, { ...kept, part: "play", value: line.join(" ") });
  remember({ line: null });
  location.reload();
});
find("#share").addEventListener("click", async () => {
  await navigator.clipboard.writeText((await call("/study/link", { board: packed })).link);
  toast("The link is copied. Anybody can open it, with no need of fiftytwo.");
});
document.querySelector("#jump")?.addEventListener("change", () => {
  go(boardLink(find("#jump", HTMLSelectElement).value));
});
wireDialogs();
for (const button of document.querySelectorAll("[data-into]")) {
  const fields = { board: packed, into: button.getAttribute("data-into") };
  button.addEventListener("click", async () => go((await call("/study/keep", fields)).url));
}

const auction = find("bridge-auction", BridgeAuction);
auction.show(board);
find("#bidding").hidden = !board.auction.length;
find("#explain").hidden = board.auction.every((each) => each.explanation || each.call === "Pass");
find("#explain").addEventListener("click", async () => {
  auction.show({ ...board, ...(await call("/study/explain", { board: packed })) });
  find("#explain").hidden = true;
});

const given = address();
view.value = given.view ?? "";
showsWorth.checked = !given.plain;
const [, name, declarer] = given.contract?.match(/^([1-7](?:NT|[SHDC])X{0,2})-([NESW])$/) ?? [];
if (name && isWhole) other = { name, declarer: /** @type {Seat} */ (declarer) };
if (other || given.line) line = given.line?.match(/[2-9TJQKA][SHDC]/g) ?? [];
drawAnalysis();
drawPlay();
drawTable();
goTo(Number(given.after) || 0);
if (isWhole) analyse();
