/** <pick-grid>: rows of cards or contracts to pick from. It sends the event `pick`. */

import { callText, cardName, RANKS, SUITS, suitSymbol } from "../shared/cards.js";
import { classes, fill, h } from "../shared/dom.js";

/** @import { Child } from "../shared/dom.js" */

/** @typedef {{head: Child, cells: {value: string, text: Child, label?: string}[]}} Row */

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** @returns {Row[]} */
export function cardRows() {
  return SUITS.map((suit) => ({
    head: suitSymbol(suit),
    cells: RANKS.map((rank) => {
      return { value: rank + suit, text: rank === "T" ? "10" : rank, label: cardName(rank + suit) };
    }),
  }));
}

/**
 * @param {string} declarer
 * @returns {Row[]}
 */
export function contractRows(declarer) {
  return ["NT", ...SUITS].map((strain) => ({
    head: null,
    cells: [..."1234567"].map((level) => {
      return { value: `${level}${strain}-${declarer}`, text: callText(level + strain) };
    }),
  }));
}

/** It is one stop for the Tab key, and the arrow keys move within it. */
export class PickGrid extends HTMLElement {
  #current = "";

  connectedCallback() {
    this.addEventListener("keydown", (event) => {
      const [down, across] = STEPS[event.key] ?? [];
      if (down === undefined || across === undefined) return;
      event.preventDefault();
      const rows = [...this.children].map((row) => [...row.querySelectorAll("button")]);
      const from = /** @type {HTMLButtonElement} */ (event.target);
      const row = rows.findIndex((cells) => cells.includes(from));
      const column = rows[row]?.indexOf(from) ?? 0;
      rows[row + down]?.[column + across]?.focus();
    });
    this.addEventListener("focusin", ({ target }) => {
      for (const button of this.querySelectorAll("button")) {
        button.tabIndex = button === target ? 0 : -1;
        if (button === target) this.#current = button.value;
      }
    });
  }

  /**
   * @param {Row[]} rows
   * @param {string[]} picked
   * @param {(value: string) => boolean} isOpen
   */
  show(rows, picked, isOpen) {
    const values = rows.flatMap(({ cells }) => cells.map(({ value }) => value));
    const stop = values.includes(this.#current) ? this.#current : values[0];
    const drawn = rows.map(({ head, cells }) => {
      const buttons = cells.map(({ value, text, label }) => {
        const pick = new CustomEvent("pick", { detail: value, bubbles: true });
        const attributes = {
          type: "button",
          value,
          class: classes(head && /[HD]$/.test(value) && "red"),
          tabindex: value === stop ? 0 : -1,
          "data-key": value,
          "aria-label": label,
          "aria-pressed": picked.includes(value),
          "aria-disabled": !isOpen(value),
          onclick: () => isOpen(value) && this.dispatchEvent(pick),
        };
        return h("button", attributes, text);
      });
      return h("div", {}, head, buttons);
    });
    fill(this, drawn);
  }
}

customElements.define("pick-grid", PickGrid);
