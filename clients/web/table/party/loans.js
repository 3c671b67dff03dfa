/** For the owner of a character who is lent to someone else. */

import { el } from "../../dom.js";
import { complain } from "../../overlays.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** This seat's characters that are lent out. Followers go with their leader, and are not listed.
 * @param {Table} table @returns {Json[]} */
export const lentOut = ({ view, me }) =>
  Object.values(view.characters).filter(
    ({ owner, lent_to: to, status, follower }) =>
      owner === me.seat && to && status !== "dead" && !view.characters[follower?.leader]?.lent_to,
  );

/** @param {Table} table */
export function loans(table) {
  return lentOut(table).map(({ id, name, lent_to: to }) => {
    const onclick = () =>
      table.play("hand_over", { character: id, to: table.me.seat }).catch(complain);
    return el(
      "div",
      { class: "loan notice row apart", key: `loan ${id}` },
      el("p", {}, `${table.view.seats[to].name} is playing ${name} for you.`),
      table.offers.length > 0 && el("button", { class: "primary", onclick }, `Take ${name} back`),
    );
  });
}
