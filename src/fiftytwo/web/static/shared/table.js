/**
 * <bridge-hand> and <card-table>. Both draw what `show` is given, and keep no rules. When the user
 * picks one of the `legal` cards, they send the event `card`, whose `detail` is the card.
 */

import { cardBack, cardFace, cardName, clockwise, RANKS, SEAT_NAMES, SUITS } from "./cards.js";
import { classes, counted, fill, h, isTyping, patch } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Seat } from "./types.js" */

/** @typedef {string[] | number | null} Held Cards, or how many lie face down, or null if unknown. */
/**
 * @typedef {object} Marks
 * @property {string[]} [legal] The cards that can be picked.
 * @property {Record<string, number>} [worth] The tricks to write on cards. The most stand out.
 * @property {string[]} [marked] Cards to tint, such as a hint or the one that was played.
 * @property {string | null} [chosen] A card that is lifted.
 * @property {boolean} [draggable]
 * @property {string} [trumps] They go first.
 */
/**
 * A `Board` or a `Position` will do, or both spread into one.
 * @typedef {object} Seating
 * @property {Record<Seat, Held>} hands
 * @property {{seat: Seat, card: string}[]} [trick]
 * @property {Seat | null} [winner]
 * @property {Seat | null} [turn]
 * @property {string} [vulnerable]
 * @property {Partial<Record<Seat, string>>} [names]
 * @property {Partial<Record<Seat, number | null>>} [points] Leave out those of hidden hands.
 * @property {{NS: number, EW: number}} [won]
 * @property {Seat} [bottom] Who sits nearest, by default South.
 * @property {Child[]} [corner] For the top left, such as the contract.
 * @property {Child} [middle] For the middle, while no card lies there.
 */

/** @type {Record<string, string>} Red and black alternate. */
const ORDERS = { H: "HSDC", D: "DSHC", C: "CHSD" };
const PLACES = ["bottom", "left", "top", "right"];

export class BridgeHand extends HTMLElement {
  /**
   * @param {Held} held
   * @param {Marks} marks
   */
  show(held, marks = {}) {
    if (held === null) return fill(this, h("span", { class: "unknown" }, "Not known"));
    if (typeof held === "number") {
      const backs = Array.from({ length: held }, () => h("span", { class: "slot" }, cardBack()));
      const label = `${counted(held, "card")}, face down`;
      return patch(this, [h("div", { class: "holding", role: "img", "aria-label": label }, backs)]);
    }
    const order = this.hasAttribute("rows") ? SUITS : [...(ORDERS[marks.trumps ?? ""] ?? "SHCD")];
    const isTurn = held.some((card) => marks.legal?.includes(card));
    const holdings = order
      .map((suit) => RANKS.map((rank) => rank + suit).filter((card) => held.includes(card)))
      .filter((cards) => cards.length)
      .map((cards) => {
        const slots = cards.map((card) => this.#slot(card, marks, isTurn));
        return h("div", { class: "holding", "data-key": cards[0]?.charAt(1) }, slots);
      });
    // Where every card can be picked, Tab would take 52 presses to cross the table.
    this.onkeydown = marks.draggable ? this.#step : null;
    const others = marks.draggable ? holdings.flatMap((each) => [...each.children]).slice(1) : [];
    for (const button of others) button.setAttribute("tabindex", "-1");
    patch(this, holdings);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...this.querySelectorAll("button")];
    const place = buttons.findIndex((button) => button.matches(":focus"));
    buttons.at((place + step) % buttons.length)?.focus();
  }

  /**
   * @param {string} card
   * @param {Marks} marks
   * @param {boolean} isTurn
   */
  #slot(card, { legal = [], worth = {}, marked = [], chosen, draggable = false }, isTurn) {
    const [tricks, isLegal] = [worth[card], legal.includes(card)];
    const isBest = tricks === Math.max(...Object.values(worth));
    const attributes = {
      class: classes("slot", isTurn && !isLegal && "barred", marked.includes(card) && "marked"),
      "data-card": card,
      "data-key": card,
    };
    const face = [
      cardFace(card),
      tricks !== undefined && h("span", { class: classes("worth", isBest && "best") }, tricks),
    ];
    if (!isLegal) return h("span", attributes, face);
    const said = tricks === undefined ? "" : `, ${counted(tricks, "trick")}`;
    const button = {
      type: "button",
      "aria-label": cardName(card) + said,
      "aria-pressed": chosen === undefined ? null : chosen === card,
      draggable: draggable ? "true" : null,
      onclick: () => this.dispatchEvent(new CustomEvent("card", { detail: card, bubbles: true })),
    };
    return h("button", { ...attributes, ...button }, face);
  }
}

export class CardTable extends HTMLElement {
  /** @type {string[]} */
  #onTable = [];
  #suitTyped = "";
  #seats = PLACES.map((place) => {
    const [plate, hand] = [h("div"), new BridgeHand()];
    return { plate, hand, box: h("div", { class: `seat ${place}`, role: "group" }, plate, hand) };
  });
  #corners = [h("div", { class: "corner" }), h("div", { class: "corner" })];
  #middle = h("div", { class: "middle", role: "group", "aria-label": "The trick" });
  #felt = h(
    "div",
    { class: "felt", tabindex: -1 },
    this.#corners,
    [2, 1, 3, 0].map((place) => this.#seats[place]?.box),
    this.#middle,
  );

  connectedCallback() {
    this.append(this.#felt);
    document.addEventListener("keydown", this.#type);
  }

  disconnectedCallback() {
    document.removeEventListener("keydown", this.#type);
  }

  /** @param {Seating & Marks} view */
  show(view) {
    const { hands, bottom = "S", trick = [], won } = view;
    const hadFocus = this.contains(document.activeElement);
    const byKeyboard = this.querySelector(":focus-visible") !== null;
    this.#seats.forEach(({ plate, hand, box }, place) => {
      const seat = clockwise(bottom, place);
      const [name, points] = [view.names?.[seat], view.points?.[seat]];
      const isVulnerable = view.vulnerable?.includes(seat);
      box.dataset.seat = seat;
      box.ariaLabel = SEAT_NAMES[seat] + (view.turn === seat ? ", to play" : "");
      plate.className = classes(
        "plate",
        isVulnerable && "vulnerable",
        view.turn === seat && "turn",
      );
      fill(
        plate,
        h("strong", {}, name ? seat : SEAT_NAMES[seat]),
        name ? h("span", {}, name) : null,
        points != null && h("span", { title: "High-card points" }, `${points} pts`),
      );
      hand.toggleAttribute("rows", place % 2 === 1 && Array.isArray(hands[seat]));
      hand.show(hands[seat], view);
    });
    const cards = trick.map(({ seat, card }) => {
      const face = cardFace(card);
      const place = PLACES.find((_, places) => clockwise(bottom, places) === seat);
      face.classList.add(`from-${place}`);
      face.classList.toggle("fresh", card === trick.at(-1)?.card && !this.#onTable.includes(card));
      face.classList.toggle("winner", seat === view.winner);
      face.ariaLabel = `${SEAT_NAMES[seat]}: ${cardName(card)}`;
      return face;
    });
    this.#onTable = trick.map(({ card }) => card);
    fill(this.#middle, cards.length ? cards : h("p", {}, view.middle));
    const tally = (/** @type {string} */ side, /** @type {number} */ tricks) =>
      h("div", {}, `${side} `, h("strong", {}, tricks));
    const corners = [view.corner, won && [tally("N–S", won.NS), tally("E–W", won.EW)]];
    for (const [place, corner] of this.#corners.entries()) fill(corner, corners[place]);
    // The card that had the focus has gone, so the next player's first card takes it.
    if (hadFocus && (!this.contains(document.activeElement) || this.#felt.matches(":focus"))) {
      const next = byKeyboard ? this.querySelector("button") : null;
      (next ?? this.#felt).focus({ preventScroll: true });
    }
  }

  /**
   * A card can be typed, as S and then A. Its rank is enough where only one such can be picked.
   * @param {KeyboardEvent} event
   */
  #type = (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === "1" ? "T" : event.key.toUpperCase();
    if (SUITS.includes(key)) this.#suitTyped = key;
    if (!RANKS.includes(key) || !this.checkVisibility()) return;
    const [only, other] = this.querySelectorAll(`button[data-card^="${key}${this.#suitTyped}"]`);
    this.#suitTyped = "";
    if (only instanceof HTMLElement && !other) only.click();
  };
}

customElements.define("bridge-hand", BridgeHand);
customElements.define("card-table", CardTable);
