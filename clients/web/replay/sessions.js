/** Choosing one game session. */

import { el } from "../dom.js";
import { labelled } from "../parts.js";

/** @import { Attributes } from "../dom.js" */
/** @import { Reader } from "./reader.js" */

/** @param {Reader} reader @param {string} none What choosing none means. @param {Attributes} attributes */
export function sessionChoice(reader, none, attributes) {
  const options = Array.from({ length: reader.view.table.session }, (_, index) =>
    el("option", { value: index + 1 }, `Session ${index + 1}`),
  );
  const select = el("select", attributes, el("option", { value: "" }, none), options);
  return labelled("Game session", select);
}
