/** Odds in words. */

import { h } from "../shared/dom.js";

/** @typedef {{probability: number, exact: boolean}} Odds */

/**
 * @param {number} value
 * @param {boolean} exact
 */
function rounded(value, exact) {
  return value.toLocaleString("en", { maximumSignificantDigits: exact ? 4 : 2 });
}

/** @param {Odds} odds */
export function oneIn({ probability, exact }) {
  return `1 in ${rounded(1 / probability, exact)}`;
}

/** @param {Odds} odds */
export function oddsText(odds) {
  const { probability, exact } = odds;
  const figure = (/** @type {string} */ text) => h("strong", { class: "figure" }, text);
  const muted = (/** @type {string} */ text) => h("span", { class: "muted" }, text);
  if (probability === 1 && exact) return [figure("Any deal"), muted("Nothing is asked of it yet.")];
  if (probability === 0) return [figure("Too rare to measure")];
  const share = `${rounded(100 * probability, exact)}% of all deals`;
  return [
    figure(`${exact ? "" : "About "}${oneIn(odds)}`),
    muted(`${share}, ${exact ? "counted exactly" : "by sampling"}`),
  ];
}
