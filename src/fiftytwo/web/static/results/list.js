import { find } from "../shared/dom.js";
import { call, toast } from "../shared/server.js";
import { WorkStatus } from "../shared/status.js";
import { openAsSession } from "./opening.js";

openAsSession(find("work-status", WorkStatus));

for (const row of document.querySelectorAll(".sessions li")) {
  const button = find("button", HTMLButtonElement, row);
  button.addEventListener("click", async () => {
    await call(`/results/${button.value}/delete`);
    row.toggleAttribute("hidden", true);
    const undo = async () => {
      await call(`/results/${button.value}/restore`);
      row.toggleAttribute("hidden", false);
      button.focus();
    };
    toast(`Deleted ${find(".set-name", HTMLElement, row).textContent}.`, {
      action: ["Undo", undo],
    });
    find(".toast.news button").focus();
  });
}

// The Back button would otherwise show the list as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());
