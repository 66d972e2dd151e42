/** The player's hand: it turns drags, taps and keys into moves to ask the server for. */

import { cardName } from "../shared/cards.js";
import { kindOf, placesOf } from "./layout.js";

/** @import { Board } from "./board.js" */
/**
 * With no `target`, the obvious move. Unless it is `exact`, a column takes the part of the run that
 * fits it.
 * @typedef {{source?: string, card?: string, target?: string, exact?: boolean}} Wish
 */
/**
 * @typedef {object} Game
 * @property {(wish: Wish) => Promise<void>} move
 * @property {(act: () => unknown) => Promise<void>} inTurn Acts once earlier moves are answered.
 * @property {(words: string) => void} announce
 * @property {(suit: string) => unknown} findNext Shows the card that a foundation takes next.
 * @property {() => boolean} tapMoves Whether a tap makes the obvious move, or only picks a card up.
 */

const DRAG_PIXELS = 6;
const DOUBLE_CLICK_MILLISECONDS = 300;

export class Hand {
  /**
   * The server's word on which cards can be picked up, and the places that each may go to.
   * @type {Record<string, string[]>}
   */
  #moves = {};
  /** @type {{source: string, card?: string} | null} */
  #held = null;
  /** @type {{card: string, place: string, x: number, y: number, isDrag: boolean} | null} */
  #press = null;
  #lastTap = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
  #hasMissed = false;
  #board;
  #game;

  /**
   * @param {Board} board
   * @param {Game} game
   */
  constructor(board, game) {
    this.#board = board;
    this.#game = game;
    board.addEventListener("pointerdown", (event) => this.#down(event));
    board.addEventListener("pointermove", (event) => this.#drag(event));
    board.addEventListener("pointerup", (event) => this.#up(event));
    board.addEventListener("pointercancel", () => this.#letGo());
    board.addEventListener("contextmenu", (event) => event.preventDefault());
    // A screen reader presses a button with no pointer and no key.
    board.addEventListener("click", (event) => {
      const { place } = board.hit(event);
      if (place && !event.detail) game.inTurn(() => this.#choose(place));
    });
  }

  get isHolding() {
    return this.#held !== null;
  }

  /** @param {Record<string, string[]>} moves */
  allow(moves) {
    this.#moves = moves;
    this.#board.mark("loose", Object.keys(moves));
    this.#hold(null);
    if (this.#press?.isDrag && !(this.#press.card in moves)) this.#letGo();
  }

  /**
   * What a key does with the cards, or nothing if it is not one of theirs.
   * @param {string} key
   * @returns {(() => unknown) | undefined}
   */
  actionOf(key) {
    const [held, place] = [this.#held, key === "0" ? "10" : key];
    const focused = this.#board.querySelector(":focus")?.getAttribute("data-place");
    const hasMissed = this.#hasMissed;
    this.#hasMissed = false;
    // This was the second key of a move, and must not ask for a hint.
    if (hasMissed && key === "h") return () => {};
    if (place in this.#board.piles) return () => this.#choose(place);
    if (held && key === "escape") return () => this.#hold(null);
    if (held && key === "h") return () => this.#put("h");
    if (held && key === " " && focused === held.source) return () => this.#put("cell");
    if (!focused) return key.startsWith("arrow") ? () => this.#board.point("1") : undefined;
    if (key === "enter" || key === " ") return () => this.#choose(focused);
    if (key.startsWith("arrow")) return () => this.#arrow(key.slice("arrow".length), focused);
    return undefined;
  }

  /**
   * Show a move at once, if it is plainly one of those that the server has listed.
   * @param {Wish} wish
   */
  foresee({ source = "", card, target }) {
    const { piles } = this.#board;
    const fits = (card ? [card] : this.#run(source)).flatMap((each) =>
      (this.#moves[each] ?? [])
        .filter((place) => targetName(place) === target)
        .map((place) => ({ place, depth: piles[source]?.indexOf(each) ?? -1 })),
    );
    const [{ place = "", depth = -1 } = {}] = fits;
    if (fits.length > 1 || depth < 0) return;
    const pile = piles[source] ?? [];
    const landed = [...(piles[place] ?? []), ...pile.slice(depth)];
    this.#board.show({ ...piles, [source]: pile.slice(0, depth), [place]: landed });
  }

  // Picking up and putting down

  /**
   * @param {string} place
   * @param {string} [card]
   */
  #choose(place, card, { focus = true } = {}) {
    const held = this.#held;
    this.#board.point(place, { focus });
    if (held && held.source !== place) return this.#put(targetName(place));
    if (held && (!card || card === held.card)) return this.#put();
    const canLift = card ? card in this.#moves : this.#run(place).length > 0;
    if (canLift) return this.#hold({ source: place, card });
    if (kindOf(place) === "home") return this.#game.findNext(place);
    // The server says why there is nothing to pick up.
    this.#hasMissed = !card;
    return this.#game.move({ source: place, card });
  }

  /** @param {string} [target] */
  #put(target) {
    const held = this.#held;
    this.#hold(null);
    if (held) return this.#game.move({ ...held, target });
  }

  /** @param {{source: string, card?: string} | null} held */
  #hold(held) {
    this.#held = held;
    const cards = held ? this.#run(held.source, held.card) : [];
    this.#board.mark("held", cards);
    this.#markTargets(cards);
    if (held) this.#game.announce(`Holding ${cards.map(cardName).join(", ")}.`);
  }

  /**
   * The cards of a place that can be picked up, or those from one card down.
   * @param {string} place
   * @param {string} [from]
   */
  #run(place, from = "") {
    const run = Object.keys(this.#moves).filter((card) => this.#board.placeOf(card) === place);
    return run.slice(Math.max(run.indexOf(from), 0));
  }

  /** @param {string[]} cards */
  #markTargets(cards) {
    const places = cards.flatMap((card) => this.#moves[card] ?? []);
    this.#board.mark(
      "target",
      places.map((place) => this.#board.faceOf(place)),
    );
  }

  /**
   * Left and Right go along a row. Up and Down change rows, or take more or less of a held run.
   * @param {string} way
   * @param {string} place
   */
  #arrow(way, place) {
    const { piles } = this.#board;
    const columns = placesOf(piles, "column");
    const top = [...placesOf(piles, "cell"), ...placesOf(piles, "home")];
    const [row, other] = columns.includes(place) ? [columns, top] : [top, columns];
    const at = row.indexOf(place);
    if (way === "left" || way === "right") {
      return this.#board.point(row.at((at + (way === "left" ? -1 : 1)) % row.length) ?? place);
    }
    const run = this.#held?.source === place ? this.#run(place) : [];
    const card = run[Math.max(run.indexOf(this.#held?.card ?? ""), 0) + (way === "up" ? -1 : 1)];
    if (card) return this.#hold({ source: place, card });
    if ((way === "up") !== (row === columns)) return;
    this.#board.point(other[Math.round((at * (other.length - 1)) / (row.length - 1))] ?? place);
  }

  // The pointer

  /** @param {PointerEvent} event */
  #down(event) {
    const { card, place } = this.#board.hit(event);
    if (!event.isPrimary) return;
    if (!place) return this.#hold(null);
    if (event.button === 2 && card) {
      // The right button shows a covered card, and sends a free one on its way.
      if (card in this.#moves) this.#game.inTurn(() => this.#game.move({ source: place, card }));
      else this.#board.mark("peek", [card]);
    }
    if (event.button) return;
    this.#press = { card, place, x: event.pageX, y: event.pageY, isDrag: false };
    this.#board.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const press = this.#press;
    if (!(press && event.isPrimary)) return;
    const [across, down] = [event.pageX - press.x, event.pageY - press.y];
    if (!press.isDrag && Math.hypot(across, down) > DRAG_PIXELS && press.card in this.#moves) {
      press.isDrag = true;
      this.#hold(null);
      this.#markTargets([press.card]);
    }
    if (!press.isDrag) return;
    this.#board.carry(this.#run(press.place, press.card), across, down);
    const { place, isLegal } = this.#landing(press.card, across, down);
    this.#board.mark("aimed", isLegal ? [this.#board.faceOf(place)] : []);
  }

  /**
   * A card that touches a place where it may go lands there, however little it covers. Any
   * foundation stands for its own.
   * @param {string} card
   * @param {number} across
   * @param {number} down
   */
  #landing(card, across, down) {
    const box = this.#board.boxOf(card);
    const under = this.#board
      .placesUnder({ ...box, x: box.x + across, y: box.y + down })
      .map((place) => (kindOf(place) === "home" ? card.slice(1) : place));
    const isBack = under[0] === this.#board.placeOf(card);
    const legal = isBack ? undefined : under.find((place) => this.#moves[card]?.includes(place));
    return { place: legal ?? (isBack ? "" : (under[0] ?? "")), isLegal: Boolean(legal) };
  }

  /** @param {PointerEvent} event */
  async #up(event) {
    const press = this.#press;
    this.#board.mark("peek", []);
    if (!(press && event.isPrimary)) return;
    const { card, place: source } = press;
    const [across, down] = [event.pageX - press.x, event.pageY - press.y];
    if (!press.isDrag) {
      this.#press = null;
      return this.#tap(event, source, card || undefined);
    }
    const { place } = this.#landing(card, across, down);
    this.#letGo({ settles: !place });
    // The cards glide on from where they were dropped, or back if the move is refused.
    const wish = { source, card, target: targetName(place), exact: true };
    if (place) await this.#game.inTurn(() => this.#game.move(wish));
  }

  /**
   * @param {PointerEvent} event
   * @param {string} source
   * @param {string} [card]
   */
  #tap({ timeStamp: time, pageX: x, pageY: y }, source, card) {
    const last = this.#lastTap;
    this.#lastTap = { time, x, y };
    if (!this.#game.tapMoves() || this.#held || kindOf(source) === "home") {
      return this.#game.inTurn(() => this.#choose(source, card, { focus: false }));
    }
    // Habit makes people click twice, and the second would move the card beneath.
    const isEcho =
      time - last.time < DOUBLE_CLICK_MILLISECONDS &&
      Math.hypot(x - last.x, y - last.y) < DRAG_PIXELS;
    if (card && !isEcho) {
      return this.#game.inTurn(() => this.#game.move({ source, card }));
    }
  }

  #letGo({ settles = true } = {}) {
    this.#press = null;
    this.#board.carry([]);
    this.#board.mark("aimed", []);
    this.#markTargets([]);
    if (settles) this.#board.settle();
  }
}

/**
 * The library has one name for all four foundations.
 * @param {string} place
 */
function targetName(place) {
  return kindOf(place) === "home" ? "h" : place;
}
