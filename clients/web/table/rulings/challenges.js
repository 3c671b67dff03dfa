/** The challenges that wait for the referee's last word. */

import { el } from "../../dom.js";
import { icon } from "../../icons.js";
import { complain } from "../../overlays.js";
import { section } from "../../parts.js";
import { entryWith, openEntry } from "../chronicle/entry-dialog.js";
import { offered } from "../moves/offers.js";
import { openCorrection } from "./corrections.js";
import { openUndo } from "./undo.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** @param {Table} table */
export function challenges(table) {
  /** @param {Json} challenge */
  function card({ id, entry, by, reason }) {
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick) => el("button", { onclick }, label);
    const correct = () =>
      entryWith(table.connection, entry).then((told) => openCorrection(table, told), complain);
    return el(
      "div",
      { class: "notice stack", key: id },
      el("p", {}, icon("scales"), el("b", {}, ` ${by} challenges entry ${entry}. `), reason),
      offered(table, "ruling") &&
        el(
          "div",
          { class: "row" },
          button("Read it", () => openEntry(table, entry)),
          button("Let it stand", () => table.play("uphold", { challenge: id }).catch(complain)),
          button("Correct it", correct),
          button("Undo it", () => openUndo(table, entry)),
        ),
    );
  }
  return section("Open challenges", Object.values(table.view.docket.challenges ?? {}).map(card));
}
