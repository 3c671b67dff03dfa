/** The house rules in force: anyone may read them, and the referee may replace or clear them. */

import { el, wordsOf } from "../../dom.js";
import { openMoveForm } from "../../forms/move-form.js";
import { openDialog, submitting } from "../../overlays.js";
import { errorLine, section } from "../../parts.js";
import { offered } from "../moves/offers.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** @type {Record<string, string>} */
const KEYS = { upto: "up to", max: "maximum", full: "when full" };

/** @param {any} value @returns {string} */
function inWords(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(partInWords).join(", ") || "none";
  return Object.entries(value)
    .map(([key, part]) =>
      key === "text"
        ? `“${part}”`
        : `${KEYS[key] ?? key.replaceAll("_", " ")} ${partInWords(part)}`,
    )
    .join("; ");
}

/** A table within an entry, such as one outcome, is set apart in brackets. @param {any} part */
const partInWords = (part) =>
  typeof part === "object" && !Array.isArray(part) ? `(${inWords(part)})` : inWords(part);

/** @param {[string, any]} entry */
const entryLine = ([name, fields]) =>
  el(
    "li",
    {},
    el("b", {}, wordsOf(name)),
    ": ",
    fields === false ? "taken out of the game" : inWords(fields),
  );

/** The sections of the house rules. A player's view has no house monsters.
 * @param {Json} view @returns {[string, Json][]} */
const sectionsOf = ({ table }) =>
  [table.house_rules, table.house_monsters].flatMap((text) =>
    Object.entries(JSON.parse(text || "{}")),
  );

/** @param {Table} table */
export function houseRules(table) {
  const [sections, offer] = [sectionsOf(table.view), offered(table, "house_rules")];
  const load = () => offer && openMoveForm(table, offer);
  const tools = el(
    "div",
    { class: "row" },
    el("button", { onclick: load }, sections.length ? "Replace them…" : "Write house rules…"),
    sections.length > 0 && el("button", { onclick: () => openClearing(table) }, "Clear them…"),
  );
  return section(
    "House rules",
    sections.map(([title, entries]) => [
      el("h3", {}, wordsOf(title)),
      el("ul", { class: "plain" }, Object.entries(entries).map(entryLine)),
    ]),
    offer && !sections.length && el("p", { class: "faint" }, "None are in force."),
    offer && tools,
  );
}

/** @param {Table} table */
function openClearing(table) {
  const onsubmit = submitting(async () => {
    await table.play("house_rules", { toml: "" });
    dialog.close();
  });
  const dialog = openDialog(
    "Clear the house rules",
    el(
      "form",
      { class: "stack", onsubmit },
      el("p", {}, "The table goes back to the usual rules. Undo brings these back."),
      errorLine(),
      el("button", { class: "primary" }, "Clear them"),
    ),
  );
}
