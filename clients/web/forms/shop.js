/** The price list. It stays open from one purchase to the next. */

import { el, redraw } from "../dom.js";
import { openDialog, submitting, toast } from "../overlays.js";
import { errorLine } from "../parts.js";
import { choicesOf, fieldsOf } from "./fields.js";
import { ruleNote } from "./rule-note.js";
import { unaffordable } from "./unaffordable.js";

/** @import { Offer, Table } from "../panel.js" */

/** @param {Table} table @param {Offer} first */
export function openShop(table, first) {
  const buyer = table.view.characters[first.subject ?? ""];
  const body = el("div");

  /** @param {Offer} offer @param {string} [receipt] */
  function show(offer, receipt) {
    const fields = fieldsOf(offer.schema, { blank: "item" });
    const buy = el("button", { class: "primary" });

    /** What is chosen and its price, if anything is. */
    function order() {
      const { item, packs } = fields.read();
      const ware = choicesOf(offer.schema.properties.item)?.find((each) => each.const === item);
      return ware && (packs > 1 ? `${packs} × ${ware.title} each` : ware.title);
    }
    function oninput() {
      buy.disabled = !order();
      redraw(buy, order() ? `Buy ${order()}` : "Choose something to buy");
    }
    const onsubmit = submitting(async () => {
      const bought = `Bought ${order()}.`;
      if (!(await table.make(offer, fields.read())) || !dialog.open) return;
      const next = (await table.everyOffer()).find(
        ({ move, subject, refusal }) =>
          move === offer.move && subject === offer.subject && !refusal,
      );
      if (next) return show(next, bought);
      dialog.close();
      toast(bought, " There is nothing more to be had for what is left.");
    });

    oninput();
    const status = el("p", { class: receipt ? "notice good" : "faint", role: "status" });
    redraw(status, receipt && `${receipt} `, offer.about);
    body.replaceChildren(
      el(
        "form",
        { class: "stack", onsubmit, oninput },
        status,
        fields.node,
        errorLine(),
        buy,
        unaffordable(table, offer),
        ruleNote(table.connection, offer.rule),
      ),
    );
  }

  show(first);
  const dialog = openDialog(`${buyer?.name} goes shopping`, body);
}
