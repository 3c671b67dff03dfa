/** A phone's strip: what last happened to this player's characters, and the table's latest entry. */

import { el } from "../../dom.js";
import { commandsOf, entry, isDetail } from "../chronicle/entries.js";
import { playedBy } from "../party/sheet.js";

/** @import { Row } from "../../connection.js" @import { TableState } from "../state.js" */

/** These name a character, but are no news to their player. */
const BESIDE_THE_POINT = new Set(["asked", "turn_began", "said", "character_created"]);

/** Whether an event holds a reference to any of them. @param {any} part @param {Set<string>} ids
 * @returns {boolean} */
function names(part, ids) {
  if (!part || typeof part !== "object") return false;
  return ids.has(part.id) || Object.values(part).some((each) => names(each, ids));
}

/** It outlasts the rows that are kept at hand. @type {WeakMap<TableState, Row[]>} */
const kept = new WeakMap();

/** What last happened to this player's characters, without the lines that are only about
 * companions.
 * @param {TableState} table @param {Row[][]} commands */
function lastBefell(table, commands) {
  const own = new Set(playedBy(table.view, table.me.seat).map(({ id }) => id));
  const everyone = new Set(Object.keys(table.view.characters));
  const touches = (/** @type {Row} */ row) =>
    !isDetail(row) && !BESIDE_THE_POINT.has(row.event?.type) && names(row.event, own);
  const found = [kept.get(table) ?? [], ...commands].findLast(
    (rows) => rows.some(touches) && !table.isUndone(rows),
  );
  if (found) kept.set(table, found);
  return found?.filter(({ event }) => names(event, own) || !names(event, everyone));
}

/** @param {TableState} table */
export function latestStrip(table) {
  const commands = commandsOf(table.readable(table.recent));
  const latest = commands.findLast(([first]) => first?.event?.type !== "session_opened");
  const own = table.me.role === "player" ? lastBefell(table, commands) : undefined;
  const same = own?.[0]?.seq === latest?.[0]?.seq && own?.length === latest?.length;
  /** @param {string} label @param {Row[] | undefined} rows */
  const part = (label, rows) =>
    el(
      "ol",
      { class: "entries plain", key: label, "aria-label": label, tabindex: 0 },
      rows && entry(rows, { struck: table.isUndone(rows) }),
    );
  return el(
    "div",
    { class: "latest-strip" },
    own &&
      !same &&
      el(
        "div",
        { class: "own" },
        el("span", { class: "label" }, "You"),
        part("What last happened to you", own),
      ),
    part("Just now", latest),
  );
}
