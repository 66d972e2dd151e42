/** Ask a question. The address keeps the form, and once it is asked, the seed of its deals. */

import { BridgeAuction } from "../shared/auction.js";
import { callText, SEAT_NAMES, SEATS, vulnerableText } from "../shared/cards.js";
import { writtenHand } from "../shared/diagram.js";
import {
  address,
  changedFields,
  fill,
  find,
  formFields,
  h,
  remember,
  restore,
} from "../shared/dom.js";
import { latest } from "../shared/server.js";
import { notice } from "../shared/status.js";
import { BridgeHand, CardTable } from "../shared/table.js";
import { ask, clearAnswer } from "./answer.js";
import { countPanels } from "./count.js";
import { Entries } from "./entries.js";

/** @import { Held } from "../shared/table.js" */
/** @import { Seat } from "../shared/types.js" */
/** @import { Reading } from "./entries.js" */

/** @type {Record<string, Record<string, string>>} */
const EXAMPLES = {
  lead: { hand: "QT84.J73.K9652.4", auction: "1NT-3NT" },
  card: {
    hand: "A84.KQ5.KJ93.K72",
    dummy: "73.A82.QT542.AQ4",
    auction: "1NT-3NT",
    played: "KS 3S 5S",
  },
  contract: { hand: "KJ853.A7.Q92.J64", auction: "1NT", dealer: "N", contracts: "3NT-N 4S-N 2S-N" },
  count: { hand: "AQJ85.K.Q73.KT42" },
};
const NO_ANSWER = { seed: null, solved: null, rival: null };

const form = find("#form", HTMLFormElement);
const table = find("card-table", CardTable);
const usual = formFields(form);
const read = latest();
const entries = new Entries(form, changed);

/** The answer is to another question now, but Back still leads to it. */
function changed() {
  clearAnswer();
  remember({ ...changedFields(form, usual), ...NO_ANSWER }, { push: "seed" in address() });
  return update();
}

/** Show what the form means. */
async function update() {
  const fields = formFields(form);
  const { question = "" } = fields;
  for (const part of form.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.includes(question));
  }
  if (!form.querySelector(".open:not([hidden])")) entries.open("hand");
  find("#ask").textContent = `Find the best ${question}`;
  /** @type {Reading} */
  const reading = await read("/ask/read", fields);
  const { board, wanting, doubts, count, cards } = reading;
  entries.show(reading);
  find("#wanting").className = "";
  find("#wanting").textContent =
    wanting || (count ? "" : `Ready. Press “Find the best ${question}”.`);
  find("#example").hidden = !wanting;
  const reached = board.contract && `${board.contract.name}-${board.contract.declarer}`;
  find("[name=contract]", HTMLInputElement).placeholder = reached ?? "As 4H-S";
  table.hidden = question === "count";
  find("#alone").hidden = !table.hidden;
  if (table.hidden)
    find("#alone bridge-hand", BridgeHand).show(cards.hand?.length ? cards.hand : 13);
  else drawTable(reading);
  fill(find("#held"), cards.hand?.length ? writtenHand(cards.hand, { inline: true }) : null);
  fill(find("#count"), count && countPanels(count, !board.auction.length));
  fill(find("#doubts"), doubts.length > 0 && notice(doubts.join("\n"), "warn"));
  find("#bidding").hidden = !board.auction.length;
  find("bridge-auction", BridgeAuction).show(board);
  return reading;
}

/** @param {Reading} reading */
function drawTable({ board, seats, cards, play }) {
  const played = board.play.map((card, place) => ({ card, seat: play?.seats[place] ?? "N" }));
  const held = SEATS.map((seat) => {
    const given = cards[Object.keys(seats).find((name) => seats[name] === seat) ?? ""];
    const hidden = 13 - played.filter((each) => each.seat === seat).length;
    return [seat, given?.length ? given.filter((card) => !board.play.includes(card)) : hidden];
  });
  const trick = played.slice(-(played.length % 4 || 4));
  const { contract } = board;
  const turn = play ? play.turn : contract && seats.hand;
  table.show({
    hands: /** @type {Record<Seat, Held>} */ (Object.fromEntries(held)),
    bottom: seats.hand,
    names: { [seats.hand ?? "S"]: "You" },
    points: played.length ? {} : board.points,
    vulnerable: board.vulnerable,
    trick,
    turn,
    winner: trick.length === 4 ? turn : null,
    legal: play?.legal,
    trumps: contract?.name[1],
    middle: turn && `${SEAT_NAMES[turn]} leads`,
    corner: [
      contract && h("strong", {}, callText(contract.name), ` ${contract.declarer}`),
      h("div", {}, vulnerableText(board.vulnerable)),
    ],
  });
}

async function submit() {
  clearTimeout(typing);
  const { wanting, count } = await update();
  find("#outcome").scrollIntoView({ block: "nearest" });
  if (wanting) find("#wanting").className = "notice bad";
  if (wanting || count) return;
  const seed = Math.floor(Math.random() * 1e9);
  remember({ ...changedFields(form, usual), ...NO_ANSWER, seed }, { push: true });
  find("#outcome").focus({ preventScroll: true });
  find("#outcome").scrollIntoView();
  return ask(formFields(form));
}

async function fromAddress() {
  clearAnswer();
  restore(form, { ...usual, quick: "", ...address() });
  const { wanting, count } = await update();
  if ("seed" in address() && !wanting && !count) return ask(formFields(form));
}

let typing = 0;
form.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  const isTyped = target instanceof HTMLInputElement && target.type === "text";
  typing = setTimeout(changed, isTyped ? 60 : 0);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  return submit();
});
table.addEventListener("card", (event) => {
  entries.pick("played", /** @type {CustomEvent<string>} */ (event).detail);
});
find("#example").addEventListener("click", () => {
  const { question = "" } = formFields(form);
  restore(form, { ...usual, question, ...EXAMPLES[question] });
  remember(changedFields(form, usual));
  return submit();
});
addEventListener("popstate", fromAddress);
// Leaving the page stopped any answer that was not finished.
addEventListener("pageshow", ({ persisted }) => persisted && !address().solved && fromAddress());
fromAddress();
