/** Opening files of boards, each as a set of its own. */

import { find } from "../shared/dom.js";
import { onOpen, uploadPath } from "../shared/opener.js";
import { call, Failure, go } from "../shared/server.js";
import { notice, WorkStatus } from "../shared/status.js";

/**
 * One file leads to its set, or with `study` to its first board. Several lead to the list.
 * A file that cannot be read does not keep the others from being opened.
 */
export function openAsSets({ study = false } = {}) {
  const status = find("work-status", WorkStatus);
  onOpen(async (files) => {
    /** @type {string[]} */
    const warnings = [];
    const onWarnings = (/** @type {string[]} */ told) => warnings.push(...told);
    const fields = { study: study && files.length === 1 ? "1" : "" };
    const opened = [];
    status.clear();
    for (const file of files) {
      status.replaceChildren(notice(`Opening ${file.name || "the pasted text"}…`));
      try {
        opened.push(await call(uploadPath("/sets/open", file, fields), file, { onWarnings }));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        warnings.push(error.message);
      }
    }
    status.clear();
    const [first] = opened;
    if (!first) status.append(notice(warnings.join("\n"), "bad"));
    else if (opened.length > 1) go("/sets", warnings);
    else go(study ? first.study : `/sets/${first.id}`, warnings);
  });
}
