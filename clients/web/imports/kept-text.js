/** The text of an import that no reader understood, and the form that keeps it in the notebook. */

import { counted, el } from "../dom.js";
import { prose } from "../markdown.js";
import { submitting } from "../overlays.js";
import { errorLine, fold } from "../parts.js";

/** @import { Table } from "../panel.js" @import { Import, Inbox } from "./inbox.js" */

const MOST_PAGES = 20;
/** As much as a page holds, up to the end of a line if there is one. */
const PAGE = /[\s\S]{1,9000}$|[\s\S]{1,9000}\n|[\s\S]{1,9000}/gu;

/** @param {Table} table @param {Inbox} inbox @param {Import} item @param {string} title */
export function keptText(table, inbox, item, title) {
  const { reading } = item;
  if (!reading?.text) return null;
  /** @type {string[]} */
  const all = reading.text.match(PAGE);
  const pages = all.slice(0, MOST_PAGES);
  const onsubmit = submitting(async () => {
    // After a failure, a second try goes on from the page that failed.
    for (reading.written ??= 0; reading.written < pages.length; reading.written++) {
      const part = pages.length > 1 ? `, part ${reading.written + 1}` : "";
      const page = { title: [...title].slice(0, 70).join("") + part, text: pages[reading.written] };
      await table.play("write_page", page);
    }
    inbox.changed();
  });
  if (reading.written === pages.length)
    return el(
      "p",
      { class: "notice good" },
      "The text is in your notebook. Players see none of it.",
    );
  const box = { class: "import-listing", tabindex: 0, role: "group", "aria-label": "Its text" };
  const what = all.length > pages.length ? `its first ${counted(pages.length, "page")}` : "it";
  const form = el(
    "form",
    { class: "stack", key: "text", onsubmit },
    prose(pages.join(""), box),
    errorLine(),
    el("button", {}, `Keep ${what} in the notebook`),
  );
  return reading.kind === "text" ? form : fold("Kept as text", form);
}
