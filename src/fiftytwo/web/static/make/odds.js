/** Odds in words. */

import { h } from "../shared/dom.js";

/** @typedef {{probability: number, exact: boolean}} Odds */

/**
 * @param {number} value
 * @param {number} digits
 */
function rounded(value, digits) {
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

/**
 * @param {Odds} odds
 * @param {number} digits
 */
export function oneIn({ probability }, digits) {
  return `1 in ${rounded(1 / probability, digits)}`;
}

/** @param {Odds} odds */
export function oddsText(odds) {
  const { probability, exact } = odds;
  const figure = (/** @type {string} */ text) => h("strong", { class: "figure" }, text);
  const muted = (/** @type {string} */ text) => h("span", { class: "muted" }, text);
  if (probability === 1 && exact) return [figure("Any deal"), muted("Nothing is asked of it yet.")];
  if (probability === 0) return [figure("Too rare to measure")];
  const digits = exact ? 4 : 3;
  const share = `${rounded(100 * probability, digits)}% of all deals`;
  return [
    figure(`${exact ? "" : "About "}${oneIn(odds, digits)}`),
    muted(`${share}, ${exact ? "counted exactly" : "by sampling"}`),
  ];
}
