/** The dialog for a new game. */

import { fill, find, formFields, restore } from "../shared/dom.js";
import { Failure } from "../shared/server.js";
import { notice } from "../shared/status.js";
import { followVariant } from "./words.js";

/** @import { View } from "./seat.js" */

const dialog = find("#new-dialog", HTMLDialogElement);
const form = find("#new-form", HTMLFormElement);
const fault = find("#new-fault");

/**
 * @param {View | null} view The game in hand, whose rules are the first choice.
 * @param {(fields: Record<string, string>, how: {giveUp: boolean}) => Promise<void>} deal
 */
export function askForGame(view, deal) {
  const isUnderWay = Boolean(view?.turns.length && !view.won);
  restore(form, view?.rules ?? {});
  showPick();
  fill(fault);
  find("#keep").hidden = !isUnderWay;
  find("#deal").textContent = isUnderWay ? "Give it up, and deal" : "Deal";
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    const { pick = "", ...fields } = formFields(form);
    form.ariaBusy = "true";
    form.classList.add("stale");
    try {
      await deal(fields, { giveUp: isUnderWay && event.submitter?.id === "deal" });
      dialog.close();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill(fault, notice(error.message, "bad"));
    } finally {
      form.ariaBusy = null;
      form.classList.remove("stale");
    }
  };
  dialog.showModal();
}

/** Only the fields of the chosen kind of deal are shown, and sent. */
function showPick() {
  const { pick } = formFields(form);
  for (const part of form.querySelectorAll("[data-pick]")) {
    const isOff = part.getAttribute("data-pick") !== pick;
    part.toggleAttribute("hidden", isOff);
    for (const input of part.querySelectorAll("input")) input.disabled = isOff;
  }
}

followVariant(form);
form.addEventListener("change", showPick);
