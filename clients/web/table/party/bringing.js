/** Bringing in a character who was saved to a file at another table. */

import { el } from "../../dom.js";
import { openDialog, submitting } from "../../overlays.js";
import { errorLine, labelled } from "../../parts.js";

/** @import { Table } from "../../panel.js" */

/** Far above any character's, and below the limit of a frame. */
const MOST_BYTES = 250_000;
const NOT_ONE = "That is not a character's file, or it is cut short. Save it again from the sheet.";

/** @param {Table} table @param {string | undefined} group @param {() => void} [done] */
export function openBringing(table, group, done) {
  const input = el("input", { type: "file", required: true });
  const onsubmit = submitting(async () => {
    await table.play("bring_character", { file: await contentsOf(input.files?.[0]), group });
    dialog.close();
    done?.();
  });
  const dialog = openDialog(
    "Bring a character from a file",
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("The character's file", input, "“Save to a file”, on their sheet, makes one."),
      errorLine(),
      el("button", { class: "primary" }, "Bring them in"),
    ),
  );
}

/** @param {File | undefined} file */
async function contentsOf(file) {
  if (!file || file.size > MOST_BYTES) throw new Error(NOT_ONE);
  // Unlike `file.text()`, a FileReader also reads the UTF-16 that Notepad can save.
  const reader = new FileReader();
  await new Promise((done) => {
    reader.onloadend = done;
    reader.readAsText(file);
  });
  try {
    const contents = JSON.parse(String(reader.result));
    if (contents?.format) return contents;
  } catch {
    // It gets the same advice as JSON of another kind.
  }
  throw new Error(NOT_ONE);
}
