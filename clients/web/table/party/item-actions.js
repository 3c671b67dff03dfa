/** Give and Drop, for one item on a sheet. */

import { keysOf } from "../../dom.js";
import { choicesOf } from "../../forms/fields.js";

/** @import { Json } from "../../connection.js" @import { Offer } from "../../panel.js" */

/** @param {Offer} offer @param {string} label @param {Json} args @returns {Offer} */
function narrowed(offer, label, args) {
  const settled = Object.entries(args).map(([name, value]) => [name, { const: value }]);
  const properties = { ...offer.schema.properties, ...Object.fromEntries(settled) };
  return {
    ...offer,
    label,
    args: { ...offer.args, ...args },
    schema: { ...offer.schema, properties },
  };
}

/** The offers to give or drop something, narrowed to the item at this path, if it is one.
 * @param {Json} view @param {Offer[]} offers @param {string} path @returns {Offer[]} */
export function itemActions(view, offers, path) {
  const [root, owner = "", kind, item = "", deeper] = keysOf(path);
  const held =
    root === "characters" && kind === "items" && !deeper && view.characters[owner]?.items[item];
  if (!held) return [];
  return offers.flatMap((offer) => {
    const { move, subject, refusal, schema } = offer;
    const open = choicesOf(schema.properties.item)?.some((choice) => choice.const === item);
    if (subject !== owner || refusal || !open) return [];
    const [args, all] =
      held.count > 1 ? [{ item }, ` all ${held.count}`] : [{ item, count: null }, ""];
    if (move === "drop") return [narrowed(offer, `Drop${all}`, args)];
    const takers = (move === "give" && choicesOf(schema.properties.to)) || [];
    return takers.map((to) =>
      narrowed(offer, `Give${all} to ${to.title}`, { ...args, to: to.const }),
    );
  });
}
