/** The fields that can be filled in by picking. A pick only writes into its field. */

import { BiddingBox, typedAuction } from "../shared/auction.js";
import { RANKS, SEAT_NAMES, SUITS } from "../shared/cards.js";
import { find } from "../shared/dom.js";
import { cardRows, contractRows, PickGrid } from "./grid.js";

/** @import { Board, Seat } from "../shared/types.js" */
/** @import { Count } from "./count.js" */

/**
 * What the form has been read as.
 * @typedef {object} Reading
 * @property {Record<string, string>} faults
 * @property {string} wanting
 * @property {string[]} doubts
 * @property {Board} board
 * @property {string[]} calls
 * @property {string[]} legalCalls
 * @property {Record<string, Seat>} seats
 * @property {Record<string, string[]>} cards
 * @property {string[]} contracts
 * @property {{seats: Seat[], turn: Seat | null, legal: string[]} | null} play
 * @property {Count | null} count
 */

const HANDS = ["hand", "dummy", "partner"];

export class Entries {
  /** @type {Reading | null} */
  #reading = null;
  #changed;
  #opened = "hand";
  #declarer = find("#declarer", HTMLSelectElement);

  /**
   * @param {HTMLFormElement} form
   * @param {() => unknown} changed
   */
  constructor(form, changed) {
    this.#changed = changed;
    /** @type {(event: Event) => string} */
    const nameOf = ({ target }) =>
      (target instanceof Element && target.closest(".entry")?.getAttribute("data-entry")) || "";
    /** @type {(event: Event) => string} */
    const detail = (event) => /** @type {CustomEvent<string>} */ (event).detail;
    form.addEventListener("focusin", (event) => {
      if (event.target instanceof HTMLInputElement && nameOf(event)) this.open(nameOf(event));
    });
    form.addEventListener("pick", (event) => this.pick(nameOf(event), detail(event)));
    find("bidding-box").addEventListener("call", (event) => this.pick("auction", detail(event)));
    for (const button of form.querySelectorAll("[data-back]")) {
      button.addEventListener("click", (event) => this.#takeBack(nameOf(event)));
    }
    this.#declarer.addEventListener("input", (event) => {
      event.stopPropagation();
      this.#draw();
    });
  }

  /**
   * Only one field shows its way of picking, to keep the form short.
   * @param {string} name
   */
  open(name) {
    for (const entry of document.querySelectorAll(".entry")) {
      entry.classList.toggle("open", entry.getAttribute("data-entry") === name);
    }
    this.#opened = name;
    this.#draw();
  }

  /** @param {Reading} reading */
  show(reading) {
    const declarer = reading.contracts.at(-1)?.match(/-([NESW])$/)?.[1];
    if (declarer && !this.#reading?.contracts.length) this.#declarer.value = declarer;
    this.#reading = reading;
    for (const note of document.querySelectorAll(".fault")) {
      const name = note.id.replace("-fault", "");
      note.textContent = reading.faults[name] ?? "";
      document
        .querySelector(`[name=${name}]`)
        ?.setAttribute("aria-invalid", String(name in reading.faults));
    }
    if (reading.faults.ranges || reading.faults.condition) find("#more").setAttribute("open", "");
    this.#draw();
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  pick(name, value) {
    const list = this.#list(name);
    const isOff = name !== "auction" && list.includes(value);
    // Whose card comes next is not known until the form has been read again.
    if (name === "played" && this.#reading?.play) this.#reading.play.legal = [];
    this.#write(name, isOff ? list.filter((each) => each !== value) : [...list, value]);
  }

  /** @param {string} name */
  #takeBack(name) {
    const isInOrder = name === "auction" || name === "played";
    this.#write(name, isInOrder ? this.#list(name).slice(0, -1) : []);
  }

  /** @param {string} name */
  #list(name) {
    const reading = this.#reading;
    if (!reading) return [];
    const lists = {
      auction: reading.calls,
      played: reading.board.play,
      contracts: reading.contracts,
    };
    return { ...lists, ...reading.cards }[name] ?? [];
  }

  /**
   * The reading changes at once too, as another pick may come before the server's answer.
   * @param {string} name
   * @param {string[]} values
   */
  #write(name, values) {
    const list = this.#list(name);
    list.splice(0, list.length, ...values);
    const text = HANDS.includes(name)
      ? typedHand(values)
      : name === "auction"
        ? typedAuction(values)
        : values.join(values.join().includes("?") ? "; " : " ");
    find(`[name=${name}]`, HTMLInputElement).value = text;
    this.#draw();
    this.#changed();
  }

  #draw() {
    if (!this.#reading) return;
    const { cards, seats, play, board, contracts, legalCalls } = this.#reading;
    /** @type {(name: string, text: string) => void} */
    const note = (name, text) => {
      find(`[data-entry=${name}] .field small`).textContent = text;
    };
    for (const [name, seat] of Object.entries(seats)) {
      const count = cards[name]?.length ?? 0;
      note(name, SEAT_NAMES[seat] + (count < 13 ? `, ${count} of 13` : ""));
    }
    note("played", play?.turn ? `${SEAT_NAMES[play.turn]} to play` : "");

    if (this.#opened === "auction") return find("bidding-box", BiddingBox).show(legalCalls);
    const grid = find(`[data-entry=${this.#opened}] pick-grid`, PickGrid);
    if (this.#opened === "contracts")
      return grid.show(contractRows(this.#declarer.value), contracts, () => true);
    if (this.#opened === "played")
      return grid.show(cardRows(), board.play, (card) => play?.legal.includes(card) ?? false);
    const [held, taken] = [cards[this.#opened] ?? [], Object.values(cards).flat()];
    const isFree = (/** @type {string} */ card) => held.length < 13 && !taken.includes(card);
    grid.show(cardRows(), held, (card) => held.includes(card) || isFree(card));
  }
}

/** @param {string[]} cards */
function typedHand(cards) {
  const holdings = SUITS.map((suit) =>
    RANKS.filter((rank) => cards.includes(rank + suit)).join(""),
  );
  return cards.length ? holdings.map((ranks) => ranks || "-").join(".") : "";
}
