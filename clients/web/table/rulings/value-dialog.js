/** A click on a value: why it is what it is, what can be done with it, and a ruling on it. */

import { el, keysOf, redraw } from "../../dom.js";
import { ruleNote } from "../../forms/rule-note.js";
import { complain, openDialog } from "../../overlays.js";
import { section } from "../../parts.js";
import { whyOf } from "../../replay/why.js";
import { listed, offered, offerGrid } from "../moves/offers.js";
import { describeButton, itemActions } from "../party/item-actions.js";
import { rulingForm } from "./ruling-form.js";

/** @import { Offer, Table } from "../../panel.js" */

/** A panel that explains its own values stops the click before it gets here. @param {Table} table */
export function explainValues(table) {
  addEventListener("click", ({ target }) => {
    const value = target instanceof Element && target.closest(".value");
    if (!(value instanceof HTMLElement)) return;
    const { path, rule } = value.dataset;
    const note = rule ? ruleNote(table.connection, rule) : null;
    if (note) note.open = !path;
    if (path) openValue(table, path, value.title, note);
    else openDialog(value.title, note);
  });
}

/** @param {Table} table @param {string} path @param {string} name @param {HTMLElement | null} rule */
function openValue(table, path, name, rule) {
  const { connection, view, me } = table;
  const present = keysOf(path).reduce((node, key) => node?.[key], view);
  const mayRule = present !== undefined && offered(table, "ruling");
  const asSeat = me.seat === connection.seat ? {} : { seat: me.seat };
  /** @type {typeof connection.query} */
  const ask = (what, args) =>
    connection.query(what, what === "why" ? { ...args, ...asSeat } : args);
  const close = () => dialog.close();
  const moves = el("div", { class: "stack", onclick: close, hidden: true });
  /** @param {Offer[]} offers */
  function drawMoves(offers) {
    const about = listed(offers).filter(({ object, refusal }) => object === path && !refusal);
    about.push(...itemActions(view, offers, path));
    const describe = describeButton(table, offers, path);
    moves.hidden = !about.length && !describe;
    redraw(moves, describe, offerGrid(table, about));
  }
  drawMoves(table.offers);
  table.everyOffer().then(drawMoves, complain);
  const dialog = openDialog(
    name,
    moves,
    mayRule && section("Rule on it", rulingForm(table, path, close)),
    section("How it came to be", whyOf(ask, path)),
    rule,
  );
}
