/** A click on a value: why it is what it is, and the referee's ruling on it. */

import { el, keysOf } from "../dom.js";
import { openDialog } from "../overlays.js";
import { section } from "../parts.js";
import { whyOf } from "../replay/why.js";
import { listed, offered, offerGrid } from "./offers.js";
import { rulingForm } from "./rulings.js";

/** @import { Table } from "../panel.js" */

/** A panel that explains its own values stops the click before it gets here. @param {Table} table */
export function explainValues(table) {
  addEventListener("click", ({ target }) => {
    const value = target instanceof Element && target.closest("[data-path]");
    if (value)
      openValue(
        table,
        value.getAttribute("data-path") ?? "",
        value.getAttribute("title") ?? "This value",
      );
  });
}

/** @param {Table} table @param {string} path @param {string} name */
function openValue(table, path, name) {
  const present = keysOf(path).reduce((node, key) => node?.[key], table.view);
  const mayRule = present !== undefined && offered(table, "ruling");
  // An item or a spell shows what can be done with it. A whole character or foe has a menu for that.
  const moves = listed(table).filter(
    ({ about, refusal }) =>
      about && !refusal && keysOf(about).length > 3 && `${path}/`.startsWith(`${about}/`),
  );
  const asSeat = table.me.seat === table.connection.seat ? {} : { seat: table.me.seat };
  /** @type {Table["connection"]["query"]} */
  const ask = (what, args) =>
    table.connection.query(what, what === "why" ? { ...args, ...asSeat } : args);
  const close = () => dialog.close();
  const dialog = openDialog(
    name,
    moves.length > 0 && el("div", { onclick: close }, offerGrid(table, moves)),
    mayRule && section("Rule on it", rulingForm(table, { path, name, present }, close)),
    section("How it came to be", whyOf(ask, path)),
  );
}
