/** The dialog for a new game. */

import { counted, find, formFields } from "../shared/dom.js";
import { call } from "../shared/server.js";
import { Board } from "./board.js";
import { followVariant, onSubmit } from "./forms.js";

/** @import { View } from "./seat.js" */

const dialog = find("#new-dialog", HTMLDialogElement);
const form = find("#new-form", HTMLFormElement);
const stake = find("#stake");
const showRules = followVariant(form);

/** The difficulty that was last chosen. */
export const difficulty = () => find("[name=difficulty]:checked", HTMLInputElement).value;

/**
 * @param {View | null} view The game in hand, whose rules are the first choice.
 * @param {number} streak The wins in a row that giving it up would end.
 * @param {(fields: Record<string, string>, how: {giveUp: boolean}) => Promise<void>} deal
 */
export function askForGame(view, streak, deal) {
  const isUnderWay = Boolean(view?.turns.length && !view.won);
  showRules({ ...view?.rules, remember: "" });
  stake.hidden = !streak;
  stake.textContent = `Giving this game up ends your streak of ${counted(streak, "win")}.`;
  showPick();
  find("#keep").hidden = !isUnderWay;
  find("#deal").textContent = isUnderWay ? "Give it up, and deal" : "Deal";
  onSubmit(form, async ({ pick, remember, ...fields }, { submitter }) => {
    if (pick === "daily") fields.deal = pick;
    await deal(fields, { giveUp: isUnderWay && submitter?.id === "deal" });
    if (remember) await call("/freecell/remember", fields);
    dialog.close();
    find("freecell-board", Board).point("1");
  });
  dialog.showModal();
  // With a game under way, a stray Enter only closes the dialog.
  if (!isUnderWay) find("#deal").focus();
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

form.addEventListener("change", showPick);
