/** A click on a value: why it is what it is, and the referee's ruling on it. */

import { openDialog } from "../overlays.js";
import { section } from "../parts.js";
import { offered } from "./offers.js";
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
  const keys = path
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  const present = keys.reduce((node, key) => node?.[key], table.view);
  const mayRule = present !== undefined && offered(table, "ruling");
  const dialog = openDialog(
    name,
    mayRule &&
      section(
        "Rule on it",
        rulingForm(table, { path, name, present }, () => dialog.close()),
      ),
  );
}
