/** The player's choices about the page, which the browser remembers. */

import { find } from "../shared/dom.js";

const KEY = "freecell-settings";
const form = find("#settings", HTMLFormElement);
const boxes = [...form.querySelectorAll("input")];

/** @param {"tap" | "verdict" | "needed" | "clock"} name */
export function isOn(name) {
  return boxes.some((box) => box.name === name && box.checked);
}

/** @param {() => void} changed */
export function keepSettings(changed) {
  const load = () => {
    const kept = new URLSearchParams(localStorage.getItem(KEY) ?? "");
    for (const box of boxes) if (kept.has(box.name)) box.checked = kept.get(box.name) === "true";
    changed();
  };
  form.addEventListener("change", () => {
    const kept = new URLSearchParams(boxes.map((box) => [box.name, String(box.checked)]));
    localStorage.setItem(KEY, String(kept));
    changed();
  });
  addEventListener("storage", load);
  load();
}
