/** Undo, and the rewind that is offered when later play stands in its way. */

import { el } from "../dom.js";
import { complain, openDialog, submitting } from "../overlays.js";
import { errorLine, labelled } from "../parts.js";

/** @import { Json } from "../connection.js" @import { Table } from "../panel.js" */

const MOST_CHANGES = 12;

/** @param {any} value @returns {string} */
export function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object" || value === null) return String(value ?? "nothing");
  return value.name ?? (Object.values(value).map(inWords).join(", ") || "nothing");
}

/** @param {Json} change */
function changeLine(change) {
  const from = "old" in change && `${inWords(change.old)} → `;
  return el(
    "li",
    { class: !change.public && "secret" },
    el("b", {}, change.what),
    ": ",
    from,
    "new" in change ? inWords(change.new) : "gone",
  );
}

/** Show what an undo would do, then do it. @param {Table} table @param {number} [seq] */
export async function openUndo(table, seq) {
  const preview = (/** @type {Json} */ args) =>
    table.connection.query("what_if", { move: "undo", args });
  /** @type {Json} */
  let args = { seq };
  /** @type {Json} */
  let foreseen;
  let dependants = [];
  try {
    foreseen = await preview(args);
    dependants = foreseen.dependants;
    if (dependants.length) {
      args = { seq, rewind: true };
      foreseen = await preview(args);
    }
  } catch (error) {
    return complain(error);
  }
  const reason = el("input", { autocomplete: "off" });
  const onsubmit = submitting(async () => {
    // Play goes on meanwhile, so "the latest" or "all since" may no longer be what was shown.
    if (JSON.stringify((await preview(args)).changes) !== JSON.stringify(foreseen.changes)) {
      dialog.close();
      return openUndo(table, seq);
    }
    await table.play("undo", { ...args, reason: reason.value || undefined });
    dialog.close();
  });
  const told = (/** @type {Json} */ { lines }) =>
    lines
      .filter((/** @type {Json} */ line) => !line.detail)
      .map((/** @type {Json} */ line) => el("p", {}, line.text));
  const dialog = openDialog(
    "Undo",
    dependants.length > 0 &&
      el(
        "div",
        { class: "notice bad" },
        el("b", {}, "Later play depends on it, so that must go too:"),
        dependants.map(told),
      ),
    el("div", {}, told(foreseen)),
    el("ul", { class: "undoing" }, foreseen.changes.slice(0, MOST_CHANGES).map(changeLine)),
    foreseen.changes.length > MOST_CHANGES &&
      el("small", {}, `And ${foreseen.changes.length - MOST_CHANGES} more.`),
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("Reason", reason, "Optional. The entry stays in the chronicle, struck out."),
      errorLine(),
      el("button", { class: "primary" }, dependants.length ? "Rewind to before it" : "Undo it"),
    ),
  );
}
