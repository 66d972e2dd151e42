/** The macro `opener`: files that are chosen, or dropped or pasted anywhere on the page. */

import { find, isTyping } from "./dom.js";
import { toast } from "./server.js";

/**
 * `open` is given the files. Pasted text is a file with no name.
 * @param {(files: File[]) => unknown} open
 */
export function onOpen(open) {
  const form = find(".opener", HTMLFormElement);
  const chooser = find("[type=file]", HTMLInputElement, form);
  const pasted = find("[name=pasted]", HTMLInputElement, form);
  const limit = Number(form.dataset.limit);

  /** @param {Iterable<File>} given */
  const take = (given, text = "") => {
    const files = [...given];
    if (!files.length && text.trim()) files.push(new File([text], ""));
    const large = files.find((file) => file.size > limit);
    if (large) {
      const name = large.name || "The text";
      toast(`${name} is over the limit of ${limit / 1e6} MB.`, { tone: "bad" });
    } else if (files.length) open(files);
  };

  chooser.addEventListener("change", () => {
    take(chooser.files ?? []);
    chooser.value = "";
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    take([], pasted.value);
  });
  document.addEventListener("paste", (event) => {
    if (!event.clipboardData || (isTyping(event) && event.target !== pasted)) return;
    const text = event.clipboardData.getData("text");
    // The field would lose the ends of a file's lines.
    if (event.target === pasted && text && !text.trim().includes("\n")) return;
    event.preventDefault();
    take(event.clipboardData.files, text);
  });

  let isOurs = false;
  document.addEventListener("dragstart", () => {
    isOurs = true;
  });
  // An element that is drawn again while it is dragged never hears the end of the drag.
  for (const ended of ["dragend", "pointermove"]) {
    document.addEventListener(ended, () => {
      isOurs = false;
    });
  }
  document.addEventListener("dragover", (event) => {
    if (isOurs) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (isOurs || !event.dataTransfer || (isTyping(event) && !event.dataTransfer.files[0])) return;
    event.preventDefault();
    take(event.dataTransfer.files, event.dataTransfer.getData("text"));
  });
}

/**
 * The path to which to send a file, for `asked.boards`.
 * @param {string} path
 * @param {File} file
 * @param {Record<string, string>} fields
 */
export function uploadPath(path, file, fields = {}) {
  return `${path}?${new URLSearchParams({ name: file.name, ...fields })}`;
}
