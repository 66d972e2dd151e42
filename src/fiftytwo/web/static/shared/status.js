/** <work-status>: where long work shows its progress, its Stop button and its failure. */

import { fill, h } from "./dom.js";
import { call, Failure, isDropped } from "./server.js";

/** @import { Listeners } from "./server.js" */

// Work that is over sooner than this shows nothing, so that the page does not flicker.
const QUIET_MILLISECONDS = 250;

export class WorkStatus extends HTMLElement {
  #controller = new AbortController();
  /** Whether the user stopped the last run, so that its result is only a part. */
  stopped = false;

  /**
   * Run a route in place of any that is running here. Gives null if it fails or is replaced.
   * @param {string} path
   * @param {object | Blob} body
   * @param {Listeners & {label?: string, rethrow?: boolean}} how `rethrow` leaves a failure to you.
   * @returns {Promise<any>}
   */
  async run(path, body, { label = "Working", rethrow = false, ...listeners } = {}) {
    this.clear();
    const { signal } = this.#controller;
    const words = h("span", {}, `${label}…`);
    const bar = h("span");
    const stop = h("button", { type: "button", class: "button small", hidden: true }, "Stop");
    const meter = h("span", { class: "meter" }, bar);
    const waiting = h("div", { class: "waiting" }, words, meter, stop);
    const timer = setTimeout(() => signal.aborted || this.append(waiting), QUIET_MILLISECONDS);
    this.setAttribute("aria-busy", "true");
    try {
      return await call(path, body, {
        onWarnings: (warnings) => this.append(notice(warnings.join("\n"), "warn")),
        ...listeners,
        signal,
        onStart: (end) => {
          stop.hidden = false;
          stop.onclick = () => {
            this.stopped = stop.disabled = true;
            return end();
          };
        },
        onProgress: (progress) => {
          const { done, total } = progress;
          const of = total ? ` of ${total.toLocaleString("en")}` : "";
          if (done) words.textContent = `${label}: ${done.toLocaleString("en")}${of}`;
          if (done && total) bar.style.width = `${(100 * done) / total}%`;
          listeners.onProgress?.(progress);
        },
      });
    } catch (error) {
      if (rethrow) throw error;
      if (error instanceof Failure) this.prepend(notice(error.message, this.stopped ? "" : "bad"));
      else if (!isDropped(error)) throw error;
      return null;
    } finally {
      clearTimeout(timer);
      waiting.remove();
      if (!signal.aborted) this.removeAttribute("aria-busy");
    }
  }

  /** Drop any work that is running, and whatever is shown. */
  clear() {
    this.#controller.abort();
    this.#controller = new AbortController();
    this.stopped = false;
    this.removeAttribute("aria-busy");
    fill(this);
  }

  disconnectedCallback() {
    this.clear();
  }
}

/**
 * A message in a box. Indented lines, such as a script's with its carets, keep their columns.
 * @param {string} message
 * @param {"" | "good" | "warn" | "bad"} tone
 */
export function notice(message, tone = "") {
  const parts = message.split(/\n((?: {4}.*\n?)+)/);
  return h(
    "div",
    { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" },
    parts.map((part, place) => (place % 2 ? h("pre", {}, part) : part)),
  );
}

customElements.define("work-status", WorkStatus);
