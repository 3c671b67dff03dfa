/** The menu that says which encoding a file was read in, and reads it again in another. */

import { el } from "../dom.js";
import { labelled } from "../parts.js";

/** @import { Import, Inbox } from "./inbox.js" */

/** By the server's names for them. @type {Record<string, string>} */
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-8-sig": "Unicode (UTF-8 with BOM)",
  "utf-16": "Unicode (UTF-16)",
  "utf-16-le": "Unicode (UTF-16 LE)",
  "utf-16-be": "Unicode (UTF-16 BE)",
  "utf-32": "Unicode (UTF-32)",
  ascii: "Plain letters (ASCII)",
  cp1252: "Western (Windows-1252)",
  "mac-roman": "Western (Mac)",
  cp850: "Western (DOS)",
  cp1250: "Central European (Windows-1250)",
  cp1251: "Cyrillic (Windows-1251)",
  cp1253: "Greek (Windows-1253)",
  cp1254: "Turkish (Windows-1254)",
  cp1255: "Hebrew (Windows-1255)",
  cp1257: "Baltic (Windows-1257)",
  cp932: "Japanese (Shift JIS)",
  cp949: "Korean (Windows-949)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
};

/** It also shows beside an error, which a wrong guess may have caused.
 * @param {Inbox} inbox @param {Import} item */
export function encodingMenu(inbox, item) {
  const taken = item.reading?.encoding ?? item.encoding ?? "";
  if (typeof item.source === "string" || !(taken || item.error)) return null;
  const options = Object.entries({ "": "Guess it", ...ENCODINGS }).map(([value, label]) =>
    el("option", { value, selected: value === taken }, label),
  );
  const onchange = (/** @type {Event} */ { target }) => {
    item.encoding = /** @type {HTMLSelectElement} */ (target).value || undefined;
    inbox.read(item, item.kind);
  };
  const hint = item.reading && "If letters look wrong, choose another.";
  return labelled("Encoding", el("select", { onchange }, options), hint);
}
