/** Asking the server, and telling the user what it said. */

import { find, h, iconButton } from "./dom.js";

/** @typedef {{done: number, total: number | null, tried: number}} Progress */
/**
 * @typedef {object} Listeners
 * @property {(partial: any) => void} [onPartial] Hears what the route gives `work.send`.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {(warnings: string[]) => void} [onWarnings] Without it, they are shown as a toast.
 * @property {(stop: () => void) => void} [onStart] Is given a way to end with the result so far.
 * @property {AbortSignal} [signal] Drops the work and its result.
 */

const GONE = "fiftytwo is not answering. Start it again with “fiftytwo web”, and try once more.";

/** A refusal, in words for the user. `kind` is the name of the Python error. */
export class Failure extends Error {
  /** @param {{message: string, kind: string}} error */
  constructor({ message, kind }) {
    super(message);
    this.kind = kind;
  }
}

/**
 * The result of a route. A `Failure` that nobody catches is shown as a toast.
 * @param {string} path
 * @param {object | Blob} body Fields, or a file to upload.
 * @param {Listeners} listeners
 * @returns {Promise<any>}
 */
export async function call(path, body = {}, listeners = {}) {
  const { onPartial, onProgress, onStart, onWarnings = warn, signal } = listeners;
  for await (const line of lines(path, body, signal)) {
    signal?.throwIfAborted();
    if (line.work) onStart?.(() => call("/stop", { work: line.work }));
    if (line.progress) onProgress?.(line.progress);
    if (line.partial) onPartial?.(line.partial);
    if (line.warnings?.length) onWarnings(line.warnings);
    if (line.error) throw new Failure(line.error);
    if (line.result) return line.result;
  }
  throw new Failure({ message: GONE, kind: "Gone" });
}

/**
 * @param {string} path
 * @param {object | Blob} body
 * @param {AbortSignal} [signal]
 */
async function* lines(path, body, signal) {
  const isFile = body instanceof Blob;
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.any([leaving.signal, ...(signal ? [signal] : [])]),
    });
    if (!response.ok || !response.body) return;
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let block = await reader.read(); !block.done; block = await reader.read()) {
      const whole = (rest + block.value).split("\n");
      rest = whole.pop() ?? "";
      yield* whole.map((line) => JSON.parse(line));
    }
    if (rest) yield JSON.parse(rest);
  } catch (error) {
    if (isDropped(error)) throw error;
  }
}

// A page that is kept for the Back button would otherwise keep its work running.
let leaving = new AbortController();
addEventListener("pagehide", () => {
  leaving.abort();
  leaving = new AbortController();
});

/** @param {unknown} error */
export function isDropped(error) {
  return error instanceof DOMException && error.name === "AbortError";
}

/** A `call` for questions of which only the latest matters: each drops the one before. */
export function latest() {
  let controller = new AbortController();
  /** @type {typeof call} */
  return (path, body, listeners) => {
    controller.abort();
    controller = new AbortController();
    return call(path, body, { ...listeners, signal: controller.signal });
  };
}

/**
 * A message in the corner, in place of the last of its tone. Plain news goes away by itself.
 * @param {string} message
 * @param {{tone?: "news" | "warn" | "bad", action?: [label: string, act: () => unknown]}} how
 */
export function toast(message, { tone = "news", action } = {}) {
  /** @type {() => void} */
  const close = () => shown.remove();
  const act = () => {
    close();
    return action?.[1]();
  };
  const shown = h(
    "div",
    { class: `toast ${tone}` },
    h("p", { tabindex: message.length > 300 ? 0 : null }, message),
    action && h("button", { class: "button small", onclick: act }, action[0]),
    iconButton("close", "Dismiss", { onclick: close }),
  );
  document.querySelector(`.toast.${tone}`)?.remove();
  find("#toasts").append(shown);
  if (tone === "news") setTimeout(close, action ? 10_000 : 4000);
}

/** @param {string[]} warnings */
export function warn(warnings) {
  toast(warnings.join("\n"), { tone: "warn" });
}

/**
 * Go to another page, which then shows these warnings.
 * @param {string} url
 * @param {string[]} warnings
 */
export function go(url, warnings = []) {
  if (warnings.length) sessionStorage.setItem("warnings", JSON.stringify(warnings));
  location.assign(url);
}
