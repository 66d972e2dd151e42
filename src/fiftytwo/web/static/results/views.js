/** The parts of a session's report: the ranking, a board, a pair, and whether the deals are wild. */

import { withSymbols } from "../shared/cards.js";
import { diagram, parText, trickTable } from "../shared/diagram.js";
import { classes, h, icon, pageData } from "../shared/dom.js";
import { interval } from "../shared/interval.js";

/** @import { Board } from "../shared/types.js" */

/** @typedef {[text: string, anchor: string, play: [place: number, line: number, cards: number] | null]} Cell */
/** @typedef {{caption: string, columns: {heading: string, is_figure: boolean, gives: boolean}[], rows: Cell[][]}} Table */
/** @typedef {{heading: string, anchor: string, tables: Table[], notes: string[]}} Section */
/** @typedef {{group: string, name: string, seen: number, expected: number, low: number, high: number, unusual: boolean}} Tally */

const { id } = pageData();

/**
 * The address of a section, with the scoring as it is.
 * @param {string} anchor
 */
export function linkTo(anchor) {
  const fields = new URLSearchParams(location.search);
  fields.set("view", anchor);
  return `?${fields}`;
}

/** @param {Cell} cell */
function cellText([text, anchor, play]) {
  // A pair may be called 2C, which is no bid.
  const words = /[♠♥♦♣]/.test(text) ? withSymbols(text) : text.replace(/^-(?=\d)/, "−");
  if (!text) return words;
  if (anchor)
    return h("a", { href: linkTo(anchor), "data-view": anchor, "data-key": anchor }, words);
  if (!play) return words;
  const href = `/results/${id}/play?place=${play[0]}&line=${play[1]}&after=${play[2]}`;
  return h(
    "a",
    { href, class: "play", title: "Study the play", "data-key": href },
    icon("play"),
    words,
  );
}

/**
 * @param {Table} table
 * @param {string} untitled
 */
function listing({ caption, columns, rows }, untitled) {
  const kinds = columns.map(({ heading, is_figure, gives }) =>
    classes(
      is_figure && "number",
      gives && "gives",
      /^(%|IMPs|NS (MP|IMPs))$/.test(heading) && "total",
    ),
  );
  const heads = columns.map(({ heading }, at) => h("th", { class: kinds[at] }, heading || "Place"));
  const lines = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell, at) => h("td", { class: kinds[at] }, cellText(cell))),
    ),
  );
  const table = h(
    "table",
    { class: "table" },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, lines),
  );
  const scroller = {
    class: "scroller",
    tabindex: 0,
    role: "group",
    "aria-label": caption || untitled,
  };
  return h(
    "section",
    { class: "panel listing" },
    caption ? h("h3", {}, caption) : null,
    h("div", scroller, table),
  );
}

/** @param {Section} section */
export function tablesOf({ heading, tables, notes }) {
  return [
    ...tables.map((table) => listing(table, heading)),
    ...notes.map((note) => h("p", { class: "note" }, note)),
  ];
}

/**
 * @param {Section} section
 * @param {Board | null} board
 */
export function boardView(section, board) {
  const tables = h("div", { class: "stack" }, tablesOf(section));
  if (!board) return tables;
  const cards = h(
    "section",
    { class: "panel stack deal", "aria-label": "The deal" },
    diagram(board, section.heading),
    board.table && trickTable(board.table),
    board.par && h("p", {}, "Par ", parText(board.par)),
  );
  return h("div", { class: "split side-first" }, cards, tables);
}

/** @param {{headline: string, reasons: string, fair: boolean, tallies: Tally[]}} found */
export function wildView({ headline, reasons, fair, tallies }) {
  const groups = [...new Set(tallies.map(({ group }) => group))].map((group) => {
    const members = tallies.filter((each) => each.group === group);
    const rows = members.map(({ name, seen, expected, low, high, unusual }) => {
      const room = (high - low) / 6 || 1;
      /** @type {[number, number]} */
      const scale = [Math.min(seen, low - room), Math.max(seen, high + room)];
      const drawn = interval({ mean: seen, low, high }, scale, {
        mark: expected,
        tone: unusual ? "bad" : "best",
      });
      const said = h("span", { class: "unseen" }, `${low} to ${high}`);
      const figures = [seen, expected.toFixed(1)].map((each) => h("td", { class: "number" }, each));
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, name),
        figures,
        h("td", { class: "drawn" }, drawn, said),
      );
    });
    const heads = [group, "Seen", "Expected", "Fair range"].map((name, at) =>
      h("th", { class: classes(at % 3 && "number") }, name),
    );
    const table = h(
      "table",
      { class: "table" },
      h("thead", {}, h("tr", {}, heads)),
      h("tbody", {}, rows),
    );
    return h("div", { class: "panel" }, table);
  });
  return [
    h("div", { class: `notice ${fair ? "good" : "warn"}` }, h("h2", {}, headline), reasons),
    h("div", { class: "tallies" }, groups),
  ];
}
