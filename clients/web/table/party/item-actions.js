/** Give, Drop and Describe, for one item on a sheet. */

import { el, keysOf } from "../../dom.js";
import { choicesOf } from "../../forms/fields.js";
import { openMoveForm } from "../../forms/move-form.js";

/** @import { Json } from "../../connection.js" @import { Offer, Table } from "../../panel.js" */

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

/** The character's item at a path, if it is one. @param {Json} view @param {string} path */
function itemAt(view, path) {
  const [root, owner = "", kind, item = "", deeper] = keysOf(path);
  const held =
    root === "characters" && kind === "items" && !deeper && view.characters[owner]?.items[item];
  return { owner, item, held };
}

/** The referee's button for the item at this path. Its form starts with what was written before.
 * @param {Table} table @param {Offer[]} offers @param {string} path */
export function describeButton(table, offers, path) {
  const { owner, item, held } = itemAt(table.view, path);
  const offer = offers.find(({ move, args }) => move === "describe_item" && args.holder === owner);
  if (!held || !offer) return null;
  const secret = table.view.table.identities?.[held.mark];
  const initial = {
    description: held.description,
    charges: held.charges,
    true_name: secret?.name,
    true_description: secret?.description,
  };
  const form = { settled: { item }, initial, title: `Describe the ${held.name}` };
  const onclick = () => openMoveForm(table, { ...offer, label: "Describe it" }, form);
  return el("button", { onclick }, "Describe it, or give it charges or a secret");
}

/** The offers to give or drop something, narrowed to the item at this path, if it is one.
 * @param {Json} view @param {Offer[]} offers @param {string} path @returns {Offer[]} */
export function itemActions(view, offers, path) {
  const { owner, item, held } = itemAt(view, path);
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
