/** The editor's list of boards, which are chosen and moved by pointer or by key. */

import { callText, SEAT_NAMES } from "../shared/cards.js";
import { find, h } from "../shared/dom.js";

/** @import { Line } from "./saving.js" */

/** @type {Record<string, number>} */
const STEPS = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
};

export class BoardList {
  #list = find("#boards");
  /** @type {WeakMap<Line, HTMLElement>} A row is drawn again only when its line changes. */
  #rows = new WeakMap();
  /** @type {number[]} */
  #order = [];
  #chosen = 0;

  /** @param {{choose: (key: number) => unknown, move: (key: number, place: number) => unknown}} on */
  constructor({ choose, move }) {
    const list = this.#list;
    /** @param {Event} event */
    const rowOf = ({ target }) =>
      target instanceof Element ? target.closest("[role=option]") : null;
    const keyOf = (/** @type {Event} */ event) => Number(rowOf(event)?.id.slice("board-".length));
    list.addEventListener("click", (event) => keyOf(event) && choose(keyOf(event)));
    list.addEventListener("keydown", (event) => {
      const step = { ...STEPS, Home: -Infinity, End: Infinity }[event.key];
      if (!step) return;
      event.preventDefault();
      const last = this.#order.length - 1;
      const place = Math.max(0, Math.min(last, this.#order.indexOf(this.#chosen) + step));
      return event.shiftKey ? move(this.#chosen, place) : choose(this.#order[place] ?? 0);
    });

    let dragged = 0;
    const unmark = () => list.querySelector(".target")?.classList.remove("target");
    list.addEventListener("dragstart", (event) => {
      dragged = keyOf(event);
    });
    list.addEventListener("dragover", (event) => {
      if (!dragged) return;
      event.preventDefault();
      unmark();
      rowOf(event)?.classList.add("target");
    });
    list.addEventListener("drop", (event) => {
      if (dragged && keyOf(event)) move(dragged, this.#order.indexOf(keyOf(event)));
    });
    list.addEventListener("dragend", () => {
      dragged = 0;
      unmark();
    });
  }

  /**
   * @param {number[]} order
   * @param {Record<number, Line>} lines
   * @param {number} chosen
   */
  show(order, lines, chosen) {
    const hasMoved =
      chosen !== this.#chosen || order.indexOf(chosen) !== this.#order.indexOf(chosen);
    [this.#order, this.#chosen] = [order, chosen];
    const rows = order.flatMap((key) => (lines[key] ? [this.#row(key, lines[key])] : []));
    const kept = new Set(/** @type {Element[]} */ (rows));
    for (const row of [...this.#list.children]) if (!kept.has(row)) row.remove();
    let next = this.#list.firstElementChild;
    for (const row of rows) {
      if (row === next) next = row.nextElementSibling;
      else this.#list.insertBefore(row, next);
    }
    const row = rows[order.indexOf(chosen)];
    this.#list.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", "false");
    row?.setAttribute("aria-selected", "true");
    this.#list.setAttribute("aria-activedescendant", row?.id ?? "");
    if (hasMoved) row?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * @param {number} key
   * @param {Line} line
   */
  #row(key, line) {
    const { number, topic, title, dealer, contract } = line;
    const words = [h("span", {}, title || `${SEAT_NAMES[dealer]} deals`), h("small", {}, topic)];
    const row =
      this.#rows.get(line) ??
      h(
        "div",
        { id: `board-${key}`, role: "option", "aria-selected": false, draggable: "true" },
        h("strong", { class: "number" }, number),
        h("span", { class: "words" }, words),
        contract && h("span", { class: "named" }, callText(contract.name), ` ${contract.declarer}`),
      );
    this.#rows.set(line, row);
    return row;
  }
}
