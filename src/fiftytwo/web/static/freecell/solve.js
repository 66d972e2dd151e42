/** Entering a position by picking cards, and watching it solved. */

import { cardName, cardText, RANKS, SUITS } from "../shared/cards.js";
import {
  address,
  counted,
  fill,
  find,
  formFields,
  h,
  isTyping,
  remember,
  restore,
} from "../shared/dom.js";
import { call, go, latest, toast } from "../shared/server.js";
import { notice, WorkStatus } from "../shared/status.js";
import { Board } from "./board.js";
import { Entry } from "./entry.js";
import { followVariant, onSubmit } from "./forms.js";
import { kindOf } from "./layout.js";
import { Player } from "./player.js";
import { placeName, withSuits } from "./words.js";

const board = find("freecell-board", Board);
const status = find("work-status", WorkStatus);
const form = find("#rules", HTMLFormElement);
const spot = h("div", { class: "spot" });
const entry = new Entry();
const player = new Player(board);
const showRules = followVariant(form);
const check = latest();
const PACK = SUITS.flatMap((suit) => ["A", ...RANKS.slice(1).reverse()].map((rank) => rank + suit));
const NO_HOME = { H: [], C: [], D: [], S: [] };

const asked = () => ({ ...formFields(form), cards: entry.text });

const picks = PACK.map((card, at) => {
  const onclick = () => pick(card);
  const named = { "aria-label": cardName(card), tabindex: at ? -1 : 0, "data-pick": card };
  return h("button", { type: "button", ...named, onclick }, cardText(card));
});

/** @param {string} card */
function pick(card) {
  if (entry.cards.includes(card)) entry.take(card);
  else put(card);
  changed();
}

/** @param {string} card */
function put(card) {
  entry.put(card, find("[name=order]", HTMLInputElement).checked ? "rows" : "columns");
}

/** Draw the entry, and ask the server what it makes of it. */
async function changed() {
  player.close();
  status.clear();
  document.body.classList.remove("watching");
  remember({ relaxed: null, shortest: null, ...asked(), cards: entry.text || null, solved: null });
  const { cards } = entry;
  for (const button of picks)
    button.ariaPressed = String(cards.includes(button.dataset.pick ?? ""));
  find("#undo", HTMLButtonElement).disabled = !entry.canUndo;
  find("#clear", HTMLButtonElement).disabled = !cards.length;
  draw();
  const left = PACK.length - cards.length;
  const progress = find("#progress");
  const { piles, fault } = await check("/freecell/solve/check", asked());
  for (const id of ["#solve", "#play"]) find(id, HTMLButtonElement).disabled = !piles;
  // A king alone is a sound position, but far more often the start of a longer one.
  if (piles && cards.length > SUITS.length) {
    draw(piles);
    const home = left ? `The other ${counted(left, "card")} ${left > 1 ? "are" : "is"} home.` : "";
    fill(progress, home || "All 52 cards are in place.");
  } else if (!cards.length) fill(progress, "Pick the cards as they lie, or type them: 7h, td.");
  else fill(progress, left > 12 || !fault ? `${counted(left, "card")} to go.` : withSuits(fault));
}

/** @param {import("./layout.js").Piles} sound The server's piles, which have the cards at home. */
function draw(sound = {}) {
  const home = Object.keys(NO_HOME).map((suit) => [suit, sound[suit] ?? []]);
  const { place, depth } = entry.spot;
  // The spot takes room in its column, as a card would.
  const pile = [...(entry.piles[place] ?? [])];
  spot.hidden = entry.cards.length === PACK.length;
  while (!spot.hidden && pile.length <= depth) pile.push(null);
  board.show({ ...entry.piles, [place]: pile, ...Object.fromEntries(home) });
  find("#next").textContent = `Next card: ${placeName(place).toLowerCase()}`;
}

async function shape() {
  const { places, dealt } = await call("/freecell/solve/shape", formFields(form));
  entry.shape(places, dealt);
}

async function solve() {
  const result = await status.run("/freecell/solve/run", asked(), { label: "Solving" });
  if (!result) return;
  if (!result.solution) return status.append(notice(result.says, "warn"));
  remember({ solved: 1 }, { push: true });
  document.body.classList.add("watching");
  find("#progress").textContent = result.says;
  find("#copy").onclick = async () => {
    await navigator.clipboard.writeText(result.notation);
    toast("Copied, in standard notation.");
  };
  player.open(result.solution);
}

async function start() {
  const { cards = "", solved, ...rules } = address();
  player.close();
  showRules({ variant: "", relaxed: "", shortest: "", ...rules });
  await shape();
  if (cards !== entry.text) entry.text = cards;
  if (solved) {
    draw();
    await solve();
  }
  if (!player.isOpen) await changed();
}

board.append(spot);
board.addEventListener("arranged", () => {
  const { place, depth } = entry.spot;
  const { x, y } = board.spot(place, depth);
  Object.assign(spot.style, { translate: `${x}px ${y}px`, zIndex: depth + 1 });
});
board.addEventListener("click", (event) => {
  const { card, place } = board.hit(event);
  if (player.isOpen || !place || kindOf(place) === "home") return;
  if (card) entry.take(card);
  else entry.spot = entry.end(place);
  changed();
});

/**
 * Arrow keys move the focus among buttons that lie so many to a row.
 * @param {KeyboardEvent} event
 * @param {HTMLElement[]} buttons
 * @param {number} across
 */
function rove(event, buttons, across) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across }[event.key];
  const at = buttons.findIndex((button) => button.matches(":focus"));
  const next = step && buttons.at((at + step) % buttons.length);
  if (!next || player.isOpen) return;
  event.preventDefault();
  for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
  next.focus();
}
fill(find("#pack"), picks);
find("#pack").addEventListener("keydown", (event) => rove(event, picks, 13));
board.addEventListener("keydown", (event) => {
  const places = [...board.querySelectorAll("button")].filter((each) => !each.matches(".home"));
  rove(event, places, 1);
});

let rank = "";
addEventListener("keydown", (event) => {
  const isRadio = event.target instanceof HTMLInputElement && event.target.type === "radio";
  if ((isTyping(event) && !isRadio) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (player.isOpen) {
    if (event.key === "Escape") changed();
    else if (player.press(event)) event.preventDefault();
    return;
  }
  const key = event.key.toUpperCase();
  if (key === "BACKSPACE") find("#undo").click();
  else if (rank && SUITS.includes(key)) {
    put(rank + key);
    changed();
  }
  if (key !== "SHIFT") rank = key === "0" ? "T" : (RANKS.find((each) => each === key) ?? "");
});

form.addEventListener("change", async ({ target }) => {
  if (target instanceof HTMLSelectElement) await shape();
  await changed();
});
onSubmit(find("#pasted", HTMLFormElement), async (fields) => {
  const read = await call("/freecell/solve/read", { ...formFields(form), ...fields });
  restore(form, { cells: read.cells });
  await shape();
  entry.text = read.cards;
  await changed();
});
find("#paste").onclick = () => find("#paste-dialog", HTMLDialogElement).showModal();
find("#undo").onclick = () => {
  entry.undo();
  return changed();
};
find("#clear").onclick = () => {
  entry.text = "";
  return changed();
};
find("#solve").onclick = solve;
find("#edit").onclick = changed;
find("#play").onclick = () => go(`/freecell?${new URLSearchParams(asked())}`);
addEventListener("popstate", start);
await start();
