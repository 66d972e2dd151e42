/** Make boards: the odds and samples follow each change of the form, which the address keeps. */

import { BiddingBox, BridgeAuction, typedAuction } from "../shared/auction.js";
import { callText, SEAT_NAMES, SEATS } from "../shared/cards.js";
import { diagram } from "../shared/diagram.js";
import {
  address,
  changedFields,
  counted,
  debounced,
  fill,
  find,
  formFields,
  h,
  pageData,
  remember,
  restore,
} from "../shared/dom.js";
import { uploadPath } from "../shared/opener.js";
import { call, Failure, go, latest } from "../shared/server.js";
import { notice, WorkStatus } from "../shared/status.js";
import { oddsText } from "./odds.js";
import { markScript, remarkButton, typeScript } from "./script.js";
import { Topics } from "./topics.js";

/** @import { Board, Call, Seat } from "../shared/types.js" */

const { topics: known, examples } = pageData();
const form = find("#form", HTMLFormElement);
const [sampling, dealing] = [find("#sampling", WorkStatus), find("#dealing", WorkStatus)];
const [samples, odds] = [find("#samples"), find("#odds")];
const dealButton = find("#deal", HTMLButtonElement);
const box = find("bidding-box", BiddingBox);
const topics = new Topics(known, update);
const usual = formFields(form);
const [read, count] = [latest(), latest()];

/** @type {{script?: string, auction?: Call[], dealer?: Seat}} What the form was last read as. */
let meaning = {};
let sample = Math.floor(Math.random() * 1e9);
let sampled = "";

function wishes() {
  const { n, ...fields } = formFields(form);
  return { ...fields, shares: topics.shares, cases: topics.cases, sample };
}

function order() {
  return { ...wishes(), "number of boards": formFields(form).n, into: address().into };
}

/** @param {string} way */
function showWay(way) {
  for (const part of form.querySelectorAll("[data-ways]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-ways")?.includes(way));
  }
}

async function update() {
  const fields = formFields(form);
  const { way = "", n } = fields;
  remember({ ...changedFields(form, usual), topics: String(topics) || null });
  showWay(way);
  dealButton.textContent = `Deal ${Number(n) > 0 ? counted(Number(n), "board") : "the boards"}`;
  const isBlank = way === "lessons" && !String(topics);
  find("#no-samples").hidden = !isBlank;
  find("#more").hidden = dealButton.disabled = isBlank;
  const isSound = await understand(isBlank ? { ...order(), way: "tournament" } : order());
  find("#sampled").hidden = way === "tournament" || !isSound;
  if (isSound && !isBlank && way !== "tournament") return preview();
  sampled = "";
  sampling.clear();
  fill(samples);
  odds.classList.remove("stale");
  fill(odds, h("span", { class: "muted" }, "Put right what is marked, and the odds will follow."));
}

/**
 * Show what the form means, or what is wrong with it.
 * @param {object} fields
 */
async function understand(fields) {
  const found = await read("/make/read", fields).catch((error) => {
    if (!(error instanceof Failure)) throw error;
    return { failure: notice(error.message, "bad"), isWrong: true };
  });
  const remarks = formFields(form).way === "script" ? (found.remarks ?? []) : [];
  markScript(remarks);
  for (const input of form.querySelectorAll(".wishes input")) {
    const name = `${input.ariaLabel?.replace("N + S", "North-South")}:`;
    input.ariaInvalid = String(found.failure?.textContent.startsWith(name) ?? false);
  }
  fill(find("#remarks"), found.failure, remarks.map(remarkButton));
  if (found.isWrong) return false;
  meaning = found;
  if (found.counts) topics.showCounts(found.counts);
  if (found.auction) {
    find("bridge-auction", BridgeAuction).show(found, { asking: found.legal.length > 0 });
    box.show(found.legal);
    const shown = SEATS.filter((seat) => found.shows[seat]).map((seat) =>
      h("p", {}, h("strong", {}, SEAT_NAMES[seat]), ` has ${found.shows[seat]}.`),
    );
    fill(find("#shows"), shown, found.doubts.length > 0 && notice(found.doubts.join("\n"), "warn"));
  }
  return true;
}

async function preview() {
  const asked = JSON.stringify(wishes());
  if (asked === sampled) return;
  sampled = asked;
  for (const part of [samples, odds]) part.classList.add("stale");
  const found = await sampling.run("/make/preview", wishes(), {
    label: "Looking",
    onPartial: ({ sample }) => {
      if (samples.matches(".stale")) fill(samples);
      samples.classList.remove("stale");
      samples.append(sampleCard(sample));
    },
  });
  if (asked !== sampled) return;
  if (samples.matches(".stale")) fill(samples);
  odds.classList.remove("stale");
  fill(odds, found && oddsText(found.odds ?? { probability: 1, exact: true }));
  if (!found || formFields(form).way !== "lessons") return;
  await count("/make/cases", wishes(), { onPartial: (found) => topics.showOdds(found) });
}

/** @param {Board & {link: string, topic: string}} board */
function sampleCard(board) {
  const made = board.auction.map(({ call }) => callText(call === "Pass" ? "P" : call));
  const calls = h("span", { class: "calls-made" }, board.contract ? made.slice(0, -3) : made);
  return h(
    "article",
    { class: "panel sample" },
    board.topic ? h("h3", {}, board.topic, h("small", {}, ` · ${board.title}`)) : null,
    diagram(board),
    h("footer", {}, calls, h("a", { href: board.link }, "Study")),
  );
}

/**
 * Write every seat's calls into the field.
 * @param {(calls: string[]) => string[]} change
 */
function rewriteAuction(change) {
  const calls = change((meaning.auction ?? []).map(({ call }) => call));
  const dealer = meaning.auction?.length ? meaning.dealer : formFields(form).dealer || "S";
  meaning = { ...meaning, auction: calls.map((call) => ({ call })) };
  restore(form, { auction: typedAuction(calls), dealer: dealer ?? "" });
  return update();
}

box.addEventListener("call", (event) => {
  const call = /** @type {CustomEvent<string>} */ (event).detail;
  return rewriteAuction((calls) => [...calls, call]);
});
find("#take-back").addEventListener("click", () => rewriteAuction((calls) => calls.slice(0, -1)));
find("#as-script").addEventListener("click", () => editScript(meaning.script ?? ""));
find("#example").addEventListener("change", () => {
  const picker = find("#example", HTMLSelectElement);
  if (picker.value) typeScript(examples[picker.value]);
  picker.value = "";
});
// A script's file can be dropped on the page, which the browser would otherwise leave to show it.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  return openScript(file);
});
find("#script-file").addEventListener("change", async () => {
  const chooser = find("#script-file", HTMLInputElement);
  if (chooser.files?.[0]) await openScript(chooser.files[0]);
  chooser.value = "";
});
find("#more").addEventListener("click", () => {
  sample += 1;
  return update();
});

/** @param {string} script */
function editScript(script) {
  restore(form, { way: "script" });
  showWay("script");
  typeScript(script);
  updateSoon(); // typing the same text again is no input
}

/** @param {File} file */
async function openScript(file) {
  return editScript((await call(uploadPath("/make/script", file), file)).script);
}

const updateSoon = debounced(update, 200);
form.addEventListener("input", ({ target }) => {
  const isTyped = target instanceof Element && target.matches("input:not([type=radio]), textarea");
  return isTyped ? updateSoon() : update();
});
// Enter in a field should show its samples, and not yet make a set.
form.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && target instanceof HTMLInputElement && target.name !== "n") {
    event.preventDefault();
  }
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (dealing.ariaBusy) return;
  sampling.clear();
  /** @type {string[]} */
  const warnings = [];
  const onWarnings = (/** @type {string[]} */ told) => warnings.push(...told);
  const made = await dealing.run("/make/deal", order(), { label: "Dealing", onWarnings });
  if (made) go(made.url, warnings);
});

restore(form, address());
topics.restore(address().topics ?? "");
markScript();
update();
