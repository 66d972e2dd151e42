/** The player's choices. The server keeps those that the terminal shares, and the browser the rest. */

import { find } from "../shared/dom.js";
import { call } from "../shared/server.js";

const KEY = "freecell-settings";
const form = find("#settings", HTMLFormElement);
const boxes = [...form.querySelectorAll("input")];
const own = boxes.filter((box) => !("shared" in box.dataset));

/** @param {"tap" | "verdict" | "animation" | "needed" | "colours" | "clock"} name */
export function isOn(name) {
  return boxes.some((box) => box.name === name && box.checked);
}

/** @param {() => void} changed */
export function keepSettings(changed) {
  const load = () => {
    const kept = new URLSearchParams(localStorage.getItem(KEY) ?? "");
    for (const box of own) if (kept.has(box.name)) box.checked = kept.get(box.name) === "true";
    changed();
  };
  for (const box of boxes) {
    box.addEventListener("change", async () => {
      changed();
      const kept = new URLSearchParams(own.map((each) => [each.name, String(each.checked)]));
      if (own.includes(box)) localStorage.setItem(KEY, String(kept));
      else await call("/freecell/remember", { setting: box.name, value: String(box.checked) });
    });
  }
  addEventListener("storage", load);
  load();
}
