import { openAsSets } from "../sets/opening.js";

openAsSets({ study: true });
