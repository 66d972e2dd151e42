/** Work on a set: its list of boards, and the chosen board's cards, auction and words. */

import { BiddingBox, BridgeAuction } from "../shared/auction.js";
import { SEAT_NAMES, SEATS, vulnerableText } from "../shared/cards.js";
import {
  closeDialogs,
  counted,
  debounced,
  fill,
  find,
  formFields,
  h,
  isTyping,
  pageData,
  remember,
  wireDialogs,
} from "../shared/dom.js";
import { onEntry } from "../shared/entry.js";
import { onOpen, uploadPath } from "../shared/opener.js";
import { call, go, toast, warn } from "../shared/server.js";
import { notice, WorkStatus } from "../shared/status.js";
import { CardTable } from "../shared/table.js";
import { BoardList } from "./board-list.js";
import { Saving } from "./saving.js";
import { outcome, showSolved } from "./solving.js";

/** @import { Chosen, Send } from "./saving.js" */

const saving = new Saving(pageData(), draw);
const table = find("card-table", CardTable);
const [auction, box] = [find("bridge-auction", BridgeAuction), find("bidding-box", BiddingBox)];
const status = find("work-status", WorkStatus);
const alerted = find("[name=alert]", HTMLInputElement);
const list = new BoardList({ choose, move });

/** @type {string | null} The card that waits for another to be swapped with. */
let lifted = null;
/** @type {number | null} The place of the call that is being explained. */
let picked = null;
let drawn = "";

/** @type {Record<string, (board: Chosen) => string>} What each field shows. */
const FIELDS = {
  title: (board) => board.title,
  text: (board) => board.text,
  dealer: (board) => board.dealer,
  vulnerability: ({ vulnerable }) => ({ "": "none", NS: "ns", EW: "ew" })[vulnerable] ?? "all",
  auction: (board) => callNames(board).join(" "),
  contract: ({ contract }) => (contract ? `${contract.name}-${contract.declarer}` : ""),
  play: (board) => board.play.join(" "),
  explanation: (board) => board.explanations[picked ?? -1] ?? "",
};

/** @param {string} name */
function field(name) {
  return /** @type {HTMLInputElement} */ (find(`#desk [name=${name}]`));
}

/** @param {string} name */
function draftName(name) {
  return `${saving.state.board?.key} ${name} ${name === "explanation" ? picked : ""}`;
}

/** @param {Chosen | null} board */
function callNames(board) {
  return (board?.auction ?? []).map(({ call }) => (call === "Pass" ? "P" : call));
}

function draw() {
  const { state, drafts, wanted } = saving;
  const { order, lines, board } = state;
  document.title = `${state.name} · fiftytwo`;
  setValue(find("#name", HTMLInputElement), drafts.get("name")?.value ?? state.name);
  drawSaved();
  for (const [id, verb, change] of [
    ["#undo", "Undo", state.undoes],
    ["#redo", "Redo", state.redoes],
  ]) {
    const button = find(id ?? "", HTMLButtonElement);
    button.ariaDisabled = String(!change);
    button.title = change ? `${verb}: ${change}` : `Nothing to ${verb?.toLowerCase()}`;
  }
  find("#desk").hidden = !board;
  find("#no-boards").hidden = Boolean(board);
  list.show(order, lines, wanted);
  const numbers = order.map((key) => lines[key]?.number ?? 0);
  const steps = numbers.slice(1).map((number, place) => number - (numbers[place] ?? 0));
  find("#renumber").hidden = steps.every((step) => step === 0 || step === 1);
  find("#earlier").ariaDisabled = String(wanted === order[0]);
  find("#later").ariaDisabled = String(wanted === order.at(-1));
  if (board) drawBoard(board);
}

function drawSaved() {
  const { state, drafts, pending, trouble } = saving;
  const word = trouble && drafts.size ? "not saved" : pending || drafts.size ? "saving…" : "saved";
  find("#saved").textContent = `${counted(state.order.length, "board")} · ${word}`;
  const place = find("#trouble");
  const said = trouble && `${drafts.size > 0} ${trouble}`;
  if (said === (place.dataset.said ?? "")) return;
  place.dataset.said = said;
  const drop = () => {
    drafts.clear();
    saving.trouble = "";
    draw();
  };
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, onclick) => h("button", { class: "button small", onclick }, label);
  const shown = notice(trouble, "bad");
  const again = button("Save what I typed", () => saving.saveDrafts({ again: true }));
  const choices = drafts.size ? [again, button("Discard it", drop)] : button("OK", drop);
  shown.append(h("div", { class: "row" }, choices));
  fill(place, trouble ? shown : null);
}

/** @param {Chosen} board */
function drawBoard(board) {
  if (picked !== null && picked >= board.auction.length) picked = null;
  for (const [name, value] of Object.entries(FIELDS)) {
    setValue(field(name), saving.drafts.get(draftName(name))?.value ?? value(board));
  }
  // To draw a button again between its press and its release would lose the click.
  const now = JSON.stringify([board, lifted, picked]);
  if (now === drawn) return;
  drawn = now;
  remember({ board: board.key });
  find("#board-name").textContent = `Board ${board.number}`;
  find("#study", HTMLAnchorElement).href = `/study?set=${saving.state.id}&key=${board.key}`;
  table.show({
    ...board,
    legal: SEATS.flatMap((seat) => board.hands[seat] ?? []),
    chosen: lifted,
    draggable: true,
    corner: [`${SEAT_NAMES[board.dealer]} deals`, h("br"), vulnerableText(board.vulnerable)],
    middle: outcome,
  });
  showSolved(board);
  find("#swap-hint").textContent = lifted
    ? "Now pick a card of another hand."
    : "To swap two cards, pick both, or drag one onto the other.";
  const isOpen = board.legalCalls.length > 0;
  auction.show(board, { pickable: true, chosen: picked, asking: isOpen, explain: picked === null });
  box.show(board.legalCalls);
  box.hidden = !isOpen || picked !== null;
  find("#call").hidden = picked === null;
  find("#auction-hint").hidden = picked !== null || !board.auction.length;
  alerted.checked = Boolean(board.auction[picked ?? -1]?.alert);
}

/**
 * The server trims what it saves, which must not eat a space that has just been typed.
 * @param {HTMLInputElement} control
 * @param {string} value
 */
function setValue(control, value) {
  const words = (/** @type {string} */ text) => text.trim().replace(/\s+/g, " ");
  const isBeingTyped = control === document.activeElement && words(control.value) === words(value);
  if (!isBeingTyped && control.value !== value) control.value = value;
}

/** @type {Saving["change"]} */
function change(...how) {
  saving.saveDrafts();
  const done = saving.change(...how);
  drawSaved();
  return done;
}

/**
 * A change that may take long, and can be stopped.
 * @param {string} label
 * @returns {Send}
 */
function slowly(label) {
  return (path, body) => status.run(path, body, { label, onWarnings: warn, rethrow: true });
}

/** @param {number} key */
function choose(key) {
  lifted = picked = null;
  return saving.choose(key);
}

/**
 * @param {number} key
 * @param {number} place
 */
function move(key, place) {
  return change("move", { key, place });
}

/** @param {string} card */
function pickCard(card) {
  const { board } = saving.state;
  const [other, holder] = [lifted, SEATS.find((seat) => board?.hands[seat]?.includes(card))];
  if (!board || !holder) return;
  lifted = card === other ? null : card;
  if (other && !board.hands[holder]?.includes(other)) {
    lifted = null;
    // The cards move at once, as a board with a table takes a moment to be solved again.
    const swapped = (/** @type {string} */ each) =>
      ({ [card]: other, [other]: card })[each] ?? each;
    for (const seat of SEATS) board.hands[seat] = board.hands[seat]?.map(swapped) ?? null;
    change("edit", { part: "swap", value: `${other} ${card}` }).then((isSaved) => {
      if (isSaved || saving.state.board !== board) return;
      for (const seat of SEATS) board.hands[seat] = board.hands[seat]?.map(swapped) ?? null;
      draw();
    });
  }
  draw();
}

/** @type {(selector: string, action: () => unknown) => void} */
const onClick = (selector, action) =>
  find(selector).addEventListener(
    "click",
    () => find(selector).ariaDisabled === "true" || action(),
  );
/** @type {(event: Event) => any} */
const detail = (event) => /** @type {CustomEvent} */ (event).detail;
const system = () => find("[name=system]", HTMLSelectElement).value;

// Typing

const saveSoon = debounced(() => saving.saveDrafts(), 900);

/** @param {string} name */
function keepDraft(name) {
  const [key, { value }] = [saving.state.board?.key, field(name)];
  const isCall = name === "explanation";
  const fields = isCall ? { call: picked, alert: alerted.checked } : { part: name };
  const action = isCall ? "explain" : "edit";
  saving.drafts.set(draftName(name), { action, fields: { key, value, ...fields }, value });
  drawSaved();
}

for (const name of Object.keys(FIELDS)) {
  field(name).addEventListener("input", () => {
    keepDraft(name);
    // Half an auction or half a play would be refused, so those wait until they are finished.
    if (["title", "text", "explanation"].includes(name)) saveSoon();
  });
  for (const done of ["change", "blur"])
    field(name).addEventListener(done, () => saving.saveDrafts());
}
alerted.addEventListener("change", () => {
  keepDraft("explanation");
  saving.saveDrafts();
});
find("#name").addEventListener("input", () => {
  const { value } = find("#name", HTMLInputElement);
  saving.drafts.set("name", { action: "rename", fields: { name: value }, value });
  drawSaved();
  if (value.trim()) saveSoon();
});
find("#name").addEventListener("change", () => saving.saveDrafts());

// The cards

/** @param {Event} event */
function cardAt({ target }) {
  return target instanceof Element
    ? target.closest("[data-card]")?.getAttribute("data-card")
    : null;
}

let dragged = "";
table.addEventListener("card", (event) => pickCard(detail(event)));
table.addEventListener("dragstart", (event) => {
  dragged = cardAt(event) ?? "";
});
table.addEventListener("dragover", (event) => dragged && cardAt(event) && event.preventDefault());
table.addEventListener("drop", (event) => {
  const card = cardAt(event);
  if (!dragged || !card) return;
  [lifted, dragged] = [dragged, ""];
  pickCard(card);
});

// The auction

/** @param {(calls: string[]) => string[]} changed */
function editCalls(changed) {
  const value = () => changed(callNames(saving.state.board)).join(" ");
  return change("edit", () => ({ part: "auction", value: value() }));
}

auction.addEventListener("pick", (event) => {
  picked = picked === detail(event) ? null : detail(event);
  draw();
});
box.addEventListener("call", (event) => editCalls((calls) => [...calls, detail(event)]));
onClick("#cut", () => {
  const place = picked ?? 0;
  return editCalls((calls) => calls.slice(0, place));
});
onClick("#bid", () => change("bid", { system: system() }));

// The board and the set

/** @param {number} step */
const moveBy = (step) => move(saving.wanted, saving.state.order.indexOf(saving.wanted) + step);
onClick("#earlier", () => moveBy(-1));
onClick("#later", () => moveBy(1));
onClick("#undo", () => change("undo"));
onClick("#redo", () => change("redo"));
onClick("#turn", () => change("turn"));
onClick("#repeat", () => change("repeat"));
onClick("#remove", async () => {
  const number = saving.state.lines[saving.wanted]?.number;
  if (await change("remove")) toast(`Board ${number} is removed. Undo brings it back.`);
});
onClick("#copy", async () => go(`/sets/${(await call(`/sets/${saving.state.id}/copy`)).id}`));

wireDialogs();
for (const button of document.querySelectorAll("[data-tool]")) {
  button.addEventListener("click", async () => {
    const { revision } = saving.state;
    const fields = { tool: button.getAttribute("data-tool"), system: system() };
    closeDialogs();
    if (!(await change("all", fields, slowly("Working")))) return;
    toast(saving.state.revision > revision ? `Done: ${saving.state.undoes}.` : "Nothing changed.");
  });
}

for (const form of document.querySelectorAll("form[data-change]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closeDialogs();
    const fields = formFields(/** @type {HTMLFormElement} */ (form));
    return change(form.getAttribute("data-change") ?? "", fields);
  });
}

const again = find("#again", HTMLFormElement);
onClick("[data-opens=dealing]", () => {
  const { board } = saving.state;
  /** @type {Record<string, unknown>} */
  const possible = {
    spec: board?.hasSpec,
    auction: board?.auction.length && !board.legalCalls.length,
    unknown: SEATS.some((seat) => !board?.hands[seat]),
    any: true,
  };
  const choices = [...again.querySelectorAll("input")].filter(({ name }) => name === "like");
  for (const choice of choices.reverse()) {
    choice.closest("label")?.toggleAttribute("hidden", !possible[choice.value]);
    if (possible[choice.value]) choice.checked = true;
  }
});
again.addEventListener("submit", (event) => {
  event.preventDefault();
  closeDialogs();
  const asked = new FormData(again);
  return change(
    "again",
    { like: asked.get("like"), keep: asked.getAll("keep") },
    slowly("Dealing"),
  );
});

onOpen((files) => {
  closeDialogs();
  for (const file of files) {
    change("read", {}, async (path, body) => {
      const into = String(saving.state.id);
      const { key } = await call(uploadPath("/sets/open", file, { into }), file);
      return call(path, { ...body, board: key });
    });
  }
});

onEntry(async (fields) => {
  const { key } = await call("/sets/open", { ...fields, into: saving.state.id });
  await change("read", { board: key });
  find("#entry-clear").click();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    lifted = picked = null;
    draw();
  }
  const key = event.key.toLowerCase();
  if (isTyping(event) || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  find(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
});

draw();
