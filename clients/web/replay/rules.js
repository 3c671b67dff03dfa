/** A rule's text, from wherever it is cited. */

import { ruleText } from "../forms/rule-note.js";
import { complain, openDialog } from "../overlays.js";

/** @import { Ask } from "./reader.js" */

/** @param {Ask} ask @param {string} id */
export const showRule = (ask, id) =>
  ask("rule", { id }).then((rule) => openDialog("What the rule says", ruleText(rule)), complain);
