/** Making a character: a choice of calling, a name, and the rest only for those who want it. */

import { el } from "../dom.js";
import { chip, fieldsOf, openArguments } from "../forms/fields.js";
import { submitting } from "../overlays.js";
import { errorLine, fold, labelled } from "../parts.js";

/** @import { Offer, Table } from "../panel.js" */

/** @param {Table} table @param {Offer[]} offers One for each playbook or kin. */
export function creationForm(table, offers) {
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
    return chip({ const: at, title: offer.label, description: offer.text ?? "" }, input);
  });
  if (offers[0]) choose(offers[0]);

  return el(
    "form",
    {
      class: "creation framed stack",
      "aria-label": "Make your character",
      onsubmit: submitting(() => send()),
    },
    el("h2", {}, "Make your character"),
    labelled("Character's name", name),
    offers.length > 1 &&
      el("fieldset", {}, el("legend", {}, "Who are they?"), el("div", { class: "cards" }, cards)),
    details,
    errorLine(),
    el("button", { class: "primary" }, "Join the party"),
  );
}
