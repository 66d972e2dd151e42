/** What the coach says: the verdict on each position, remarks, and the summing up of a win. */

import { counted, fill, find, h } from "../shared/dom.js";
import { call, Failure, isDropped } from "../shared/server.js";
import { isOn } from "./settings.js";
import { clockText, withSuits } from "./words.js";

/** @import { Seat, View } from "./seat.js" */

/** @type {Record<string, string>} */
const VERDICTS = {
  solved: "You can still win",
  unsolvable: "This can no longer be won",
  unknown: "The solver cannot tell",
  thinking: "Thinking…",
  off: "The verdict is off",
};
// Most verdicts come sooner than this, so the last one stays up and nothing flickers.
const THINKING_MILLISECONDS = 300;

/**
 * @param {string} command
 * @param {string} label
 */
export function commandButton(command, label) {
  return h("button", { type: "button", class: "button small", "data-do": command }, label);
}

/**
 * @param {string} words
 * @param {{refused?: boolean, offer?: HTMLElement}} how
 */
export function say(words, { refused = false, offer } = {}) {
  const says = find("#says");
  says.classList.toggle("refused", refused);
  fill(says, words ? h("span", {}, withSuits(words)) : null, offer);
}

export class Coach {
  #seat;
  #timer = 0;
  #asking = new AbortController();

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  /** @param {View} view */
  async judge(view) {
    clearTimeout(this.#timer);
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    if (view.won) return this.#sumUp(view, signal);
    if (view.stuck) return show("unsolvable", "No move is left", view);
    if (view.decided) return show("solved", "The rest can go home", view);
    const known = isOn("verdict") ? view.verdict : "off";
    if (known) return show(known, VERDICTS[known], view);
    this.#timer = setTimeout(() => show("thinking"), THINKING_MILLISECONDS);
    // The move is drawn before the solver takes a core.
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const { verdict = "unknown" } = await this.#ask("verdict", { signal });
    if (signal.aborted) return;
    clearTimeout(this.#timer);
    show(verdict, VERDICTS[verdict], view);
  }

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   */
  async #sumUp(view, signal) {
    show("solved", "Every card is home");
    /** @type {Record<string, string | number>} */
    const figures = { Moves: view.count, Time: clockText(view.seconds), Streak: "–", Solver: "–" };
    /** @param {string[]} words */
    const draw = (words) => {
      const each = Object.entries(figures).map(([name, figure]) =>
        h("div", {}, h("dt", {}, name), h("dd", { class: "figure" }, figure)),
      );
      fill(find("#won-figures"), each);
      fill(find("#won-words"), words.map((word) => `${word}.`).join(" "));
    };
    const help = view.hints ? counted(view.hints, "hint") : "the coach’s help";
    const words = view.assisted ? [`With ${help}`] : [];
    draw(words);
    const { solver } = await this.#ask("won", {
      signal,
      onPartial: ({ streak, bests }) => {
        figures.Streak = streak;
        words.push(...bests);
        draw(words);
      },
    });
    if (solver == null) return;
    figures.Solver = solver;
    if (view.count < solver && !view.assisted) words.push("You beat the solver");
    draw(words);
  }

  /**
   * Nobody asked the coach, so if it fails it only has nothing to say.
   * @param {string} route
   * @param {import("../shared/server.js").Listeners} listeners
   */
  async #ask(route, listeners) {
    try {
      return await call(`/freecell/${route}`, { table: this.#seat.view?.table }, listeners);
    } catch (error) {
      if (error instanceof Failure || isDropped(error)) return {};
      throw error;
    }
  }
}

/**
 * @param {string} verdict
 * @param {View} [view]
 */
function show(verdict, words = VERDICTS[verdict], view = undefined) {
  const line = find("#verdict");
  const isLost = verdict === "unsolvable";
  const wayOut = view?.played ? ["rewind", "Rewind"] : ["new", "New game"];
  const offer = isLost ? wayOut : view?.decided && ["finish", "Finish"];
  const text = isLost && !view?.played && !view?.stuck ? "This cannot be won" : words;
  // A screen reader would say it again after every move.
  if (line.className === verdict && line.firstChild?.textContent === text) return;
  line.className = verdict;
  fill(line, h("span", {}, text), offer && commandButton(offer[0] ?? "", offer[1] ?? ""));
}
