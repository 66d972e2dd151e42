/** A position that is being entered, card by card. The server says whether it is a sound one. */

import { kindOf } from "./layout.js";

/** @import { Piles } from "./layout.js" */
/** @typedef {{place: string, depth: number}} Spot */

const GAP = "--";

export class Entry {
  /** @type {Piles} */
  piles = {};
  /** Where the next card goes. */
  spot = { place: "1", depth: 0 };
  /** @type {{piles: Piles, spot: Spot}[]} */
  #history = [];
  /** @type {Spot[]} */
  #dealt = [];

  /**
   * Take the places of another table, keeping the cards of those that it shares.
   * @param {string[]} places
   * @param {Spot[]} dealt The spots of a new deal, row by row.
   */
  shape(places, dealt) {
    this.#dealt = dealt;
    this.load(Object.fromEntries(places.map((place) => [place, this.piles[place] ?? []])));
  }

  /** @param {Piles} piles */
  load(piles) {
    if (this.cards.length) this.#keep();
    this.piles = piles;
    this.spot = this.#dealt.find((spot) => !this.at(spot)) ?? this.end("1");
  }

  get cards() {
    return Object.values(this.piles).flatMap((pile) => pile.flatMap((card) => card ?? []));
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** For the address, and for the server: `1.7DTD_a.KS`. */
  get text() {
    const filled = Object.entries(this.piles).filter(([, pile]) => pile.length);
    const spelt = filled.map(([place, pile]) => `${place}.${pile.map((c) => c ?? GAP).join("")}`);
    return spelt.join("_");
  }

  set text(text) {
    const written = new Map(text.split("_").map((part) => [part.split(".")[0], part]));
    const seen = new Set();
    const pile = (place = "") =>
      (written.get(place)?.match(/[2-9TJQKA][SHDC]|--/g) ?? [])
        .slice(0, kindOf(place) === "cell" ? 1 : 52)
        .map((card) => (card === GAP || seen.has(card) || !seen.add(card) ? null : card));
    this.load(Object.fromEntries(Object.keys(this.piles).map((place) => [place, pile(place)])));
  }

  /** @param {Spot} spot */
  at({ place, depth }) {
    return this.piles[place]?.[depth] ?? null;
  }

  /**
   * A place's first gap, or the spot after its last card. A cell has only the one spot.
   * @param {string} place
   */
  end(place) {
    const pile = [...(this.piles[place] ?? []), null];
    return { place, depth: kindOf(place) === "cell" ? 0 : pile.indexOf(null) };
  }

  /**
   * Put a card on the spot, taking it from wherever it was, and go on to the next spot.
   * @param {string} card
   * @param {"rows" | "columns"} order
   */
  put(card, order) {
    this.#keep();
    const { place, depth } = this.spot;
    this.#change((each, at, index) => {
      if (at === place && index === depth) return card;
      return each === card ? null : each;
    });
    const dealt = this.#dealt;
    const here = dealt.findIndex((spot) => spot.place === place && spot.depth === depth);
    const later = [...dealt.slice(here + 1), ...dealt].find((spot) => !this.at(spot));
    const isAcross = order === "rows" && here >= 0;
    this.spot = (isAcross && later) || this.end(place);
    // A cell is full at once, so the next card goes to the next free one, or to a column.
    if (this.at(this.spot)) {
      const free = (at = "") => kindOf(at) === "cell" && !this.piles[at]?.length;
      this.spot = this.end(Object.keys(this.piles).find(free) ?? "1");
    }
  }

  /**
   * Take a card back. The next one goes in its stead.
   * @param {string} card
   */
  take(card) {
    this.#keep();
    this.#change((each, place, depth) => {
      if (each === card) this.spot = { place, depth };
      return each === card ? null : each;
    });
  }

  undo() {
    Object.assign(this, this.#history.pop());
  }

  #keep() {
    this.#history.push({ piles: this.piles, spot: this.spot });
  }

  /** @param {(card: string | null, place: string, depth: number) => string | null} changed */
  #change(changed) {
    const { spot } = this;
    const piles = Object.entries(this.piles).map(([place, pile]) => {
      const length = Math.max(pile.length, place === spot.place ? spot.depth + 1 : 0);
      const cards = Array.from({ length }, (_, at) => changed(pile[at] ?? null, place, at));
      while (cards.at(-1) === null) cards.pop();
      return [place, cards];
    });
    this.piles = Object.fromEntries(piles);
  }
}
