/** Offered moves as buttons, and which of them concern a thing on the page. */

import { el, redraw } from "../../dom.js";
import { choicesOf, openArguments } from "../../forms/fields.js";
import { openMoveForm } from "../../forms/move-form.js";
import { icon } from "../../icons.js";
import { complain, focusFirstField, openDialog } from "../../overlays.js";
import { odds } from "../../parts.js";

/** @import { Json } from "../../connection.js" @import { Child } from "../../dom.js"
 * @import { Offer, Table } from "../../panel.js" */

export const LINE_DOWN = "More will be here as soon as the line is back.";

/** The moves that have a place of their own on the page, and so are in no list. */
const PLACED = new Set([
  "edit_area",
  "remove_area",
  "add_passage",
  "edit_passage",
  "remove_passage",
  "reveal",
  "hide",
  "place_foes",
  "place_treasure",
  "add_switch",
  "add_countdown",
  "clear_area",
  "remove_table",
  "remove_monster",
  "set_encounters",
  "load_material",
  "set_option",
  "create_character",
  "answer",
  "say",
  "roll",
  "ruling",
  "revise_ruling",
  "withdraw_ruling",
  "amend",
  "overturn",
  "undo",
  "disclose",
  "challenge",
  "uphold",
  "new_link",
  "new_invite",
  "let_in",
  "remove_seat",
  "write_page",
  "edit_page",
  "remove_page",
  "write_notes",
]);

/** The moves that are not `main`, but whose controls should be there at once. */
const AT_HAND = [
  "say",
  "roll",
  "ruling",
  "undo",
  "disclose",
  "challenge",
  "uphold",
  "new_link",
  "new_invite",
  "end_session",
  "house_rules",
];

/** The arguments for `moves` after each update. Every offer costs the server a run of its rule, so
 * the rest are fetched only when someone asks for them.
 * @param {boolean} creating Whether this is a player who needs a character. */
export const wanted = (creating) => ({
  main: true,
  also: creating ? [...AT_HAND, "create_character"] : AT_HAND,
  no_odds: ["take_turn"], // Its button shows none, and they are the dearest of all.
});

/**
 * Open a dialog that is drawn from every offer. With the line down, it waits for it.
 * @param {Table} table @param {string} title
 * @param {(offers: Offer[]) => Child} draw
 */
export function openWithOffers(table, title, draw) {
  const down = table.connection.status !== "joined";
  const body = el("div", { class: "stack" }, down && el("p", { class: "empty" }, LINE_DOWN));
  const dialog = openDialog(title, body);
  table.everyOffer().then((offers) => {
    redraw(body, draw(offers));
    focusFirstField(dialog);
  }, complain);
  return dialog;
}

/** @param {Table} table @param {string} name */
export const offered = (table, name) => table.offers.find(({ move }) => move === name);

/** Find a move's offer, asking the server if it is not at hand.
 * @param {Table} table @param {string} name */
export async function fetchOffer(table, name) {
  const offers = offered(table, name) ? table.offers : await table.everyOffer().catch(complain);
  return offers?.find(({ move }) => move === name);
}

/** @param {Offer[]} offers */
export const listed = (offers) => offers.filter(({ move }) => !PLACED.has(move));

/** Those that belong in sight. @param {Table} table */
export const foremost = (table) =>
  listed(table.offers).filter(({ main, refusal }) => main && !refusal);

/** @param {Offer} offer */
export const keyOf = ({ move, args }) => JSON.stringify([move, args]);

/**
 * One tap makes the move. If it has options, a smaller button beside it opens them.
 * @param {Table} table
 * @param {Offer} offer
 * @param {boolean} urged
 */
function offerButton(table, offer, urged) {
  const open = openArguments(offer.schema);
  const asks = open.some(({ required }) => required);
  const more = {
    type: "button",
    class: "options",
    "aria-label": `Options for ${offer.label}`,
    onclick: () => openMoveForm(table, offer),
  };
  return el(
    "div",
    { class: "offer", key: keyOf(offer) },
    el(
      "button",
      { type: "button", class: urged && "primary", onclick: () => table.begin(offer) },
      el("b", {}, offer.label, asks && "…"),
      " ",
      offer.section !== "turn" && odds(offer.odds),
    ),
    !asks && open.length > 0 && el("button", more, icon("more")),
  );
}

/** @param {Table} table @param {Offer[]} offers
 * @param {Offer} [urged] The one that leads on. */
export function offerGrid(table, offers, urged) {
  return (
    offers.length > 0 &&
    el(
      "div",
      { class: "offers" },
      ...offers.map((offer) => offerButton(table, offer, offer === urged)),
    )
  );
}

/**
 * The offers that name a thing or let it be chosen, each with the arguments that choose it.
 * @param {Offer[]} offers
 * @param {string} id
 * @returns {{offer: Offer, settled: Json}[]}
 */
export function offersAbout(offers, id) {
  return offers.flatMap((offer) => {
    if (
      offer.subject === id ||
      offer.object?.endsWith(`/${id}`) ||
      Object.values(offer.args).includes(id)
    )
      return [{ offer, settled: {} }];
    const naming = openArguments(offer.schema).find(({ name }) =>
      choicesOf(offer.schema.properties[name])?.some((choice) => choice.const === id),
    );
    return naming ? [{ offer, settled: { [naming.name]: id } }] : [];
  });
}
