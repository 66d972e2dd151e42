/** Picking lesson topics, with their shares and cases. */

import { withSymbols } from "../shared/cards.js";
import { counted, fill, find, h, iconButton } from "../shared/dom.js";
import { oneIn } from "./odds.js";

/** @import { Odds } from "./odds.js" */

/** @typedef {{title: string, text: string, cases: Record<string, string>}} Topic */

export class Topics {
  /** @type {Record<string, number>} */
  shares = {};
  /** @type {Record<string, string[]>} Only of topics that leave some out. */
  cases = {};
  /** @type {Record<string, string>} By topic and case. */
  #odds = {};
  #known;
  #changed;
  #chips = [...find("#topics").querySelectorAll("button")];

  /**
   * @param {Record<string, Topic>} known
   * @param {() => void} changed
   */
  constructor(known, changed) {
    this.#known = known;
    this.#changed = changed;
    for (const chip of this.#chips) chip.addEventListener("click", () => this.#toggle(chip.value));
    const search = find("#search", HTMLInputElement);
    search.addEventListener("input", () => this.#filter(search.value.toLowerCase().trim()));
    search.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#chips.find((chip) => !chip.hidden)?.click();
    });
  }

  /** For the address: `stayman.2_transfers.1.sign-off`. */
  toString() {
    const words = ([name = "", share = 1]) => [name, share, ...(this.cases[name] ?? [])].join(".");
    return Object.entries(this.shares).map(words).join("_");
  }

  /** @param {string} text What `toString` gave. */
  restore(text) {
    for (const [name = "", share, ...cases] of text.split("_").map((each) => each.split("."))) {
      if (!Object.hasOwn(this.#known, name)) continue;
      this.shares[name] = Number(share) || 1;
      if (cases.length) this.cases[name] = cases;
    }
    this.#draw();
  }

  /** @param {Record<string, number>} counts */
  showCounts(counts) {
    for (const badge of find("#chosen").querySelectorAll("output")) {
      badge.value = counted(counts[badge.name] ?? 0, "board");
    }
  }

  /** @param {{topic: string, case: string, odds: Odds}} found */
  showOdds(found) {
    const id = `odds-${found.topic}-${found.case}`;
    this.#odds[id] = `${oneIn(found.odds, 2)} deals`;
    document.getElementById(id)?.replaceChildren(this.#odds[id]);
  }

  /** @param {string} name */
  #toggle(name) {
    if (name in this.shares) delete this.shares[name];
    else this.shares[name] = 1;
    delete this.cases[name];
    this.#draw();
    this.#changed();
  }

  /** @param {string} words */
  #filter(words) {
    for (const chip of this.#chips) {
      const { title, text } = this.#known[chip.value] ?? {};
      const group = chip.closest("fieldset")?.firstElementChild?.textContent;
      chip.hidden = !`${chip.value} ${title} ${group} ${text}`.toLowerCase().includes(words);
    }
    for (const group of find("#topics").querySelectorAll("fieldset")) {
      group.hidden = !group.querySelector("button:not([hidden])");
    }
    find("#no-topic").hidden = this.#chips.some((chip) => !chip.hidden);
  }

  #draw() {
    for (const chip of this.#chips) chip.ariaPressed = String(chip.value in this.shares);
    const rows = Object.keys(this.shares).map((name) => this.#row(name));
    const hint = h("p", { class: "muted" }, "Pick a topic from the list, or several for a mix.");
    fill(find("#chosen"), rows.length ? rows : hint);
  }

  /** @param {string} name */
  #row(name) {
    const { title = "", text = "", cases = {} } = this.#known[name] ?? {};
    const share = h("input", { type: "number", min: 1, max: 99, value: this.shares[name] });
    share.ariaLabel = `Share of ${title}`;
    share.addEventListener("input", () => {
      this.shares[name] = Number(share.value) || 1;
    });
    const boxes = Object.keys(cases).map((value) =>
      h("input", { type: "checkbox", value, checked: this.cases[name]?.includes(value) ?? true }),
    );
    /** @param {Event} event */
    const onclick = (event) => {
      const wanted = boxes.filter((box) => box.checked).map((box) => box.value);
      if (wanted.length) this.cases[name] = wanted;
      else event.preventDefault();
    };
    const labels = boxes.map((box) => {
      const id = `odds-${name}-${box.value}`;
      const odds = h("small", { id, title: "About how often it comes up" }, this.#odds[id]);
      box.disabled = boxes.length === 1;
      return h(
        "label",
        { class: "check" },
        box,
        h("span", {}, withSymbols(cases[box.value] ?? "")),
        odds,
      );
    });
    const remove = iconButton("close", `Leave out ${title}`, { onclick: () => this.#toggle(name) });
    return h(
      "div",
      { class: "topic" },
      h("div", { class: "row" }, h("h2", {}, title), h("output", { name, class: "badge good" })),
      h("div", { class: "share" }, "Share", share, remove),
      h("p", {}, withSymbols(text)),
      h("div", { class: "cases", onclick }, labels),
    );
  }
}
