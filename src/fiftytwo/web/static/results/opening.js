/** Files that are opened together make one session. */

import { onOpen } from "../shared/opener.js";

/** @import { WorkStatus } from "../shared/status.js" */

/**
 * @param {WorkStatus} status
 * @param {string} into The id of a session to add them to.
 */
export function openAsSession(status, into = "") {
  onOpen((files) => {
    const each = files.flatMap(({ name, size }, n) => [
      [`name${n}`, name],
      [`size${n}`, String(size)],
    ]);
    const fields = new URLSearchParams([["into", into], ["files", String(files.length)], ...each]);
    return open(status, `/results/open?${fields}`, new Blob(files));
  });
}

/**
 * @param {WorkStatus} status
 * @param {string} path
 * @param {object} body
 */
export async function open(status, path, body) {
  const opened = await status.run(path, body, { label: "Reading" });
  if (opened) location.assign(opened.url);
  else status.scrollIntoView({ block: "nearest" });
}
