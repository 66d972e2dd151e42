/** A set's sheets and files: the preview follows the form. */

import {
  address,
  debounced,
  fill,
  find,
  formFields,
  h,
  pageData,
  remember,
  restore,
} from "../shared/dom.js";
import { WorkStatus } from "../shared/status.js";

const { id, handouts } = pageData();
const form = find("#form", HTMLFormElement);
const [previewing, writing] = [find("#previewing", WorkStatus), find("#writing", WorkStatus)];
const preview = find("#preview");
const usual = formFields(form);

async function update() {
  const fields = formFields(form);
  const { title, about, options } = handouts[fields.kind ?? ""];
  const changed = Object.entries(fields).map(([name, value]) => [
    name,
    value === usual[name] ? null : value,
  ]);
  remember(Object.fromEntries(changed));
  for (const part of form.querySelectorAll("[data-option]")) {
    part.toggleAttribute("hidden", !options.split(" ").includes(part.getAttribute("data-option")));
  }
  find("#kind").textContent = title;
  find("#about").textContent = about;
  preview.classList.add("stale");
  writing.clear();
  const made = await previewing.run(`/sets/${id}/preview`, fields, { label: "Drawing" });
  if (previewing.ariaBusy) return;
  preview.classList.remove("stale");
  if (!made) return fill(preview);
  if (made.shown < made.boards) find("#about").append(` The first ${made.shown} boards are shown.`);
  fill(
    preview,
    made.url
      ? h("iframe", { src: made.url, title: "Preview" })
      : h("pre", { tabindex: 0, role: "region", "aria-label": "Preview" }, made.text),
  );
}

const updateSoon = debounced(update, 400);
form.addEventListener("input", ({ target }) =>
  target instanceof HTMLInputElement && target.type === "text" ? updateSoon() : update(),
);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const made = await writing.run(`/sets/${id}/write`, formFields(form), { label: "Writing" });
  // The file's own warnings are those of the preview, or more.
  if (writing.querySelector(".warn") && !previewing.ariaBusy) previewing.clear();
  if (made) h("a", { href: made.url, download: true }).click();
});

find("#print").addEventListener("click", async () => {
  const fields = { ...formFields(form), type: "pdf", print: true };
  const made = await writing.run(`/sets/${id}/write`, fields, { label: "Writing" });
  if (made) location.assign(made.url);
});

restore(form, address());
update();
