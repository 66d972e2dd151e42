/** The script editor: its line numbers, and errors and warnings under their own words. */

import { fill, find, h } from "../shared/dom.js";

/** @typedef {{line: number, start: number, end: number, message: string, tone: string}} Remark */

const editor = find("#script", HTMLTextAreaElement);

/** @param {Remark[]} remarks Their places count whole characters, as Python does. */
export function markScript(remarks = []) {
  let start = 0;
  const lines = editor.value.split("\n").map((text) => {
    const letters = [...text];
    const [first, last] = [start, start + letters.length];
    start = last + 1;
    const found = remarks.find((each) => each.start <= last && each.end >= first);
    if (!found) return h("div", {}, text);
    const from = Math.max(0, Math.min(found.start - first, letters.length - 1));
    const to = Math.max(from + 1, found.end - first);
    /** @type {(from: number, to?: number) => string} */
    const part = (from, to) => letters.slice(from, to).join("");
    return h("div", {}, part(0, from), h("mark", { class: found.tone }, part(from, to)), part(to));
  });
  fill(find("#marks"), lines);
}

/**
 * The remark in words, which lead to its place.
 * @param {Remark} remark
 */
export function remarkButton({ line, start, end, message, tone }) {
  const units = (/** @type {number} */ place) => [...editor.value].slice(0, place).join("").length;
  const onclick = () => {
    editor.focus();
    editor.setSelectionRange(units(start), units(end));
  };
  return h(
    "button",
    { type: "button", class: `notice ${tone}`, onclick },
    `Line ${line}: ${message}`,
  );
}

/**
 * Replace the script as typing would, so that the browser's Undo brings the old one back.
 * @param {string} text
 */
export function typeScript(text) {
  editor.focus();
  editor.select();
  document.execCommand("insertText", false, text);
  editor.setSelectionRange(0, 0);
}

editor.addEventListener("input", () => markScript());
