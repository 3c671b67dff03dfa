/**
 * The chronicle. Only a window of the log is ever on the page, so its length costs nothing: the
 * window follows the latest rows until the reader turns back.
 */

import { el, redraw } from "../../dom.js";
import { icon } from "../../icons.js";
import { complain } from "../../overlays.js";
import { RECENT } from "../state.js";
import { diceStrip } from "./dice-box.js";
import { commandsOf, entry } from "./entries.js";
import { openEntry } from "./entry-dialog.js";
import { talkBox } from "./talk.js";

/** @import { Row } from "../../connection.js" @import { Panel } from "../../panel.js"
 * @import { TableState } from "../state.js" */

/** The most rows on the page at once. */
const WINDOW = 2 * RECENT;
/** A reader this many pixels from the end is still following. */
const NEAR = 48;

/** @param {TableState} table @returns {Panel} */
export function chroniclePanel(table) {
  const list = el("ol", { class: "entries plain" });
  const earlier = el("button", { class: "quiet", onclick: () => turn(-1) }, "Earlier entries");
  const later = el("button", { class: "quiet", onclick: () => turn(1) }, "Later entries");
  const latest = el(
    "button",
    { class: "to-latest primary small", onclick: follow },
    icon("down"),
    "Latest",
  );
  const pages = el(
    "div",
    {
      class: "pages",
      role: "log",
      "aria-live": "off",
      "aria-label": "Entries",
      tabindex: 0,
      onscroll,
    },
    earlier,
    list,
    later,
  );
  const talk = talkBox(table);
  const strip = el("div", { class: "at-hand" });
  const missed = el("div");
  const heading = el("h2", { class: "rubric" }, "Chronicle");
  const node = el(
    "div",
    { class: "chronicle" },
    heading,
    el("div", { class: "window" }, pages, latest),
    missed,
    strip,
    talk.node,
  );
  /** The rows on the page while the reader is away from the end. @type {Row[] | null} */
  let held = null;
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  let turning = false;

  const reaches = (/** @type {Row[]} */ rows) =>
    (rows.at(-1)?.seq ?? 0) >= table.connection.pin.seq;

  function onscroll() {
    if (!pages.clientHeight) return;
    const atEnd = pages.scrollHeight - pages.scrollTop - pages.clientHeight < NEAR;
    if (atEnd && held && reaches(held)) follow();
    else if (!atEnd) held ??= table.recent;
    latest.hidden = !held;
  }

  function follow() {
    held = null;
    draw();
  }

  /** @param {1 | -1} direction */
  async function turn(direction) {
    if (turning) return;
    turning = true;
    const rows = held ?? table.recent;
    const [first, last] = [rows[0]?.seq ?? 1, rows.at(-1)?.seq ?? 0];
    try {
      held =
        direction < 0
          ? [...(await table.rows(Math.max(0, first - 1 - RECENT), first - 1)), ...rows].slice(
              0,
              WINDOW,
            )
          : [...rows, ...(await table.rows(last, last + RECENT))].slice(-WINDOW);
      // The second from the edge, because the first may be half a command that is now drawn whole.
      const anchor = [...list.children].at(direction < 0 ? 1 : -2);
      const before = anchor?.getBoundingClientRect().top ?? 0;
      draw();
      if (anchor?.isConnected) pages.scrollTop += anchor.getBoundingClientRect().top - before;
    } catch (error) {
      complain(error);
    }
    turning = false;
  }

  /** @param {Row[]} rows @returns {[string, HTMLElement]} */
  function item(rows) {
    const seq = rows[0]?.seq ?? 0;
    const struck = table.isUndone(rows);
    const key = `${seq} ${rows.length} ${struck}`;
    const margin = () =>
      el(
        "button",
        {
          class: "folio quiet small",
          "aria-label": `Entry ${seq}`,
          onclick: () => openEntry(table, seq),
        },
        seq,
      );
    const made = drawn.get(key) ?? entry(rows, { struck, margin: margin() });
    made.dataset.key = key;
    return [key, made];
  }

  function draw() {
    const end = held?.at(-1)?.seq ?? 0;
    const news = table.recent.filter(({ seq }) => seq > end);
    if (held && news[0]?.seq === end + 1 && held.length + news.length <= WINDOW)
      held = [...held, ...news];
    const rows = held ?? table.recent;

    drawn = new Map(commandsOf(table.readable(rows)).map(item));
    redraw(list, [...drawn.values()]);
    earlier.hidden = (rows[0]?.seq ?? 1) === 1;
    later.hidden = !held || reaches(held);
    latest.hidden = !held;
    redraw(missed, table.unread.look(!held));
    missed.hidden = !missed.hasChildNodes();
    redraw(strip, diceStrip(table));
    talk.draw();
    if (!held) pages.scrollTop = pages.scrollHeight;
  }

  // A phone's keyboard takes room from the page, and must not push the latest entry out of sight.
  new ResizeObserver(() => {
    if (!pages.clientHeight) held = null;
    if (!held) pages.scrollTop = pages.scrollHeight;
  }).observe(pages);
  return { node, draw };
}
