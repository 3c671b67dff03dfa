/** The field that chooses which pages of a PDF are read. */

import { el } from "../dom.js";
import { labelled } from "../parts.js";

/** @import { Import, Inbox } from "./inbox.js" */

/** @param {Omit<Import, "id">} item */
export const isPdf = ({ source, reading, pages }) =>
  typeof source !== "string" && (/\.pdf$/i.test(source.name) || Boolean(reading?.pages || pages));

/** It also shows beside an error, which other pages may not have.
 * @param {Inbox} inbox @param {Import} item */
export function pagesForm(inbox, item) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    item.pages = String(new FormData(form).get("pages")).trim() || undefined;
    inbox.read(item, item.kind);
  };
  const all = item.reading ? `All ${item.reading.pages}` : "All";
  const input = el("input", { name: "pages", maxlength: 200, placeholder: `${all}, or 3-9, 12` });
  return el(
    "form",
    { class: "import-pages", key: "pages", onsubmit },
    labelled("Pages to read", input),
    el("button", {}, "Read them"),
  );
}
