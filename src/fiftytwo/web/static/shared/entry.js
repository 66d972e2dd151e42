/** The macro `deal_entry`: a deal is entered by picking each seat's cards from the pack. */

import { cardName, clockwise, RANKS, SEAT_NAMES, SEATS, SUITS, suitSymbol } from "./cards.js";
import { diagram } from "./diagram.js";
import { classes, closeDialogs, fill, find, formFields, h, restore } from "./dom.js";
import { Failure } from "./server.js";
import { notice } from "./status.js";

/** @import { Seat } from "./types.js" */

const PACK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

/** @param {(fields: object) => Promise<unknown>} use Is given what `entered_board` reads. */
export function onEntry(use) {
  const form = find("#entry", HTMLFormElement);
  const [pack, fault] = [find(".pack", HTMLElement, form), find("#entry-fault")];
  /** @type {Map<string, Seat>} */
  const holders = new Map();
  let [focused, suitTyped, lastKey] = ["AS", "S", ""];

  const seat = () => /** @type {Seat} */ (formFields(form).seat);
  const held = (/** @type {Seat} */ seat) => PACK.filter((card) => holders.get(card) === seat);
  const hands = () => ({ N: held("N"), E: held("E"), S: held("S"), W: held("W") });

  /** @param {string} card */
  function pick(card) {
    const now = seat();
    focused = card;
    if (holders.get(card) === now) holders.delete(card);
    else if (held(now).length < 13) {
      holders.set(card, now);
      if (held(now).length === 13) moveOn(now);
    } else return fill(fault, notice(`${SEAT_NAMES[now]} has 13 cards: take one back first.`));
    draw();
  }

  /**
   * The last hand has whatever is left.
   * @param {Seat} full
   */
  function moveOn(full) {
    const others = [1, 2, 3].map((places) => clockwise(full, places));
    const [next, ...later] = others.filter((each) => held(each).length < 13);
    if (!next) return;
    if (!later.length) for (const card of PACK) holders.set(card, holders.get(card) ?? next);
    restore(form, { seat: next });
    suitTyped = "S";
  }

  /** @param {string} card */
  function button(card) {
    const [holder, isOurs] = [holders.get(card), holders.get(card) === seat()];
    const other = isOurs ? undefined : holder;
    const attributes = {
      type: "button",
      class: classes(other && "taken"),
      "data-key": card,
      "aria-pressed": isOurs,
      tabindex: card === focused ? 0 : -1,
      autofocus: card === focused,
      onclick: () => pick(card),
    };
    const below = other ? h("small", {}, other) : suitSymbol(card.charAt(1));
    const face = h("span", { "aria-hidden": true }, card.charAt(0).replace("T", "10"), below);
    const name = cardName(card) + (other ? `, ${SEAT_NAMES[other]}'s` : "");
    return h("button", attributes, face, h("span", { class: "unseen" }, name));
  }

  function draw() {
    const { dealer, vulnerable: sides = "" } = formFields(form);
    const vulnerable = { ns: "NS", ew: "EW", all: "NESW" }[sides] ?? "";
    fill(pack, PACK.map(button));
    fill(fault);
    const board = { hands: hands(), dealer: /** @type {Seat} */ (dealer), vulnerable };
    fill(find("#entered"), diagram(board));
    for (const each of SEATS) {
      const words = find(`[name=seat][value=${each}] + span`, HTMLElement, form);
      words.textContent = `${SEAT_NAMES[each]} ${held(each).length}`;
    }
  }

  form.addEventListener("input", draw);
  form.addEventListener("keydown", (event) => {
    const { target, ctrlKey, metaKey, altKey } = event;
    if (target instanceof HTMLSelectElement || ctrlKey || metaKey || altKey) return;
    const key = event.key === "1" ? "T" : event.key.toUpperCase();
    if (SUITS.includes(key)) suitTyped = key;
    if (key === ".") suitTyped = SUITS[(SUITS.indexOf(suitTyped) + 1) % 4] ?? "S";
    if (RANKS.includes(key)) pick(key + suitTyped);
    // A space among typed cards must not press the button that has the focus.
    const isAmongCards = /^[\w.-]$/.test(lastKey);
    if (key === " " && isAmongCards) event.preventDefault();
    else lastKey = key;
  });
  pack.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const from = document.activeElement?.getAttribute("data-key") ?? focused;
    focused = PACK[PACK.indexOf(from) + step] ?? from;
    draw();
    find(`[data-key="${focused}"]`, HTMLElement, pack).focus();
  });
  const clear = () => {
    holders.clear();
    restore(form, { seat: "N" });
    draw();
  };
  find("#entry-clear").addEventListener("click", clear);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await use({ ...formFields(form), hands: hands() });
      closeDialogs();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill(fault, notice(error.message, "bad"));
    }
  });
  draw();
}
