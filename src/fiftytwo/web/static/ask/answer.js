/** The ranking as it fills in, and the deals on which two choices differ. */

import { contractText, resultText, withSymbols } from "../shared/cards.js";
import { diagram } from "../shared/diagram.js";
import { address, classes, counted, fill, find, h, remember, restore } from "../shared/dom.js";
import { interval } from "../shared/interval.js";
import { WorkStatus } from "../shared/status.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Board, Contract } from "../shared/types.js" */

/** @typedef {"chance" | "imps" | "matchpoints" | "tricks"} Measure */
/** @typedef {{mean: number, low: number, high: number}} Estimate */
/** @typedef {Record<Measure, Estimate> & {name: string, label: string, reached?: object}} Standing */
/**
 * @typedef {object} Comparison
 * @property {string} subject
 * @property {number} deals
 * @property {Measure} by
 * @property {boolean} defends
 * @property {Standing[]} standings
 * @property {Partial<Record<Measure, {best: string, next: string, clear: boolean, text: string}>>} verdicts
 */
/** @typedef {Board & {outcomes: {name: string, link: string, contract: Contract, tricks: number | null}[]}} Sample */

/** @type {Record<Measure, (value: number) => string>} */
const FORMATS = {
  chance: (value) => `${(100 * value).toFixed(1)}%`,
  matchpoints: (value) => `${(100 * value).toFixed(1)}%`,
  tricks: (value) => value.toFixed(2),
  imps: (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(2)}`,
};
/** @type {Partial<Record<Measure, number>>} What a choice as good as the others would score. */
const LEVEL = { imps: 0, matchpoints: 0.5 };

const [asking, sampling] = [find("#asking", WorkStatus), find("#sampling", WorkStatus)];
const measures = find("#measures", HTMLFormElement);

/** @type {Comparison | null} */
let found = null;
/** @type {Record<string, string>} */
let form = {};
let isFinal = false;
let turn = 0;

/** Forget the answer, and drop any work on it. */
export function clearAnswer() {
  found = null;
  asking.clear();
  sampling.clear();
  find("#answer").hidden = find("#deals").hidden = true;
  find("#stage").hidden = false;
}

/**
 * The address has the seed, and after the first time how many deals were solved.
 * @param {Record<string, string>} fields
 */
export async function ask(fields) {
  clearAnswer();
  [form, isFinal, turn] = [fields, false, 0];
  const { seed, solved, by } = address();
  const how = { label: "Solving deals", onPartial: show };
  const whole = await asking.run("/ask/answer", { form, seed, solved, by }, how);
  if (!whole) return;
  isFinal = true;
  remember({ solved: whole.deals });
  show(whole);
  return showDeals();
}

/** @param {Comparison} comparison */
function show(comparison) {
  found = comparison;
  const { subject, deals, defends, standings, verdicts } = found;
  const { by, verdict, rival } = choices(found);
  find("#stage").hidden = true;
  find("#answer").hidden = false;
  fill(find("#subject"), withSymbols(subject));
  for (const input of measures.querySelectorAll("input")) {
    input.parentElement?.toggleAttribute("hidden", !(input.value in verdicts));
  }
  measures.hidden = Object.keys(verdicts).length < 2;
  restore(measures, { by });
  const chance = defends ? "Beats it" : "Makes it";
  find("[value=chance] + span", HTMLElement, measures).textContent = chance;
  const isClear = verdict?.clear ?? true;
  find("#clear").className = classes("badge", isFinal && (isClear ? "good" : "warn"));
  const state = !isFinal ? "So far" : isClear ? "Clear" : "Too close to call";
  find("#clear").textContent = `${state}, on ${counted(deals, "deal")}`;
  // A verdict that is looked at after every deal would sooner or later be clear by chance.
  const [first, next] = [verdict?.best, verdict?.next].map((name) =>
    standings.find((each) => each.name === name),
  );
  const leader = first?.[by].mean === next?.[by].mean ? "No choice" : first?.label;
  const said = (isFinal && verdict?.text) || `${leader} is ahead. Stop when you have seen enough.`;
  find("#verdict").role = isFinal ? "status" : null;
  fill(find("#verdict"), withSymbols(verdict ? said : "There is no other card to play."));

  const best = verdict?.best;
  const ranked = [...standings].sort(
    (a, b) => Number(b.name === best) - Number(a.name === best) || b[by].mean - a[by].mean,
  );
  const ends = ranked.flatMap((each) => [each[by].low, each[by].high]);
  const rows = ranked.map((each) => {
    const { mean, low, high } = each[by];
    const isBest = each.name === best;
    const pick = {
      class: "choice",
      "data-key": each.name,
      "aria-pressed": isFinal && each.name === rival,
      title: "Show deals on which it differs from the best",
      disabled: !isFinal,
      onclick: () => choose({ rival: each.name }),
    };
    const label = withSymbols(each.label);
    const drawn = interval(each[by], [Math.min(...ends), Math.max(...ends)], {
      mark: LEVEL[by],
      tone: isBest ? "best" : "",
    });
    return h(
      "tr",
      { class: classes(isBest && "best") },
      h("th", { scope: "row" }, isBest || !verdict ? label : h("button", pick, label)),
      h("td", { class: "number" }, h("strong", {}, FORMATS[by](mean))),
      h("td", { class: "drawn" }, drawn),
      h("td", { class: "number ends" }, `${FORMATS[by](low)} to ${FORMATS[by](high)}`),
    );
  });
  const unit = { chance, imps: "IMPs", matchpoints: "Score", tricks: "Tricks" }[by];
  const heads = [
    h("th", {}, "Choice"),
    h("th", { class: "number" }, unit),
    h("td"),
    h("th", { class: "number ends" }, "95% interval"),
  ];
  fill(find("#standings"), h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows));
  const strategies = ranked
    .filter((each) => each.reached)
    .map((each) => `${each.label} is ${each.name}. `);
  const more = isFinal && !isClear ? " More deals may settle it." : "";
  find("#method").textContent =
    `${strategies.join("")}Bands are 95% intervals. The rest of the play is double dummy, as if everyone saw every card.${more}`;
}

/**
 * The measure and the rival that the address asks for, or else the usual ones.
 * @param {Comparison} comparison
 */
function choices({ by: usual, verdicts, standings }) {
  const wanted = address();
  const by = /** @type {Measure} */ (
    Object.keys(verdicts).find((each) => each === wanted.by) ?? usual
  );
  const verdict = verdicts[by];
  const picked = standings.find(({ name }) => name === wanted.rival && name !== verdict?.best);
  return { by, verdict, rival: picked?.name ?? verdict?.next };
}

/** @param {Record<string, string>} fields */
function choose(fields) {
  remember(fields);
  turn = 0;
  if (found) show(found);
  return showDeals();
}

async function showDeals() {
  if (!found || !isFinal) return;
  const { by, verdict, rival } = choices(found);
  if (!verdict) return;
  const labels = new Map(found.standings.map(({ name, label }) => [name, label]));
  const named = (/** @type {string} */ name = "") =>
    h("span", {}, withSymbols(labels.get(name) ?? name));
  const { seed, solved } = address();
  const asked = { form, seed, solved, by, turn, one: verdict.best, other: rival };
  /** @type {{sides: {deals: number, sample: Sample | null}[], any: Sample | null} | null} */
  const told = await sampling.run("/ask/deals", asked, { label: "Looking" });
  if (!told) return;
  find("#deals").hidden = false;
  fill(find("#deals-heading"), "Sample deals: ", named(verdict.best), " against ", named(rival));

  /** @type {(title: Child[], sample: Sample | null) => HTMLElement} */
  const panel = (title, sample) => {
    const outcomes = sample?.outcomes.map(({ name, link, contract, tricks }) => {
      const isContract = name === `${contract.name}-${contract.declarer}`;
      const result = tricks !== null && resultText(contract.name, tricks);
      const words = [
        !isContract && named(name),
        !isContract && ": ",
        contractText(contract),
        result && ", ",
        result,
      ];
      const study = h("a", { href: link }, "Study", h("span", { class: "unseen" }, ` ${name}`));
      return h("div", { class: "row apart" }, h("span", {}, words), study);
    });
    const body = sample ? [diagram(sample), h("footer", {}, outcomes)] : [];
    return h("article", { class: "panel stack tight" }, h("h3", {}, title), body);
  };
  const sides = told.sides.map(({ deals, sample }, side) => {
    const often = deals ? `on ${counted(deals, "deal")}` : "on no deal";
    return panel([named(side ? rival : verdict.best), ` does better ${often}`], sample);
  });
  fill(
    find("#samples"),
    told.any ? panel(["They do equally well on every deal"], told.any) : sides,
  );
}

measures.addEventListener("input", () => choose({ by: String(new FormData(measures).get("by")) }));
find("#other-deals").addEventListener("click", () => {
  turn += 1;
  return showDeals();
});
