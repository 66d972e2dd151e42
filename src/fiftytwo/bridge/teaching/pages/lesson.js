// The course of a lesson: ask for each call, say why it was right or wrong, then show the play.

import {
  drawAuction,
  drawBox,
  drawFacts,
  drawHand,
  drawTrick,
  element,
  paragraphs,
  seatName,
} from "./draw.js";

/** @typedef {import("./draw.js").Board} Board */
/** @typedef {import("./draw.js").Call} Call */

/**
 * How far the pupil has got with a board.
 *
 * @typedef {object} Attempt
 * @property {Board} board
 * @property {number} place The call in question, or the auction's length once it is over.
 * @property {string} choice The pupil's answer to it, if any.
 * @property {Map<number, boolean>} marks By call, whether the first answer was right.
 * @property {number} played
 */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
function button(id) {
  return /** @type {HTMLButtonElement} */ (byId(id));
}

/** @type {{calls: string[], boards: Board[]}} */
const lesson = JSON.parse(byId("data").textContent ?? "");
const list = /** @type {HTMLSelectElement} */ (byId("boards"));

/** @type {Attempt[]} */
const attempts = lesson.boards.map((board) => ({
  board,
  place: nextQuestion(board, 0),
  choice: "",
  marks: new Map(),
  played: 0,
}));

/**
 * @param {Board} board
 * @param {number} from
 */
function nextQuestion(board, from) {
  const found = board.auction.findIndex((call, at) => at >= from && call.ask);
  return found < 0 ? board.auction.length : found;
}

function current() {
  return /** @type {Attempt} */ (attempts[list.selectedIndex]);
}

function show() {
  const attempt = current();
  const call = attempt.board.auction[attempt.place];
  byId("table").className = call ? "bidding" : "";
  byId("auction").hidden = !attempt.board.auction.length;
  byId("box").hidden = !call || Boolean(attempt.choice);
  byId("steps").hidden = Boolean(call) || !attempt.board.play.length;
  byId("again").hidden = Boolean(call) || !attempt.marks.size;
  button("previous").disabled = list.selectedIndex === 0;
  button("next").disabled = list.selectedIndex === attempts.length - 1;
  byId("continue").hidden = call ? !attempt.choice : button("next").disabled;
  byId("continue").textContent = call ? "Continue" : "Next board";
  byId("continue").className = call || !attempt.board.play.length ? "main" : "";
  if (call) showBidding(attempt, call);
  else showPlay(attempt);
  const marks = attempts.flatMap((each) => [...each.marks.values()]);
  const right = marks.filter(Boolean).length;
  byId("score").textContent = marks.length ? `Right first time: ${right} of ${marks.length}` : "";
}

/**
 * @param {Attempt} attempt
 * @param {Call} call
 */
function showBidding({ board, place, choice }, call) {
  const seat = seatName(call.seat);
  byId("table").replaceChildren(drawFacts(board), drawHand(board, call.seat, `${seat} (you)`));
  byId("calls").replaceChildren(...drawAuction(board, place + (choice ? 1 : 0), !choice));
  // As at the table, only the opponents' alerts are explained while the auction lasts.
  const before = board.auction.slice(0, place);
  showNotes(before.filter((each) => each.alerted && (each.seat + call.seat) % 2).flatMap(explain));
  if (!choice) {
    say("", `Your call, ${seat}?`);
    if (call.ask) byId("box").replaceChildren(...drawBox(lesson.calls, call.ask, choose));
  } else if (choice === call.name) {
    say("right", `Right: ${choice}.`, ...call.reasons);
  } else {
    const why = call.ask?.wrong[choice] ?? call.ask?.otherwise ?? "";
    say("wrong", `Not ${choice}. ${why}`, `The call is ${call.name}.`, ...call.reasons);
  }
}

/** @param {Attempt} attempt */
function showPlay({ board, played }) {
  const steps = board.play.slice(0, played);
  const gone = new Set(steps.map((step) => step.card));
  const hands = board.hands.map((hand, seat) => {
    const label = `${seatName(seat)}, ${hand ? `${hand.points} HCP` : "not given"}`;
    const drawn = drawHand(board, seat, label, gone);
    drawn.classList.toggle("turn", board.play[played]?.seat === seat);
    return drawn;
  });
  const won = ["N-S", "E-W"].map((side, at) => {
    const tricks = steps.filter(({ winner }) => winner !== undefined && winner % 2 === at);
    return board.play.length ? `${side} tricks: ${tricks.length}` : "";
  });
  byId("table").replaceChildren(
    drawFacts(board, board.title),
    element("div", "tally", ...paragraphs([board.contract, ...won])),
    ...hands,
    drawTrick(latestTrick(board, played)),
  );
  byId("calls").replaceChildren(...drawAuction(board, board.auction.length, false));
  button("start").disabled = button("back").disabled = !played;
  button("card").disabled = button("trick").disabled = played === board.play.length;
  say("", ...narrate(board, played));
  const notable = board.auction.filter((call) => call.name !== "Pass" || call.alerted);
  showNotes([...board.commentary, ...notable.flatMap(explain)]);
}

/**
 * @param {Board} board
 * @param {number} played
 */
function latestTrick(board, played) {
  return board.play.slice(played && played - 1 - ((played - 1) % 4), played);
}

/**
 * @param {Board} board
 * @param {number} played
 */
function narrate(board, played) {
  const last = board.play[played - 1];
  const next = board.play[played];
  const solved = next && played === board.recorded ? "From here, everyone plays perfectly." : "";
  if (!last) {
    const leader = next ? ` ${seatName(next.seat)} leads.` : "";
    return [`${board.contract || "The auction stops here"}.${leader}`, solved];
  }
  const verb = played % 4 === 1 ? "leads" : "plays";
  const wins = last.winner === undefined ? "" : ` ${seatName(last.winner)} wins the trick.`;
  const told = `${seatName(last.seat)} ${verb} ${last.card}.${wins}`;
  const remarks = latestTrick(board, played).flatMap((each) => each.remarks ?? []);
  return [told, ...remarks, next ? solved : board.result || "The record ends here."];
}

/** @param {Call} call */
function explain(call) {
  return call.reasons.length
    ? [`${seatName(call.seat)}, ${call.name}: ${call.reasons.join(" ")}`]
    : [];
}

/** @param {string[]} texts */
function showNotes(texts) {
  byId("notes").replaceChildren(...paragraphs(texts));
}

/**
 * @param {"" | "right" | "wrong"} verdict
 * @param {string[]} texts
 */
function say(verdict, ...texts) {
  byId("message").className = verdict;
  byId("message").replaceChildren(...paragraphs(texts));
}

/** @param {string} choice */
function choose(choice) {
  const attempt = current();
  const { board, place, marks } = attempt;
  if (!marks.has(place)) marks.set(place, choice === board.auction[place]?.name);
  attempt.choice = choice;
  show();
  byId("continue").focus();
}

/** @param {number} from */
function askFrom(from) {
  const attempt = current();
  Object.assign(attempt, { place: nextQuestion(attempt.board, from), choice: "", played: 0 });
  show();
  byId("message").focus({ preventScroll: true });
}

/** @param {(played: number) => number} move */
function step(move) {
  const attempt = current();
  attempt.played = Math.max(0, Math.min(move(attempt.played), attempt.board.play.length));
  show();
}

/** @param {number} index */
function openBoard(index) {
  list.selectedIndex = index;
  // The address keeps the pupil's place when a tablet reloads the page.
  location.replace(`#${list.selectedIndex + 1}`);
  show();
}

/** @type {Record<string, () => void>} */
const actions = {
  previous: () => openBoard(list.selectedIndex - 1),
  next: () => openBoard(list.selectedIndex + 1),
  again: () => askFrom(0),
  continue: () =>
    current().choice ? askFrom(current().place + 1) : openBoard(list.selectedIndex + 1),
  start: () => step(() => 0),
  back: () => step((played) => played - 1),
  card: () => step((played) => played + 1),
  trick: () => step((played) => played + 4 - (played % 4)),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
// The bidding box and Continue take each other's place, so a double tap would press both.
for (const id of ["box", "onward"]) {
  byId(id).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
}
list.addEventListener("change", () => openBoard(list.selectedIndex));
document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  if (byId("steps").hidden || target === list || altKey || metaKey) return;
  if (key === "ArrowRight") step((played) => played + 1);
  if (key === "ArrowLeft") step((played) => played - 1);
});

for (const { number } of lesson.boards) list.add(new Option(`Board ${number}`));
const begun = Number(location.hash.slice(1)) - 1;
list.selectedIndex = attempts[begun] ? begun : 0;
show();
byId("no-script").hidden = true;
byId("lesson").hidden = false;
