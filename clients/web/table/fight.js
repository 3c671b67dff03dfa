/** The fight tracker: the round's order, the foes, and the referee's matching of foes to defenders. */

import { el, pointer } from "../dom.js";
import { choicesOf } from "../forms/fields.js";
import { submitting } from "../overlays.js";
import { errorLine, section } from "../parts.js";
import { foeCard, foesOf } from "./foes.js";
import { movesButton } from "./move-finder.js";
import { offerGrid } from "./offers.js";

/** @import { Json } from "../connection.js" @import { Offer, Table } from "../panel.js" */

/** Who acts when. Those who have had their move are struck out.
 * @param {Json} view @param {Json | null} sheets @param {Json} group */
export function roundOrder(view, sheets, group) {
  /** @type {string[]} */
  const order = sheets?.order[group.id] ?? [];
  const items = order.map((id) => {
    const foe = view.combat.foes[id];
    const name = (foe ?? view.characters[id])?.name;
    const done = group.moved[id] || (!foe && group.moved[group.id]);
    return (
      name &&
      el(
        "li",
        { key: id, class: foe && "hostile" },
        done ? el("s", {}, name, el("span", { class: "unseen" }, " (has moved)")) : name,
      )
    );
  });
  return (
    items.length > 0 &&
    el("ol", { class: "order plain", "aria-label": "Order of the round" }, items)
  );
}

/** @param {Table} table @param {Json} group @param {Offer[]} blows Those aimed at a foe go on its card. */
export function fight(table, group, blows) {
  const { view, sheets } = table;
  const present = view.combat.fights[group.id];
  if (!present) return null;
  const foes = foesOf(view, group.id);
  const attacks = table.offers.filter(({ move, refusal }) => move === "foes_attack" && !refusal);
  /** @param {Json} foe */
  const openTo = (foe) =>
    attacks.filter(({ schema }) =>
      choicesOf(schema.properties.foes.items)?.some((choice) => choice.const === foe.id),
    );
  const ready = foes.filter((foe) => openTo(foe).length);

  /** @param {Json} foe */
  function targets(foe) {
    const offers = openTo(foe);
    if (!offers.length) return null;
    // A foe stays with whoever it is fighting, and the others spread out.
    const likely =
      offers.find(({ args }) => present.melee?.[args.target]?.includes(foe.id)) ??
      offers[ready.indexOf(foe) % offers.length];
    /** @param {Offer} offer */
    const option = ({ args }) =>
      el(
        "option",
        { key: args.target, value: args.target, selected: args === likely?.args },
        view.characters[args.target]?.name,
      );
    return el(
      "label",
      { class: "matching" },
      "Attacks",
      el(
        "select",
        { name: foe.id, "aria-label": `${foe.name} attacks` },
        offers.map(option),
        el("option", { value: "" }, "Nobody yet"),
      ),
    );
  }

  const onsubmit = submitting(async (form) => {
    const matched = [...new FormData(form)];
    for (const offer of attacks) {
      const sent = matched.filter(([, target]) => target === offer.args.target).map(([id]) => id);
      if (sent.length && !(await table.make(offer, { foes: sent }))) return;
    }
  });
  const cards = foes.map((foe) =>
    foeCard(view, foe, {
      tool: movesButton(table, foe),
      foot: [
        targets(foe),
        offerGrid(
          table,
          blows.filter(({ object }) => object === pointer("combat", "foes", foe.id)),
        ),
      ],
    }),
  );
  return section(
    `The fight, round ${present.round}`,
    roundOrder(view, sheets, group),
    el(
      "form",
      { class: "stack", onsubmit },
      el("div", { class: "foes" }, cards),
      errorLine(),
      ready.length > 0 && el("button", { class: "primary" }, "The foes attack"),
    ),
  );
}
