/** <freecell-board>: the cards on the felt. It draws what it is given, and knows no rule. */

import { cardFace, cardName, suitSymbol } from "../shared/cards.js";
import { fill, h } from "../shared/dom.js";
import { isNarrow, kindOf, layOut, overlap } from "./layout.js";
import { placeName } from "./words.js";

/** @import { Box, Layout, Piles } from "./layout.js" */

const GLIDE = { duration: 220, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const ALOFT = 100; // a moving card passes over all that lie still
const STEP_MILLISECONDS = { slowest: 130, quickest: 45, inAll: 1400 };

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Board extends HTMLElement {
  /** @type {Piles} */
  piles = {};
  /** @type {Layout} */
  #layout = { card: 0, height: 0, places: new Map() };
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #places = new Map();
  /** @type {Set<string>} */
  #carried = new Set();
  #timer = 0;
  #room = h("div", { class: "room" });
  #placeLayer = h("div");
  #cardLayer = h("div", { "aria-hidden": true });

  connectedCallback() {
    this.prepend(this.#room, this.#placeLayer, this.#cardLayer);
    new ResizeObserver(() => this.#arrange(false)).observe(this.#room);
  }

  /**
   * Cards glide to where they now lie.
   * @param {Piles} piles
   */
  show(piles) {
    return this.play([piles]);
  }

  /**
   * Show a move and what follows from it, one step after another. Anything later cuts it short.
   * @param {Piles[]} steps
   * @returns {Promise<void>}
   */
  play(steps) {
    clearTimeout(this.#timer);
    const { slowest, quickest, inAll } = STEP_MILLISECONDS;
    const pause = Math.max(quickest, Math.min(slowest, inAll / steps.length));
    const left = isCalm() ? steps.slice(-1) : [...steps];
    return new Promise((resolve) => {
      const step = () => {
        this.#draw(left.shift() ?? this.piles);
        if (left.length) this.#timer = setTimeout(step, pause);
        else resolve();
      };
      step();
    });
  }

  /** Bring every card in from the foot of the table, row by row. */
  deal() {
    if (isCalm()) return;
    const { card, height } = this.#layout;
    const from = `${(this.clientWidth - card) / 2}px ${height}px`;
    const order = [...this.#cards.values()].sort((a, b) => +a.style.zIndex - +b.style.zIndex);
    for (const [at, element] of order.entries()) {
      for (const animation of element.getAnimations()) animation.cancel();
      element.animate([{ translate: from }, { translate: element.style.translate }], {
        ...GLIDE,
        delay: at * 7,
        fill: "backwards",
      });
    }
  }

  /** The cards leap from the foundations, kings first, and bounce off the table. */
  celebrate() {
    if (isCalm()) return;
    const { card, height } = this.#layout;
    const floor = height - card * 1.4;
    const order = [...this.#cards].sort(([, a], [, b]) => +b.style.zIndex - +a.style.zIndex);
    for (const [at, [name, element]] of order.entries()) {
      const { x, y } = this.boxOf(name);
      const [reach, spin] = [(x + card * 2) * (1 + Math.random()), Math.random() * 360 - 180];
      const frames = Array.from({ length: 41 }, (_, frame) => {
        const time = frame / 40;
        const lift = Math.abs(Math.cos(time * 2.5 * Math.PI)) * (1 - time * 0.75);
        const translate = `${x - reach * time}px ${floor - (floor - y) * lift}px`;
        return { translate, rotate: `${spin * time}deg`, zIndex: ALOFT };
      });
      element.animate(frames, { duration: 2400, delay: 300 + at * 60 });
    }
  }

  /**
   * Give a class to these cards and places, and take it from the others.
   * @param {string} mark
   * @param {(string | null | undefined)[]} names
   */
  mark(mark, names) {
    for (const [name, element] of [...this.#cards, ...this.#places]) {
      element.classList.toggle(mark, names.includes(name));
    }
  }

  /**
   * Copies of these cards glide to a place and fade, to show a move without making it.
   * @param {string[]} cards
   * @param {string} place
   */
  suggest(cards, place) {
    if (isCalm()) return;
    for (const [at, card] of cards.entries()) {
      const ghost = h("div", { class: "piece ghost" }, cardFace(card, { stacked: true }));
      const ends = [this.boxOf(card), this.spot(place, (this.piles[place]?.length ?? 0) + at)];
      const [from = "", to = ""] = ends.map(({ x, y }) => `${x}px ${y}px`);
      const frames = { translate: [from, to, to], opacity: [0.9, 0.9, 0] };
      this.#cardLayer.appendChild(ghost).animate(frames, 1100).onfinish = () => ghost.remove();
    }
  }

  /** @param {string} card */
  shake(card) {
    const rotate = ["0deg", "-3deg", "3deg", "-2deg", "0deg"];
    if (!isCalm()) this.#cards.get(card)?.animate({ rotate }, 260);
  }

  /**
   * Hold cards so far from where they lie. With no cards, those that were held are let go.
   * @param {string[]} cards
   */
  carry(cards, across = 0, down = 0) {
    this.#carried = new Set(cards);
    this.mark("carried", cards);
    for (const [at, card] of cards.entries()) {
      const [element, { x, y }] = [this.#cards.get(card), this.boxOf(card)];
      if (!element) continue;
      for (const animation of element.getAnimations()) animation.cancel();
      element.style.translate = `${x + across}px ${y + down}px`;
      element.style.zIndex = String(2 * ALOFT + at);
    }
  }

  /** Cards that were let go return to their places. */
  settle() {
    this.#arrange(true);
  }

  /**
   * Make this the place that Tab leads to.
   * @param {string} place
   */
  point(place, { focus = true } = {}) {
    for (const [name, element] of this.#places) element.tabIndex = name === place ? 0 : -1;
    if (focus) this.#places.get(place)?.focus({ preventScroll: true });
  }

  /** @param {string} card */
  placeOf(card) {
    return Object.keys(this.piles).find((place) => this.piles[place]?.includes(card)) ?? "";
  }

  /**
   * What stands for a place when it is marked: its exposed card, or itself if it is empty.
   * @param {string} place
   */
  faceOf(place) {
    return this.piles[place]?.at(-1) ?? place;
  }

  /**
   * Where a card lies, or all the room of a place.
   * @param {string} name
   * @returns {Box}
   */
  boxOf(name) {
    const place = this.placeOf(name);
    if (place) return this.spot(place, this.piles[place]?.indexOf(name) ?? 0);
    return this.#layout.places.get(name) ?? this.spot(name, 0);
  }

  /**
   * Where the card at this depth in a place lies.
   * @param {string} place
   * @param {number} depth
   * @returns {Box}
   */
  spot(place, depth) {
    const { x = 0, y = 0, width = 0, step = 0 } = this.#layout.places.get(place) ?? {};
    return { x, y: Math.round(y + depth * step), width, height: width * 1.4 };
  }

  /**
   * The places that a box touches, the most covered first.
   * @param {Box} box
   */
  placesUnder(box) {
    return [...this.#layout.places]
      .map(([place, room]) => ({ place, shared: overlap(box, room) }))
      .filter(({ shared }) => shared > 0)
      .sort((one, other) => other.shared - one.shared)
      .map(({ place }) => place);
  }

  /**
   * The card and the place that an event happened on. Either may be empty.
   * @param {Event} event
   */
  hit({ target }) {
    const element = target instanceof Element && target.closest("[data-card], [data-place]");
    const { card = "", place = "" } = element instanceof HTMLElement ? element.dataset : {};
    return { card, place: place || (card && this.placeOf(card)) };
  }

  /** @param {Piles} piles */
  #draw(piles) {
    const isSameTable = Object.keys(piles).join() === Object.keys(this.piles).join();
    this.piles = piles;
    if (!isSameTable) this.#makePlaces();
    const present = new Set(Object.values(piles).flat());
    for (const [card, element] of this.#cards) {
      if (!present.has(card) && this.#cards.delete(card)) element.remove();
    }
    for (const card of present) {
      if (!card || this.#cards.has(card)) continue;
      const face = cardFace(card, { stacked: true });
      const element = h("div", { class: "piece", "data-card": card }, face);
      this.#cards.set(card, this.#cardLayer.appendChild(element));
    }
    for (const [place, element] of this.#places) {
      const cards = (piles[place] ?? []).flatMap((card) => (card ? [cardName(card)] : []));
      const named = kindOf(place) === "home" ? cards.slice(-1) : cards;
      element.ariaLabel = `${placeName(place)}: ${named.join(", ") || "empty"}`;
    }
    this.#arrange(isSameTable);
  }

  #makePlaces() {
    this.#places.clear();
    for (const place of Object.keys(this.piles)) {
      const kind = kindOf(place);
      const element = h(
        "button",
        { class: `place ${kind}`, "data-place": place, type: "button" },
        kind !== "home" && h("span", { class: "key", "data-name": place }),
        h("span", { class: "well" }, kind === "home" && suitSymbol(place)),
      );
      this.#places.set(place, element);
    }
    fill(this.#placeLayer, [...this.#places.values()]);
    this.point("1", { focus: false });
  }

  /** @param {boolean} glides */
  #arrange(glides) {
    const { clientWidth, clientHeight } = this.#room;
    if (!clientWidth || !this.#places.size) return;
    this.#layout = layOut(this.piles, clientWidth, clientHeight);
    this.style.setProperty("--card", `${this.#layout.card}px`);
    this.classList.toggle("narrow", isNarrow(clientWidth));
    this.style.minHeight = `${Math.round(this.#layout.height)}px`;
    for (const [place, { x, y, height }] of this.#layout.places) {
      const style = { translate: `${x}px ${y}px`, height: `${height}px` };
      Object.assign(this.#places.get(place)?.style ?? {}, style);
      for (const [depth, card] of (this.piles[place] ?? []).entries()) {
        if (card && !this.#carried.has(card)) this.#put(card, place, depth, glides && !isCalm());
      }
    }
    this.dispatchEvent(new Event("arranged"));
  }

  /**
   * @param {string} card
   * @param {string} place
   * @param {number} depth
   * @param {boolean} glides
   */
  #put(card, place, depth, glides) {
    const element = this.#cards.get(card);
    if (!element) return;
    const { style, dataset, classList } = element;
    const { x, y } = this.spot(place, depth);
    const before = style.translate;
    const isAloft = dataset.in !== place || +style.zIndex > ALOFT;
    const after = `${x}px ${y}px`;
    // Asking for these makes the browser work out its styles, so only a card that moves asks.
    const flights = after === before ? [] : element.getAnimations();
    const from = flights.length ? getComputedStyle(element).translate : before;
    style.translate = after;
    style.zIndex = String(depth + 1);
    dataset.in = place;
    // Thirteen shadows in one place would be a black border.
    const above = (this.piles[place]?.length ?? 0) - depth - 1;
    classList.toggle("sunk", kindOf(place) === "home" && above > 1);
    classList.toggle("covered", kindOf(place) === "column" && above > 0);
    if (style.translate === before) return;
    for (const flight of flights) flight.cancel();
    if (!(glides && before)) return;
    const zIndex = depth + 1 + (isAloft || flights.length ? ALOFT : 0);
    // On its own, the glide is left to the compositor, and stays smooth while scripts run.
    element.animate({ translate: [from, after] }, GLIDE);
    if (zIndex > ALOFT) element.animate({ zIndex: [zIndex, zIndex] }, GLIDE);
  }
}

customElements.define("freecell-board", Board);
