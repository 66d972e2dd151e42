/** <bridge-auction> and <bidding-box>. */

import { callText, clockwise, SEAT_NAMES, withSymbols } from "./cards.js";
import { classes, fill, h } from "./dom.js";

/** @import { Call, Seat } from "./types.js" */

/** @type {Seat[]} */
const COLUMNS = ["W", "N", "E", "S"];
const STRAINS = ["C", "D", "H", "S", "NT"];

export class BridgeAuction extends HTMLElement {
  /**
   * A `Board` will do. With `pickable`, a call sends the event `pick`, whose `detail` is its place.
   * @param {{auction: Call[], dealer: Seat, vulnerable?: string}} board
   * @param {{explain?: boolean | "all", asking?: boolean, pickable?: boolean, chosen?: number | null}} how
   *   `explain` lists the explanations, and with "all" those of plain passes too. `asking` marks
   *   the place of the next call.
   */
  show({ auction, dealer, vulnerable = "" }, how = {}) {
    const { explain = true, asking = false, pickable = false, chosen = null } = how;
    const cells = [
      ...Array.from({ length: COLUMNS.indexOf(dealer) }, () => h("td")),
      ...auction.map(({ call, alert, explanation }, place) => {
        const onclick = () => this.dispatchEvent(new CustomEvent("pick", { detail: place }));
        const text = [callText(call), alert && h("span", { class: "unseen" }, ", alerted")];
        const kind = classes(call === "Pass" && "pass", alert && "alert");
        return h(
          "td",
          { class: classes(kind, place === chosen && "chosen"), title: explanation || null },
          pickable ? h("button", { type: "button", "data-key": place, onclick }, text) : text,
        );
      }),
      ...(asking ? [h("td", { class: "next" }, "?")] : []),
    ];
    const rows = [];
    while (cells.length) rows.push(h("tr", {}, cells.splice(0, 4)));
    const heads = COLUMNS.map((seat) =>
      h("th", { class: classes(vulnerable.includes(seat) && "vulnerable") }, SEAT_NAMES[seat]),
    );
    const notes = auction.flatMap(({ call, alert, explanation }, place) => {
      if (call === "Pass" && !alert && explain !== "all") return [];
      const caller = h("span", {}, clockwise(dealer, place));
      if (!explanation) return [];
      return [h("dt", {}, caller, callText(call)), h("dd", {}, withSymbols(explanation))];
    });
    const head = h("thead", {}, h("tr", {}, heads));
    fill(
      this,
      h("table", { "aria-label": "The auction" }, head, h("tbody", {}, rows)),
      explain && notes.length > 0 && h("dl", {}, notes),
    );
  }
}

/** A level and then a strain, or one of the other calls. It sends the event `call`. */
export class BiddingBox extends HTMLElement {
  /**
   * @param {string[]} legal The calls that can be made.
   * @param {number} [level] By default the lowest.
   */
  show(legal, level = Number(legal.find((call) => /^\d/.test(call))?.[0] ?? 7)) {
    const hadFocus = this.contains(document.activeElement);
    /** @type {(call: string, key?: string) => HTMLElement} */
    const button = (call, key = call) => {
      const onclick = () => this.dispatchEvent(new CustomEvent("call", { detail: call }));
      const state = { "data-key": key, "data-call": call, disabled: !legal.includes(call) };
      return h("button", { type: "button", class: "button", ...state, onclick }, callText(call));
    };
    const levels = [1, 2, 3, 4, 5, 6, 7].map((each) => {
      const state = {
        "data-key": each,
        "aria-label": `Level ${each}`,
        "aria-pressed": each === level,
        disabled: !legal.includes(`${each}NT`),
        onclick: () => this.show(legal, each),
      };
      return h("button", { type: "button", class: "button quiet", ...state }, each);
    });
    const bids = STRAINS.map((strain) => button(level + strain, strain));
    const others = [button("Pass"), button("X"), button("XX")];
    fill(this, h("div", {}, levels), h("div", {}, bids), h("div", {}, others));
    if (hadFocus && !this.contains(document.activeElement)) others[0]?.focus();
  }
}

/**
 * Every seat's calls, as one would type them.
 * @param {string[]} calls
 */
export function typedAuction(calls) {
  // Bids with no pass among them are read as one side's, so the other side's go in brackets.
  const isAllBids = calls.every((call) => /^\d/.test(call));
  const words = calls.map((call, place) => (isAllBids && place % 2 ? `(${call})` : call));
  return words.join(" ").replaceAll("Pass", "P");
}

customElements.define("bridge-auction", BridgeAuction);
customElements.define("bidding-box", BiddingBox);
