/** Watching a solution: its controls, and its list of moves. */

import { counted, fill, find, h } from "../shared/dom.js";
import { withSuits } from "./words.js";

/** @import { Board } from "./board.js" */
/** @import { Piles } from "./layout.js" */
/** @typedef {{start: Piles, turns: {text: string, card: string, steps: Piles[]}[], won: boolean}} Solution */

/**
 * List moves, of which so many have been played. Choosing one goes to the position after it.
 * @param {HTMLElement} list
 * @param {string[]} texts
 * @param {number} played
 * @param {(played: number) => unknown} go
 */
export function listMoves(list, texts, played, go) {
  // Most changes add one move, so the rows that are the same stay.
  const rows = [...list.querySelectorAll("button")];
  const same = rows.findIndex((row, at) => row.value !== texts[at]);
  while (same >= 0 && rows.length > same) rows.pop()?.parentElement?.remove();
  for (const text of texts.slice(rows.length)) {
    const row = h("button", { type: "button", value: text }, h("span", {}, withSuits(text)));
    rows.push(row);
    list.append(h("li", {}, row));
  }
  const current = rows[Math.max(played - 1, 0)];
  for (const [at, row] of rows.entries()) {
    row.onclick = () => go(at + 1);
    row.tabIndex = row === current ? 0 : -1;
    row.ariaCurrent = at + 1 === played ? "step" : null;
    row.classList.toggle("ahead", at >= played);
  }
  if (list.contains(document.activeElement)) current?.focus({ preventScroll: true });
  list.onkeydown = (event) => {
    const next = played + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? Number.NaN);
    if (!(next >= 0 && next <= texts.length)) return;
    event.preventDefault();
    go(next);
  };
  requestAnimationFrame(() => {
    if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
}

export class Player {
  /** How many of the solution's moves are on the board. */
  played = 0;
  /** @type {Solution | null} */
  #solution = null;
  #isRunning = false;
  #timer = 0;
  #board;
  #controls = find("#player");
  #slider = find("#player-at", HTMLInputElement);
  #pace = find("#player-pace", HTMLSelectElement);

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    find("#player-back").onclick = () => this.#seek(this.played - 1);
    find("#player-next").onclick = () => this.#seek(this.played + 1);
    find("#player-run").onclick = () => this.#run(!this.#isRunning);
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
  }

  get isOpen() {
    return this.#solution !== null;
  }

  /**
   * @param {Solution} solution
   * @param {number} [from] A move to stand still at.
   */
  open(solution, from) {
    this.#solution = solution;
    this.#controls.hidden = false;
    this.#slider.max = String(solution.turns.length);
    this.#seek(from ?? 0);
    this.#run(from === undefined && solution.turns.length > 0);
    find("#player-run").focus({ preventScroll: true });
  }

  close() {
    if (!this.isOpen) return;
    this.#run(false);
    this.#solution = null;
    this.#controls.hidden = true;
    this.#board.mark("hinted", []);
  }

  /**
   * Left and Right step, and Space pauses. Gives whether the key was one of those.
   * @param {KeyboardEvent} event
   */
  press({ key, target }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const isPause = key === " " && !(target instanceof HTMLButtonElement);
    if (step) this.#seek(this.played + step);
    else if (isPause) this.#run(!this.#isRunning);
    return Boolean(step) || isPause;
  }

  /** @param {number} played */
  #seek(played) {
    this.#run(false);
    this.#show(played);
  }

  /** @param {boolean} isRunning */
  #run(isRunning) {
    clearTimeout(this.#timer);
    this.#isRunning = isRunning;
    const button = find("#player-run");
    button.classList.toggle("running", isRunning);
    button.ariaLabel = button.title = isRunning ? "Pause" : "Play";
    if (!isRunning) return;
    if (this.played === this.#solution?.turns.length) this.#show(0);
    this.#timer = setTimeout(async () => {
      await this.#show(this.played + 1);
      if (this.#isRunning) this.#run(this.played !== this.#solution?.turns.length);
    }, Number(this.#pace.value));
  }

  /** @param {number} wanted */
  #show(wanted) {
    if (!this.#solution) return;
    const { start, turns, won } = this.#solution;
    const played = Math.max(0, Math.min(wanted, turns.length));
    const steps = turns[played - 1]?.steps ?? [start];
    const shown = this.#board.play(played === this.played + 1 ? steps : steps.slice(-1));
    const next = turns[played];
    this.played = this.#slider.valueAsNumber = played;
    this.#board.mark("hinted", [next?.card]);
    fill(
      find("#player-says"),
      next
        ? [h("small", {}, `Move ${played + 1} of ${turns.length}`), ...withSuits(next.text)]
        : [
            h("small", {}, counted(played, "move")),
            won ? "Every card is home" : "The moves end here",
          ],
    );
    const texts = turns.map((turn) => turn.text);
    listMoves(find("#moves"), texts, played, (at) => this.#seek(at));
    return shown;
  }
}
