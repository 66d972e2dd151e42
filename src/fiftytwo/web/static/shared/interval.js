/** A value and its range, drawn on a scale that a column of them shares. */

import { classes, h } from "./dom.js";

/**
 * @param {{mean: number, low: number, high: number}} estimate
 * @param {[number, number]} scale
 * @param {{mark?: number, tone?: "" | "best" | "bad"}} how `mark` is a value to compare it with.
 */
export function interval({ mean, low, high }, [least, most], { mark, tone = "" } = {}) {
  /** @type {(kind: string, from: number, to?: number) => HTMLElement} */
  const part = (kind, from, to = from) => {
    const [left = 0, right = 0] = [from, to].map((value) => (value - least) / (most - least || 1));
    const drawn = h("span", { class: kind });
    drawn.style.left = `${100 * left}%`;
    if (kind === "range") drawn.style.width = `${100 * (right - left)}%`;
    return drawn;
  };
  const isMarked = mark !== undefined && least <= mark && mark <= most;
  const parts = [part("range", low, high), isMarked && part("mark", mark), part("value", mean)];
  return h("span", { class: classes("interval", tone), "aria-hidden": true }, parts);
}
