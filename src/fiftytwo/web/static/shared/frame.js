/** What every page does: the theme, times, and failures that nothing else has shown. */

import { find } from "./dom.js";
import { Failure, isDropped, toast, warn } from "./server.js";

find("#theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (dataset.theme || usual) === "dark" ? "light" : "dark";
  dataset.theme = theme === usual ? "" : theme;
  // biome-ignore lint/suspicious/noDocumentCookie: not every browser has the Cookie Store
  document.cookie = `fiftytwo-theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Failure) toast(event.reason.message, { tone: "bad" });
  if (event.reason instanceof Failure || isDropped(event.reason)) event.preventDefault();
});

for (const time of document.querySelectorAll("time[data-unix]")) {
  const when = new Date(1000 * Number(time.getAttribute("data-unix")));
  const isToday = when.toDateString() === new Date().toDateString();
  time.setAttribute("title", when.toLocaleString());
  time.textContent = isToday
    ? `today, ${when.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : when.toLocaleDateString(undefined, { dateStyle: "medium" });
}

const carried = sessionStorage.getItem("warnings");
sessionStorage.removeItem("warnings");
if (carried) warn(JSON.parse(carried));
