/** What can be done about an entry at a live table: challenging it, settling that, undoing it. */

import { el } from "../dom.js";
import { openEntry } from "../table/chronicle/entry-dialog.js";

/** @import { Json } from "../connection.js" */
/** @import { Viewer } from "./reader.js" */

/** @param {Viewer} viewer @param {Json} entry */
export function disputes({ table, view }, entry) {
  if (!table?.offers.length || !entry.move) return null;
  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick) => el("button", { class: "small", key: label, onclick }, label);
  const settling = table.offers.filter(({ args }) => {
    const row = view.docket.challenges[args.challenge]?.entry;
    return entry.seq <= row && row <= entry.last;
  });
  const label = table.me.role === "referee" ? "Correct or undo…" : "Challenge…";
  return el(
    "div",
    { class: "disputes row" },
    settling.map((offer) => button(offer.label, () => table.begin(offer))),
    button(label, () => openEntry(table, entry.seq)),
  );
}
