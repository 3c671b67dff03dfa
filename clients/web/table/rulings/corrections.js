/** The ways to correct an entry of the chronicle. Play since then stands. */

import { el } from "../../dom.js";
import { complain, openDialog, submitting } from "../../overlays.js";
import { errorLine, labelled } from "../../parts.js";
import { telling } from "../../replay/entries.js";
import { openRuling } from "./ruling-form.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** @param {Table} table @param {Json} entry */
export async function openCorrection(table, entry) {
  const { seq } = entry;
  const found = await table.connection.query("corrections", { seq }).catch(complain);
  if (!found) return;
  const title = `Correct entry ${seq}`;
  const reason = el("input", { autocomplete: "off" });
  /** @type {Map<unknown, Json>} */
  const overturns = new Map(
    found.overturns.map((/** @type {Json} */ { label, args }) => [
      el("button", { class: "primary" }, label),
      args,
    ]),
  );
  const onsubmit = submitting(async (_, submitter) => {
    const [args, words] = [overturns.get(submitter), reason.value.trim()];
    if (args) await table.play("overturn", { ...args, reason: words || undefined });
    else if (words) await table.play("amend", { amends: seq, reason: words });
    else throw new Error("Write what happened instead.");
    dialog.close();
  });
  function changeValue() {
    dialog.close();
    openRuling(table, title, { amends: seq });
  }
  const dialog = openDialog(
    title,
    telling(entry),
    el(
      "form",
      { class: "stack", onsubmit },
      // Enter presses a form's first button, and must not overturn a blow unasked.
      el("button", { hidden: true, disabled: overturns.size > 0 }),
      /** @type {HTMLElement[]} */ ([...overturns.keys()]),
      labelled("Your ruling, in words", reason, "It goes on the record, beside the entry."),
      errorLine(),
      el(
        "div",
        { class: "row" },
        el("button", {}, "Just record those words"),
        el("button", { type: "button", onclick: changeValue }, "Change a value…"),
      ),
    ),
  );
}
