import { address, remember } from "../shared/dom.js";
import { call, toast } from "../shared/server.js";
import { openAsSets } from "./opening.js";

openAsSets();

/**
 * @param {string} id
 * @param {string} action
 */
async function change(id, action) {
  await call(`/sets/${id}/${action}`);
  remember({ deleted: action === "delete" ? id : null });
  location.reload();
}

for (const action of ["delete", "restore"]) {
  for (const button of document.querySelectorAll(`[data-${action}]`)) {
    const id = button.getAttribute(`data-${action}`) ?? "";
    button.addEventListener("click", () => change(id, action));
  }
}

const deleted = Number(address().deleted);
remember({ deleted: null });
if (deleted)
  toast("The set is deleted.", { action: ["Undo", () => change(`${deleted}`, "restore")] });

// The Back button would otherwise show the list as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());
