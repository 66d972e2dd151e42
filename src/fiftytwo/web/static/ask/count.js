/** A hand by each count, with the working. */

import { callText, withSymbols } from "../shared/cards.js";
import { h } from "../shared/dom.js";

/** @import { Call } from "../shared/types.js" */

/**
 * @typedef {object} Count
 * @property {{title: string, rows: string[][]}[]} counts
 * @property {Call | null} call
 * @property {number} stronger The share of hands with more high-card points.
 */

/**
 * @param {Count} count
 * @param {boolean} isOpening
 */
export function countPanels({ counts, call, stronger }, isOpening) {
  const share = (100 * stronger).toLocaleString("en", { maximumSignificantDigits: 2 });
  const advice = call && [
    h("strong", { class: "figure" }, callText(call.call)),
    h(
      "p",
      {},
      h("strong", {}, isOpening ? "Its first call" : "Its next call"),
      h("br"),
      call.explanation,
    ),
  ];
  const rank = [
    h("strong", { class: "figure" }, `${share}%`),
    h("p", {}, h("strong", {}, "Of all hands"), h("br"), "have more high-card points"),
  ];
  const panels = counts.map(({ title, rows }) => {
    const [name, total] = title.split(": ");
    const lines = rows.map(([cards = "", terms, value]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, withSymbols(cards.replace(/(?<=[\dAKQJ]) /g, ""))),
        h("td", {}, terms),
        h("td", {}, value),
      ),
    );
    const head = h(
      "div",
      { class: "row apart" },
      h("h2", {}, name),
      h("span", { class: "figure" }, total),
    );
    return h("section", { class: "panel" }, head, h("table", {}, lines));
  });
  const facts = [advice, rank].map((fact) => fact && h("div", { class: "panel fact" }, fact));
  return [h("div", { class: "counts" }, facts, panels)];
}
