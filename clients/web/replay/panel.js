/** The viewer as a panel of a live table. */

import { el } from "../dom.js";
import { PAGE, proofOf } from "./reader.js";
import { viewerOf } from "./viewer.js";

/** @import { Panel, Table } from "../panel.js" */
/** @import { Reader } from "./reader.js" */

/** @param {Table} table @returns {Panel} */
export function replayPanel(table) {
  const { connection } = table;
  const node = el("div");
  /** @type {ReturnType<typeof viewerOf> | undefined} */
  let viewer;
  /** @type {string | undefined} */
  let whose;

  function draw() {
    const own = table.me.seat === connection.seat && table.me.role === connection.role;
    const seat = own ? undefined : (table.me.seat ?? "spectator");
    if (!viewer || seat !== whose) {
      // Nothing that was fetched for the referee may stay in sight of a player's view.
      viewer?.leave();
      [viewer, whose] = [viewerOf(readerOf(table, seat)), seat];
      node.replaceChildren(viewer.node);
    }
    viewer.draw();
  }

  // Talk and dice add rows without changing the view.
  connection.on("update", () => node.offsetParent && draw());
  return { node, draw };
}

/** @param {Table} table @param {string | undefined} seat @returns {Reader} */
function readerOf(table, seat) {
  const { connection } = table;
  /** @param {number} after @param {number} until */
  async function nextRows(after, until) {
    const limit = Math.min(PAGE, until - after);
    return limit > 0 ? (await connection.query("events", { after, limit })).events : [];
  }
  return {
    table,
    ask: (what, args) => connection.query(what, what === "rule" ? args : { ...args, seat }),
    get end() {
      return connection.pin;
    },
    get view() {
      return table.view;
    },
    proof: (pins) => proofOf(connection.origin, pins, () => connection.pin, nextRows),
  };
}
