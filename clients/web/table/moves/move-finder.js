/** Every move that is offered, by section, with a search. */

import { el, redraw, wordsOf } from "../../dom.js";
import { openMoveForm } from "../../forms/move-form.js";
import { icon } from "../../icons.js";
import { complain, focusFirstField, openDialog } from "../../overlays.js";
import { fold, section } from "../../parts.js";
import { keyOf, LINE_DOWN, listed, offersAbout } from "./offers.js";
import { lacks } from "./unavailable.js";

/** @import { Json } from "../../connection.js" @import { Offer, Table } from "../../panel.js" */

/** Fewer moves than this need no search. */
const SEARCHED = 9;
/** The sections that come first, in their order. */
const SECTIONS = ["fight", "magic", "explore", "turn", "referee", "gear", "character"];

/**
 * @param {Table} table
 * @param {Json} [thing] Only the moves of this character, or aimed at it.
 */
export function openMoveFinder(table, thing) {
  /** @type {{offer: Offer, settled: Json}[]} */
  let found = [];
  let several = false;
  let whole = false;
  const pile = Boolean(thing && table.view.loot?.[thing.id]);
  const list = el("div", { class: "stack" });
  const search = el("input", {
    type: "search",
    "aria-label": "Find a move",
    placeholder: "Find a move",
    oninput: draw,
  });

  /** @param {Offer} offer */
  const whose = ({ subject }) => (several && subject && table.view.characters[subject]?.name) || "";

  /** @param {{offer: Offer, settled: Json}} move */
  function button({ offer, settled }) {
    function onclick() {
      dialog.close();
      // A pile's dialog has told what is in it, so a form with no fields would add nothing.
      if (pile && offer.move === "take") return table.begin(offer, settled);
      const aimed = thing && Object.keys(settled).length > 0;
      openMoveForm(table, offer, {
        settled,
        title: aimed ? `${offer.label}: ${thing.name}` : undefined,
      });
    }
    return el("button", { key: keyOf(offer), onclick }, offer.label);
  }

  /** @param {typeof found} moves */
  function sections(moves) {
    const rank = (/** @type {Offer} */ { section }) => -SECTIONS.toReversed().indexOf(section);
    const sorted = moves.toSorted(
      ({ offer: a }, { offer: b }) => whose(a).localeCompare(whose(b)) || rank(a) - rank(b),
    );
    const groups = Map.groupBy(sorted, ({ offer }) =>
      [whose(offer), wordsOf(offer.section)].filter(Boolean).join(" · "),
    );
    return [...groups].map(([title, each]) =>
      section(title, el("div", { class: "row" }, each.map(button))),
    );
  }

  function draw() {
    const words = search.value.toLowerCase().split(" ");
    const matching = found.filter(({ offer }) => {
      const text = ` ${whose(offer)} ${offer.label} ${offer.move} ${offer.section}`.toLowerCase();
      return words.every((word) => text.includes(` ${word}`));
    });
    const none = `No ${search.value ? "such " : ""}move can be made now.`;
    const contents =
      pile && found.find(({ offer }) => offer.move === "take" && offer.about)?.offer.about;
    const refused = matching.filter(({ offer }) => offer.refusal);
    const lacking = table.unavailable.filter(({ main, prompt, move, label, subject }) => {
      const sought = words.every((word) => ` ${label}`.toLowerCase().includes(` ${word}`));
      return main && move && !prompt && sought && (!thing || thing.id === subject);
    });
    const onclick = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.closest("button") && dialog.close();
    redraw(
      list,
      contents && el("p", {}, contents),
      sections(matching.filter(({ offer }) => !offer.refusal)),
      refused.length > 0 && fold("Against the rules, by your leave", sections(refused)),
      lacking.length > 0 && el("div", { onclick }, section("Not now", lacks(table, lacking))),
      !whole && el("p", { class: "empty" }, LINE_DOWN),
      whole && !matching.length && !lacking.length && el("p", { class: "empty" }, none),
    );
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (!found.length) await fetched;
    // A remedy is not what was typed, so Enter must not make it.
    if (dialog.open)
      list.querySelector("button:not(.offer *)")?.dispatchEvent(new MouseEvent("click"));
  }

  /** @param {Offer[]} offers @param {boolean} every */
  function take(offers, every) {
    whole = every;
    found = thing
      ? offersAbout(listed(offers), thing.id)
      : listed(offers).map((offer) => ({ offer, settled: {} }));
    several = new Set(found.map(({ offer }) => offer.subject).filter(Boolean)).size > 1;
    form.hidden = Boolean(thing) && found.length < SEARCHED;
    dialog.classList.toggle("tall", !form.hidden);
    draw();
    if (thing) focusFirstField(dialog);
  }

  // What is typed before the list arrives must not be lost.
  const form = el("form", { onsubmit, hidden: Boolean(thing) }, search);
  const dialog = openDialog(thing?.name ?? "All moves", form, list);
  dialog.classList.toggle("tall", !thing);
  if (table.connection.status !== "joined") take(table.offers, false);
  const fetched = table.everyOffer().then((offers) => take(offers, true), complain);
}

/** A small button that opens the moves about a thing, where there are likely to be some.
 * @param {Table} table @param {Json} thing */
export function movesButton(table, thing) {
  const attributes = {
    type: "button",
    class: "quiet small",
    "aria-label": `Moves for ${thing.name}`,
    onclick: () => openMoveFinder(table, thing),
  };
  const out = thing.dead || thing.gone || thing.status === "dead";
  const mine = table.me.role === "referee" || thing.owner === table.me.seat;
  const worthIt = !out || mine || offersAbout(table.offers, thing.id).length;
  return table.offers.length > 0 && Boolean(worthIt) && el("button", attributes, icon("more"));
}
