/** Making a character: a choice of calling, a name, and the rest only for those who want it. */

import { el } from "../../dom.js";
import { chip, fieldsOf, openArguments } from "../../forms/fields.js";
import { submitting } from "../../overlays.js";
import { errorLine, fold, labelled } from "../../parts.js";
import { openWithOffers } from "../moves/offers.js";
import { openBringing } from "./bringing.js";

/** @import { Offer, Table } from "../../panel.js" */

/** One offer for each playbook or kin. @param {Offer[]} offers */
export const callings = (offers) => offers.filter(({ move }) => move === "create_character");

/** Open the dialog that makes a second character, or the referee's own. @param {Table} table */
export function openCreation(table) {
  const dialog = openWithOffers(table, "Make a character", (offers) =>
    callings(offers).length
      ? creationForm(table, offers, () => dialog.close())
      : el("p", { class: "empty" }, "No character can be made just now."),
  );
}

/** @param {Table} table @param {Offer[]} all @param {() => void} [done] */
export function creationForm(table, all, done) {
  const offers = callings(all);
  const name = el("input", { required: true, maxlength: 80, autocomplete: "off" });
  const details = el("div");
  /** @type {() => Promise<unknown>} */
  let send;

  /** @param {Offer} offer */
  function choose(offer) {
    const settled = { name: "" };
    const open = openArguments(offer.schema, settled);
    const fields = fieldsOf(offer.schema, { settled });
    const needed = open.some(({ required }) => required);
    details.replaceChildren(
      needed || !open.length ? fields.node : fold("Choose the details yourself", fields.node),
    );
    send = () => table.make(offer, { ...fields.read(), name: name.value });
  }
  const cards = offers.map((offer, at) => {
    const input = el("input", {
      type: "radio",
      name: "calling",
      checked: at === 0,
      onchange: () => choose(offer),
    });
    return chip({ const: at, title: offer.label, description: offer.about ?? "" }, input);
  });
  if (offers[0]) choose(offers[0]);

  return el(
    "form",
    {
      class: "stack",
      "aria-label": "Make your character",
      onsubmit: submitting(async () => (await send()) && done?.()),
    },
    labelled("Character's name", name),
    offers.length > 1 &&
      el("fieldset", {}, el("legend", {}, "Who are they?"), el("div", { class: "cards" }, cards)),
    details,
    errorLine(),
    el("button", { class: "primary" }, "Join the party"),
    el(
      "button",
      {
        type: "button",
        class: "quiet small",
        onclick: () => openBringing(table, offers[0]?.args.group, done),
      },
      "Bring a character from a file",
    ),
  );
}
