/** The standing rulings, as the notebook lists them. */

import { el } from "../dom.js";
import { openMoveForm } from "../forms/move-form.js";
import { icon } from "../icons.js";
import { complain, openDialog, submitting } from "../overlays.js";
import { errorLine, labelled, section } from "../parts.js";
import { openEntry } from "../table/chronicle/entry-dialog.js";
import { offered } from "../table/moves/offers.js";

/** @import { Json } from "../connection.js" @import { Table } from "../panel.js" */

/** The latest first. @param {Json} view @returns {Json[]} */
export const rulingsOf = (view) =>
  Object.values(view.docket.rulings ?? {}).sort((a, b) => b.entry - a.entry);

/** @param {Table} table @param {Json[]} rulings Those to show. */
export function standingRulings(table, rulings) {
  const onclick = () => openRulingInWords(table);
  const make = el("button", { onclick }, icon("scales"), "Make a ruling in words");
  return section(
    "Standing rulings",
    offered(table, "ruling") && el("div", { class: "row" }, make),
    rulings.map((ruling) => card(table, ruling)),
  );
}

/** @param {Table} table @param {Json} ruling */
function card(table, { id, text, by, entry }) {
  /** @param {string} label @param {() => unknown} onclick */
  const small = (label, onclick) => el("button", { class: "small", key: label, onclick }, label);
  /** @param {string} move */
  async function begin(move) {
    const offers = await table.everyOffer().catch(complain);
    const offer = offers?.find((each) => each.move === move);
    if (offer) openMoveForm(table, offer, { settled: { ruling: id }, initial: { text } });
  }
  return el(
    "article",
    { class: "notebook-page card stack", key: id, "aria-label": text },
    el("p", {}, text),
    el(
      "div",
      { class: "row apart" },
      el("small", {}, `Ruled by ${by}`),
      el(
        "span",
        { class: "row" },
        small("History", () => openEntry(table, entry)),
        offered(table, "ruling") && [
          small("Revise", () => begin("revise_ruling")),
          small("Withdraw", () => begin("withdraw_ruling")),
        ],
      ),
    ),
  );
}

/** @param {Table} table */
function openRulingInWords(table) {
  const words = el("textarea", { required: true, placeholder: "A mirror turns the gaze" });
  const onsubmit = submitting(async () => {
    await table.play("ruling", { reason: words.value });
    dialog.close();
  });
  const dialog = openDialog(
    "A ruling in words",
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("Your ruling", words, "Everyone can read it, and it stands until you withdraw it."),
      errorLine(),
      el("button", { class: "primary" }, "Record the ruling"),
    ),
  );
}
