/** The part of a price list that the buyer cannot afford. */

import { el, redraw } from "../dom.js";
import { fold } from "../parts.js";

/** @import { Offer, Table, Unavailable } from "../panel.js" */

/** The list of what costs too much. It is filled in when the server answers.
 * @param {Table} table @param {Offer} offer */
export function unaffordable(table, { move, subject }) {
  const node = el("div", { hidden: true });
  /** @param {{unavailable: Unavailable[]}} answer */
  function draw({ unavailable }) {
    const dear = unavailable.filter((each) => each.subject === subject);
    const lines = dear.map(({ label, about }) =>
      el("div", { class: "unavailable" }, el("b", {}, label), el("small", {}, about)),
    );
    node.hidden = !dear.length;
    redraw(node, fold(`${dear.length} more cost too much`, el("p", {}, dear[0]?.remedy), lines));
  }
  // The form is of use without it.
  table.connection.query("moves", { move }).then(draw, () => {});
  return node;
}
