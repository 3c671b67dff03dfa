/** A character's notes, and taking a character away: on paper, or as a file for another table. */

import { download, el } from "../../dom.js";
import { prose } from "../../markdown.js";
import { complain, openDialog, submitting } from "../../overlays.js";
import { errorLine, labelled, section } from "../../parts.js";
import { printSheet } from "./printing.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** The foot of a sheet. @param {Table} table @param {Json} character */
export function papers(table, character) {
  const { me, offers } = table;
  const plays = me.role === "referee" || [character.owner, character.lent_to].includes(me.seat);
  const small = (/** @type {string} */ words, /** @type {() => unknown} */ onclick) =>
    el("button", { class: "small", key: words, onclick }, words);
  return [
    section("Notes", character.notes && prose(character.notes)),
    el(
      "div",
      { class: "papers row" },
      plays && offers.length > 0 && small("Write notes", () => openNotes(table, character)),
      small("Print", () => printSheet(table, character).catch(complain)),
      !character.follower && small("Save to a file", () => save(table, character).catch(complain)),
    ),
  ];
}

/** @param {Table} table @param {Json} character */
function openNotes(table, { id, name, notes }) {
  const text = el("textarea", { rows: 9 }, notes);
  const onsubmit = submitting(async () => {
    await table.play("write_notes", { character: id, notes: text.value });
    dialog.close();
  });
  const dialog = openDialog(
    `${name}'s notes`,
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("Notes", text, "Everyone can read them. Keep secrets in the notebook."),
      errorLine(),
      el("button", { class: "primary" }, "Save the notes"),
    ),
  );
}

/** @param {Table} table @param {Json} character */
async function save({ connection }, { id, name }) {
  const file = await connection.query("character_file", { character: id });
  download(`${name}.character.json`, [JSON.stringify(file, null, 2), "\n"]);
}
