/** The challenges that wait for the referee's last word. */

import { el } from "../../dom.js";
import { icon } from "../../icons.js";
import { complain } from "../../overlays.js";
import { section } from "../../parts.js";
import { disputePageButton } from "../../replay/dispute-page.js";
import { entryWith, openEntry } from "../chronicle/entry-dialog.js";
import { offered } from "../moves/offers.js";
import { openCorrection } from "./corrections.js";
import { openUndo } from "./undo.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** @param {Table} table */
export function challenges(table) {
  /** @param {Json} challenge */
  function card({ id, entry, by, reason, cites }) {
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick) => el("button", { onclick }, label);
    const correct = () =>
      entryWith(table.connection, entry).then((told) => openCorrection(table, told), complain);
    return el(
      "div",
      { class: "notice stack", key: id },
      el("p", {}, icon("scales"), el("b", {}, ` ${by} challenges entry ${entry}. `), reason),
      cites && el("p", {}, `Citing the ruling “${cites}”`),
      el(
        "div",
        { class: "row" },
        offered(table, "ruling") && [
          button("Read it", () => openEntry(table, entry)),
          button("Let it stand", () => table.play("uphold", { challenge: id }).catch(complain)),
          button("Correct it", correct),
          button("Undo it", () => openUndo(table, entry)),
        ],
        disputePageButton((what, args) => table.connection.query(what, args), entry),
      ),
    );
  }
  return section("Open challenges", Object.values(table.view.docket.challenges ?? {}).map(card));
}
