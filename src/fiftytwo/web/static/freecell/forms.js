/** The forms of the dialogs, and the choice of a variant. */

import { fill, find, formFields, restore } from "../shared/dom.js";
import { Failure } from "../shared/server.js";
import { notice } from "../shared/status.js";

/**
 * The form's dialog closes once `send` has succeeded. A refusal is told in its `.fault`.
 * @param {HTMLFormElement} form
 * @param {(fields: Record<string, string>, event: SubmitEvent) => Promise<unknown>} send
 */
export function onSubmit(form, send) {
  const fault = find(".fault", HTMLElement, form);
  fill(fault);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    form.classList.add("stale");
    try {
      await send(formFields(form), event);
      fill(fault);
      form.closest("dialog")?.close();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill(fault, notice(error.message, "bad"));
    } finally {
      form.ariaBusy = null;
      form.classList.remove("stale");
    }
  };
}

/**
 * Choosing a variant in a form chooses its usual number of cells. Gives a way to fill the form.
 * @param {HTMLFormElement} form
 * @returns {(fields: Record<string, string>) => void}
 */
export function followVariant(form) {
  const select = find("[name=variant]", HTMLSelectElement, form);
  const show = (/** @type {Record<string, string>} */ fields) => {
    restore(form, fields);
    if (select.selectedIndex < 0) select.selectedIndex = 0;
    const { cells = "", about = "" } = select.selectedOptions[0]?.dataset ?? {};
    restore(form, { cells: fields.cells ?? cells });
    find(".variant small", HTMLElement, form).textContent = about;
  };
  select.addEventListener("change", () => show({}));
  return show;
}
