import { call } from "../shared/server.js";
import { openAsSets } from "./opening.js";

openAsSets();

for (const button of document.querySelectorAll("[data-post]")) {
  button.addEventListener("click", async () => {
    await call(button.getAttribute("data-post") ?? "");
    location.reload();
  });
}

// The Back button would otherwise show the list as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());
