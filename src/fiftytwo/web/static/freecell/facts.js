/** What stands around the table: the game's name and count, its links, buttons and bookmarks. */

import { counted, fill, find, h, icon } from "../shared/dom.js";

/** @import { View } from "./seat.js" */

/** @param {string} command */
export const buttons = (command) => [...document.querySelectorAll(`[data-do="${command}"]`)];

/** @param {Record<string, string>} fields */
export function query(fields) {
  return String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
}

/** @param {View} view */
export function drawFacts(view) {
  const help = view.hints ? counted(view.hints, "hint") : view.assisted && "assisted";
  document.title = `${view.title} · ${view.kind} · fiftytwo`;
  find("#title").textContent = view.title;
  find("#kind").textContent = help ? `${view.kind} · ${help}` : view.kind;
  find("#count").textContent = String(view.count);
  find("#count-noun").textContent = view.count === 1 ? "move" : "moves";
  find("#trouble").hidden = !view.trouble;
  find("#trouble").textContent = view.trouble && `This game is not being saved. ${view.trouble}`;
  find("[data-do=next]").textContent = `Deal ${(view.number ?? 0) + 1}`;
  find("[data-do=next]").hidden = !view.number;
  const { game } = view.address;
  const link = find("#export", HTMLAnchorElement);
  Object.assign(link, { href: `/freecell/export?game=${game}`, hidden: !game });
  const position = { ...view.rules, autoplay: "", cards: view.won ? "" : view.cards };
  find("#to-solver", HTMLAnchorElement).search = query(position);
  fill(find("#bookmarks"), view.won ? [] : view.bookmarks.map(bookmark));
  const able = {
    undo: view.played > 0,
    redo: view.played < view.turns.length,
    rewind: view.played > 0,
    back: view.bookmarks.length > 0,
    ...Object.fromEntries(["hint", "pause", "find", "mark", "shuffle"].map((n) => [n, true])),
  };
  // A button that is truly disabled would drop the keyboard's focus.
  for (const [name, isAble] of Object.entries(able)) {
    for (const button of buttons(name)) button.ariaDisabled = String(view.won || !isAble);
  }
}

/** @param {View["bookmarks"][number]} mark */
function bookmark({ name, count }) {
  const command = { "data-do": "back", "data-argument": name, "data-key": name };
  return h(
    "button",
    { type: "button", class: "button small", title: `Bookmark ${name}`, ...command },
    icon("bookmark"),
    count ? `Move ${count}` : "Start",
    !/^\d+$/.test(name) && h("small", {}, name),
  );
}
