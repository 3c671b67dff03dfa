/** The referee's random tables: rolling on them, reading them, and giving them to zones. */

import { el, redraw } from "../dom.js";
import { complain } from "../overlays.js";
import { labelled, section } from "../parts.js";
import { fetchOffer } from "../table/moves/offers.js";
import { act, tool } from "./editing.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Panel } from "../panel.js"
 * @import { TableState } from "../table/state.js"
 */

/** The id of the zone that stands for wherever no other has a table. */
const ELSEWHERE = "elsewhere";

/** @param {TableState} table @returns {Panel} */
export function tablesPanel(table) {
  const node = el("div", { class: "stack loose" });
  /** Rows are drawn only while they are unfolded, as there may be thousands. @type {Set<string>} */
  const unfolded = new Set();

  /** @param {Json} list */
  function card({ id, name, dice, rows }) {
    const roll = (/** @type {boolean} */ hidden) => async () => {
      const offer = await fetchOffer(table, "roll_table");
      if (offer) table.begin(offer, { table: id, hidden });
    };
    const latest = table.recent.findLast(
      ({ event }) => event?.type === "table_rolled" && event.table === name,
    )?.event;
    /** @param {Event} event */
    function ontoggle({ currentTarget }) {
      if (/** @type {HTMLDetailsElement} */ (currentTarget).open) unfolded.add(id);
      else unfolded.delete(id);
      draw();
    }
    return el(
      "article",
      { class: "card stack", key: id, "aria-label": name },
      el(
        "div",
        { class: "row apart" },
        el("h3", {}, name, " ", el("small", {}, dice)),
        el(
          "div",
          { class: "row" },
          tool("Roll in secret", roll(true)),
          tool("Roll openly", roll(false)),
        ),
      ),
      latest &&
        el(
          "p",
          { class: ["notice prose", latest.audience && "map-private"] },
          el("b", {}, `${latest.total}. `),
          latest.text,
        ),
      el(
        "details",
        { class: "fold", ontoggle },
        el("summary", {}, rows.length === 1 ? "1 row" : `${rows.length} rows`),
        unfolded.has(id) &&
          el(
            "div",
            { class: "stack" },
            rowsOf(dice, rows),
            el("div", { class: "row" }, act(table, "Put it away", "remove_table", { table: id })),
          ),
      ),
    );
  }

  function draw() {
    const { tables, zones } = table.view.dungeon;
    const lists = Object.values(tables);
    const { [ELSEWHERE]: elsewhere, ...named } = zones;
    const everyZone = [
      ...Object.values(named),
      { name: "Anywhere else", encounters: elsewhere?.encounters },
    ];
    redraw(
      node,
      section(
        "Random tables",
        lists.map(card),
        !lists.length && el("p", { class: "empty" }, "You have no random tables yet."),
        el(
          "div",
          { class: "row" },
          tool("Import or paste a table…", () => table.show("imports")),
        ),
      ),
      lists.length > 0 &&
        section(
          "Encounters by zone",
          el(
            "p",
            { class: "faint" },
            "A setback or a percept rolls on the zone's table by itself.",
          ),
          everyZone.map((zone) => zoneField(table, zone, lists)),
        ),
    );
  }
  return { node, draw };
}

/** @param {string} dice @param {Json[]} rows */
function rowsOf(dice, rows) {
  const lines = rows.map(({ low, high, text, sign }) =>
    el(
      "tr",
      {},
      el("td", { class: "map-span" }, low === high ? low : `${low}–${high}`),
      el("td", { class: "prose" }, text, sign && el("small", {}, `\nSign: ${sign}`)),
    ),
  );
  const head = el("tr", {}, el("th", { class: "map-span" }, dice), el("th", {}, "Result"));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, lines));
}

/** @param {TableState} table @param {Json} zone @param {Json[]} lists */
function zoneField(table, { id, name, encounters }, lists) {
  const options = [{ id: "", name: "No table" }, ...lists].map((each) =>
    el("option", { value: each.id, selected: each.id === (encounters ?? "") }, each.name),
  );
  /** @param {Event} event */
  function onchange({ currentTarget }) {
    const chosen = /** @type {HTMLSelectElement} */ (currentTarget).value || undefined;
    table.play("set_encounters", { zone: id, table: chosen }).catch(complain);
  }
  return labelled(name, el("select", { key: `${encounters}`, onchange }, options));
}
