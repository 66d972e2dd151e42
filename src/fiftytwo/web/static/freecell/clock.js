/** A game's clock. It stands still while the game is paused or the page is hidden. */

import { clockText } from "./words.js";

export class Clock {
  #seconds = 0;
  /** @type {number | null} */
  #since = null;
  /** Whether the game is one whose time counts. */
  isWanted = false;
  #isHeld = false;
  #face;

  /** @param {HTMLElement} face */
  constructor(face) {
    this.#face = face;
    setInterval(() => this.#draw(), 250);
    document.addEventListener("visibilitychange", () => this.run(this.isWanted));
  }

  get seconds() {
    return this.#seconds + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000);
  }

  set seconds(seconds) {
    this.#seconds = seconds;
    if (this.#since !== null) this.#since = performance.now();
    this.#draw();
  }

  /** @param {boolean} isWanted */
  run(isWanted) {
    this.#seconds = this.seconds;
    this.isWanted = isWanted;
    this.#since = isWanted && !this.#isHeld && !document.hidden ? performance.now() : null;
  }

  /** @param {boolean} isHeld */
  hold(isHeld) {
    this.#isHeld = isHeld;
    this.run(this.isWanted);
  }

  #draw() {
    const text = clockText(this.seconds);
    if (this.#face.textContent !== text) this.#face.textContent = text;
  }
}
