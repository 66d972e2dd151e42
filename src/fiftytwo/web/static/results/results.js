/** A session. Its whole report is here, and the address says which `view` of it and which scoring. */

import {
  address,
  classes,
  counted,
  fill,
  find,
  formFields,
  h,
  iconButton,
  isTyping,
  pageData,
  remember,
  restore,
} from "../shared/dom.js";
import { WorkStatus } from "../shared/status.js";
import { open, openAsSession } from "./opening.js";
import { boardView, linkTo, tablesOf, wildView } from "./views.js";

/** @import { Board } from "../shared/types.js" */
/** @import { Section } from "./views.js" */

/**
 * @typedef {object} Report
 * @property {string} subtitle
 * @property {Section[]} sections
 * @property {(Board | null)[]} boards
 * @property {{pair: string, names: string[]}[]} pairs
 * @property {boolean} hasHands
 * @property {string[]} faults
 */

const MOST_BUTTONS = 48;
const MOST_FAULTS = 200;

const { id } = pageData();
const [solving, checking] = [find("#solving", WorkStatus), find("#checking", WorkStatus)];
const [options, file] = [find("#options", HTMLFormElement), find("#file", HTMLFormElement)];
const view = find("#view");

/** @type {Report | null} */
let report = null;
let scoredAs = "";

function scoring() {
  const { scoring = "", winners = "", acbl = "" } = address();
  return { scoring, winners, acbl };
}

async function score() {
  scoredAs = JSON.stringify(scoring());
  find("#open-download").ariaDisabled = "true";
  find("#stopped").hidden = true;
  const onPartial = (/** @type {Report} */ ranked) => {
    report = ranked;
    return draw();
  };
  const label = "Solving the boards";
  const whole = await solving.run(`/results/${id}/score`, scoring(), { label, onPartial });
  if (solving.ariaBusy) return;
  find("#open-download").ariaDisabled = String(!whole);
  find("#stopped").hidden = !solving.stopped;
  // What is shown may be scored in another way than was asked for.
  view.classList.toggle("stale", !whole);
  if (whole) return onPartial(whole);
}

/** The section that the address names, and those of its kind. */
function shown() {
  const { sections = [] } = report ?? {};
  const wanted = address().view;
  const section = sections.find(({ anchor }) => anchor === wanted) ?? sections[0];
  const [kind = ""] = wanted === "wild" ? [wanted] : (section?.anchor.split("-") ?? []);
  const siblings = sections.filter(({ anchor }) => anchor.startsWith(kind));
  return { section, kind, siblings, place: section ? siblings.indexOf(section) : 0 };
}

/** @returns {Promise<unknown>} */
async function draw() {
  const { section, kind, siblings, place } = shown();
  if (!report || !section) return;
  const { subtitle, boards, pairs, hasHands, faults } = report;
  if (subtitle) find("#subtitle").textContent = subtitle;
  const tabs = [
    ["ranking", "Ranking"],
    ["board-1", "Boards"],
    ...(pairs.length ? [["pair-1", "Pairs"]] : []),
    ...(hasHands ? [["wild", "Wild deals?"]] : []),
  ];
  fill(
    find("#views"),
    tabs.map(([anchor = "", name]) => link(anchor, anchor.startsWith(kind), "", name)),
  );
  find("#extras").hidden = kind !== "ranking";
  find("#faults").hidden = !faults.length || kind !== "ranking";
  find("#faults summary").textContent = `${counted(faults.length, "warning")} about the files`;
  find("#faults p").textContent = faults.slice(0, MOST_FAULTS).join("\n");
  document.querySelector("#sets")?.toggleAttribute("hidden", hasHands);
  checking.clear();
  const title = h("h2", {}, section.heading);
  if (kind === "ranking") return fill(view, title, tablesOf(section));
  if (kind === "wild") {
    fill(view);
    const found = await checking.run(`/results/${id}/wild`, {}, { label: "Counting" });
    return found && fill(view, wildView(found));
  }
  const names = siblings.map(({ heading }, at) => {
    const { pair = "", names = [] } = pairs[at] ?? {};
    return kind === "pair" ? `${pair} ${names.join(" & ")}` : heading;
  });
  const steps = h(
    "div",
    { class: "row steps" },
    step(-1, kind),
    chooser(kind, names),
    step(1, kind),
  );
  if (kind === "pair")
    return fill(view, h("div", { class: "row apart" }, title, steps), tablesOf(section));
  const numbers = siblings.map(({ anchor, heading }, at) =>
    link(anchor, at === place, "button small", heading.split(" ").at(-1)),
  );
  const strip = h("nav", { class: "numbers", "aria-label": "Boards" }, numbers);
  const head = h(
    "div",
    { class: "row apart" },
    title,
    numbers.length <= MOST_BUTTONS && strip,
    steps,
  );
  fill(view, head, boardView(section, boards[place] ?? null));
}

/**
 * @param {string} anchor
 * @param {boolean} isCurrent
 * @param {string} kind
 * @param {string} [text]
 */
function link(anchor, isCurrent, kind, text) {
  const state = { "data-view": anchor, "data-key": `to-${anchor}`, "aria-current": isCurrent };
  return h("a", { href: linkTo(anchor), class: classes(kind), ...state }, text);
}

/**
 * @param {number} by
 * @param {string} kind
 */
function step(by, kind) {
  const { siblings, place } = shown();
  const [name, label] = by < 0 ? ["back", "Previous"] : ["next", "Next"];
  const state = { "data-key": name, "aria-disabled": !siblings[place + by] };
  return iconButton(name, `${label} ${kind}`, { ...state, onclick: () => move(by) });
}

/**
 * @param {string} kind
 * @param {string[]} names
 */
function chooser(kind, names) {
  const { siblings, place } = shown();
  const each = siblings.map(({ anchor }, at) =>
    h("option", { value: anchor, selected: at === place }, names[at]),
  );
  const select = h("select", { "aria-label": `Choose a ${kind}`, "data-key": "chooser" }, each);
  select.addEventListener("change", () => goTo(select.value));
  return select;
}

/** @param {number} by */
function move(by) {
  const { siblings, place } = shown();
  const next = siblings[place + by];
  return next && goTo(next.anchor);
}

/** @param {string} anchor */
function goTo(anchor) {
  remember({ view: anchor === "ranking" ? null : anchor }, { push: true });
  const drawn = draw();
  if (document.activeElement === document.body) view.focus({ preventScroll: true });
  if (view.getBoundingClientRect().top < 0) scrollTo(0, 0);
  return drawn;
}

document.addEventListener("click", (event) => {
  const anchor = event.target instanceof Element && event.target.closest("[data-view]");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  return goTo(anchor.getAttribute("data-view") ?? "");
});
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const scrolls = event.target instanceof Element && event.target.matches(".scroller");
  if (by && !scrolls && !isTyping(event) && !event.altKey && !event.metaKey) move(by);
});
find("#resume").addEventListener("click", score);
find("#open-scoring").addEventListener("click", () => {
  restore(options, scoring());
  find("#scoring", HTMLDialogElement).showModal();
});
options.addEventListener("submit", () => {
  const { scoring, winners, acbl } = formFields(options);
  // Pairs go by their places in the ranking, which are about to change.
  const kept = shown().kind === "pair" ? null : (address().view ?? null);
  remember(
    { scoring: scoring || null, winners: winners || null, acbl: acbl ?? null, view: kept },
    { push: true },
  );
  return score();
});
find("#open-download").addEventListener("click", () => {
  if (find("#open-download").ariaDisabled === "false")
    find("#download", HTMLDialogElement).showModal();
});
file.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of Object.entries(scoring())) formData.set(name, value);
});
file.addEventListener("submit", () => find("#download", HTMLDialogElement).close());
const adding = find("#adding", WorkStatus);
openAsSession(adding, id);
for (const button of document.querySelectorAll("#sets button")) {
  const fields = { into: id, set: button.getAttribute("value") };
  button.addEventListener("click", () => open(adding, "/results/open", fields));
}
addEventListener("popstate", () => (scoredAs === JSON.stringify(scoring()) ? draw() : score()));
// Leaving the page stopped the solving, which goes on from where it was.
addEventListener("pageshow", (event) => event.persisted && score());
score();
