/** The referee's dialog for removing a seat. */

import { el } from "../../dom.js";
import { openDialog, submitting } from "../../overlays.js";
import { checkbox, errorLine } from "../../parts.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** @param {Table} table @param {Json} seat */
export function openRemoval(table, { id, name, role }) {
  /** The characters that the seat leaves behind. One that is lent out stays with its borrower.
   * @returns {Json[]} */
  const owned = () =>
    Object.values(table.connection.view.characters).filter(
      ({ owner, lent_to }) => owner === id && !lent_to,
    );
  const names = owned()
    .map((each) => each.name)
    .join(", ");

  const onsubmit = submitting(async (form) => {
    const { retire, bar } = Object.fromEntries(new FormData(form));
    const leaving = retire ? owned() : [];
    // The invite goes first, or they could sit down again in between.
    if (bar) await table.play("new_invite", { role, revoke: true, keep_waiting: true });
    await table.play("remove_seat", { seat: id });
    for (const { id: character } of leaving) {
      // A follower will have left with their leader.
      if (table.connection.view.characters[character]) await table.play("retire", { character });
    }
    dialog.close();
  });
  const dialog = openDialog(
    `Remove ${name}`,
    el(
      "form",
      { class: "stack", onsubmit },
      el(
        "p",
        {},
        `${name} is sent from the table, and their links stop working. There is no undo.`,
      ),
      names &&
        checkbox(
          `Retire ${names} too`,
          { name: "retire" },
          "Otherwise you play them, or hand them over.",
        ),
      checkbox(
        "Keep them out",
        { name: "bar" },
        `Replaces the ${role} invite, with which they could sit down again. Everyone else keeps their seat, and whoever is waiting at the door can still be let in.`,
      ),
      errorLine(),
      el("button", { class: "primary" }, "Remove the seat"),
    ),
  );
}
