import { openAsSets } from "../sets/opening.js";
import { wireDialogs } from "../shared/dom.js";
import { onEntry } from "../shared/entry.js";
import { call, go } from "../shared/server.js";

openAsSets({ study: true });
wireDialogs();
onEntry(async (fields) => go((await call("/sets/open", { ...fields, study: true })).study));
