/** A phone's strip: what last happened to this player's characters, and the table's latest entry. */

import { el } from "../../dom.js";
import { commandsOf, entry, isDetail } from "../chronicle/entries.js";
import { playedBy } from "../party/sheet.js";

/** @import { Row } from "../../connection.js" @import { TableState } from "../state.js" */

/** These name a character, but are no news to their player. */
const BESIDE_THE_POINT = new Set(["asked", "turn_began", "said", "character_created"]);
/** These open a new scene. */
const OPENINGS = new Set(["turn_began", "fight_began"]);
/** About three lines of a phone. */
const MOST_LETTERS = 130;

/** Whether an event holds a reference to any of them. @param {any} part @param {Set<string>} ids
 * @returns {boolean} */
function names(part, ids) {
  if (!part || typeof part !== "object") return false;
  return ids.has(part.id) || Object.values(part).some((each) => names(each, ids));
}

/** It outlasts the rows that are kept at hand. @type {WeakMap<TableState, Row[]>} */
const kept = new WeakMap();

/** Whether play has moved on from what came before these rows. What befell someone in a round
 * still matters in the next.
 * @param {Row[]} rows @param {Set<string>} groups */
function movedOn(rows, groups) {
  const openings = rows.filter(({ event }) => OPENINGS.has(event?.type) && names(event, groups));
  return openings.length > 1 || openings.some(({ event }) => event?.kind !== "combat");
}

/** What has lately happened to this player's characters, without the lines that are only about
 * companions, or about the turn in which it happened.
 * @param {TableState} table @param {Row[][]} commands */
function lastBefell(table, commands) {
  const characters = playedBy(table.view, table.me.seat);
  const own = new Set(characters.map(({ id }) => id));
  const everyone = new Set(Object.keys(table.view.characters));
  const touches = (/** @type {Row} */ row) =>
    !isDetail(row) && !BESIDE_THE_POINT.has(row.event?.type) && names(row.event, own);
  const found = [kept.get(table) ?? [], ...commands].findLast(
    (rows) => rows.some(touches) && !table.isUndone(rows),
  );
  const end = found?.at(-1)?.seq ?? 0;
  const since = commands.filter((rows) => rows[0].seq > end && !table.isUndone(rows)).flat();
  kept.delete(table);
  if (!found || movedOn(since, new Set(characters.map(({ group }) => group)))) return [];
  kept.set(table, found);
  if (found.some(({ event }) => OPENINGS.has(event?.type))) return found.filter(touches);
  return found.filter(({ event }) => names(event, own) || !names(event, everyone));
}

/** The latest entry. The rows of a referee's secret command come one by one, so they are gathered,
 * back to the opening of their scene.
 * @param {Row[][]} commands */
function latestOf(commands) {
  const told = commands.filter(([first]) => first?.event?.type !== "session_opened");
  const isLoose = (/** @type {Row[] | undefined} */ rows) =>
    rows?.length === 1 && rows[0].event?.type !== "declared";
  let start = told.length - 1;
  while (isLoose(told[start]) && isLoose(told[start - 1])) {
    if (OPENINGS.has(told[start][0].event?.type)) break;
    start--;
  }
  return told.slice(start).flat();
}

/** As many whole sentences as fit: an entry's opening, and then its end, which is its outcome.
 * @param {Row[]} rows @returns {Row[]} */
function abridged(rows) {
  const lines = rows.filter((row) => !isDetail(row));
  const shown = new Set(lines.filter(({ event }) => OPENINGS.has(event?.type)));
  for (const row of lines.toReversed()) {
    const letters = [...new Set([...shown, row])].map(({ text }) => text).join(" ").length;
    if (letters > MOST_LETTERS && shown.size) break;
    shown.add(row);
  }
  const gap = lines.findLast((row) => !shown.has(row));
  return rows.flatMap((row) => {
    if (row === gap) return { ...row, public: true, text: "…" };
    return isDetail(row) || shown.has(row) ? row : [];
  });
}

/** @param {TableState} table */
export function latestStrip(table) {
  const commands = commandsOf(table.readable(table.recent));
  const latest = latestOf(commands);
  const own = table.me.role === "player" ? lastBefell(table, commands) : [];
  const taken = new Set(own.map(({ seq }) => seq));
  const rest = latest.filter(({ seq }) => !taken.has(seq));
  const apart = own.length > 0 && !rest.every(isDetail);
  /** @param {string} label @param {Row[]} rows @param {boolean} [struck] */
  const part = (label, rows, struck) =>
    el(
      "ol",
      { class: "entries plain", key: label, "aria-label": label },
      rows.length > 0 && entry(abridged(rows), { struck }),
    );
  return el(
    "div",
    { class: "latest-strip" },
    apart &&
      el(
        "div",
        { class: "own" },
        el("span", { class: "label" }, "You"),
        part("What last happened to you", own),
      ),
    part("Just now", apart ? rest : latest, latest.length > 0 && table.isUndone(latest)),
  );
}
