/** The editor's list of boards, which are chosen and moved by pointer or by key. */

import { callText, SEAT_NAMES } from "../shared/cards.js";
import { arrange, find, h } from "../shared/dom.js";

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
const SPARE_ROWS = 10;

export class BoardList {
  #list = find("#boards");
  /** @type {WeakMap<Line, HTMLElement>} A row is drawn again only when its line changes. */
  #rows = new WeakMap();
  /** @type {number[]} */
  #order = [];
  /** @type {Record<number, Line>} */
  #lines = {};
  #chosen = 0;
  #dragged = 0;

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

    list.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(list);

    const unmark = () => list.querySelector(".target")?.classList.remove("target");
    list.addEventListener("dragstart", (event) => {
      this.#dragged = keyOf(event);
    });
    list.addEventListener("dragover", (event) => {
      if (!this.#dragged) return;
      event.preventDefault();
      unmark();
      rowOf(event)?.classList.add("target");
    });
    list.addEventListener("drop", (event) => {
      if (this.#dragged && keyOf(event)) move(this.#dragged, this.#order.indexOf(keyOf(event)));
    });
    list.addEventListener("dragend", () => {
      this.#dragged = 0;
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
    [this.#order, this.#lines, this.#chosen] = [order, lines, chosen];
    this.#list.style.setProperty("--count", String(order.length));
    this.#list.setAttribute("aria-activedescendant", `board-${chosen}`);
    this.#draw();
    if (!hasMoved) return;
    const row = document.getElementById(`board-${chosen}`);
    row?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Only the rows in sight are in the page, whether the list runs down or across. */
  #draw() {
    const { scrollTop, scrollHeight, clientHeight, scrollLeft, scrollWidth, clientWidth } =
      this.#list;
    const from = Math.max(scrollTop / scrollHeight, scrollLeft / scrollWidth);
    const share = Math.min(clientHeight / scrollHeight, clientWidth / scrollWidth);
    const count = this.#order.length;
    const [first, last] = [from * count - SPARE_ROWS, (from + share) * count + SPARE_ROWS];
    const rows = this.#order.flatMap((key, place) => {
      const isWanted =
        (place >= first && place <= last) || [this.#chosen, this.#dragged].includes(key);
      const line = isWanted && this.#lines[key];
      if (!line) return [];
      const row = this.#row(key, line);
      row.style.setProperty("--place", String(place));
      row.ariaSelected = String(key === this.#chosen);
      [row.ariaPosInSet, row.ariaSetSize] = [String(place + 1), String(count)];
      return [row];
    });
    arrange(this.#list, rows);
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
