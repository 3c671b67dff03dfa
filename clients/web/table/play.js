/** The panel in which the game is played: what is asked, where we are, and what can be done now. */

import { el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { section } from "../parts.js";
import { callings, creationForm, openCreation } from "./creation.js";
import { commandsOf, entry } from "./entries.js";
import { fight } from "./fight.js";
import { openMoveFinder } from "./move-finder.js";
import { foremost, keyOf, listed, offerGrid } from "./offers.js";
import { place, turnPlate } from "./place.js";
import { awaited, myPrompts, promptCards } from "./prompts.js";
import { challenges } from "./rulings.js";
import { invitation } from "./seats.js";
import { glance, playedBy } from "./sheet.js";

/** @import { Json } from "../connection.js" @import { Offer, Panel } from "../panel.js"
 * @import { Sitting } from "./sitting.js" */

/** These have controls of their own in this panel. */
const DRAWN_APART = new Set(["foes_attack", "dismiss"]);

/** @param {Sitting} table @returns {Panel} */
export function playPanel(table) {
  const node = el("div", { class: "play stack loose" });
  /** The form is made once, so that it keeps what was chosen. @type {{key: string, form: HTMLElement} | null} */
  let creation = null;
  let lastAsked = "";

  /** @param {Offer[]} offers */
  function creating(offers) {
    const key = offers.map(keyOf).join();
    if (creation?.key !== key) {
      creation?.form.remove();
      creation = {
        key,
        form: el(
          "div",
          { class: "creation framed stack" },
          el("h2", {}, "Make your character"),
          creationForm(table),
        ),
      };
    }
    return creation.form;
  }

  /** @param {Json} group @param {Offer[]} turnOffers */
  function turn(group, turnOffers) {
    const offers = turnOffers.filter(({ args }) => (args.group ?? group.id) === group.id);
    const parts = [turnPlate(group, table.recent), offerGrid(table, offers)];
    return (
      parts.some(Boolean) &&
      el("section", { class: "turn-bar card", "aria-label": `Turn of ${group.name}` }, parts)
    );
  }

  /** @param {Json} pile */
  function pileButton(pile) {
    const onclick = () => openMoveFinder(table, pile);
    return el("button", { class: "small", key: pile.id, onclick }, pile.name);
  }

  function draw() {
    const { view, me, sheets } = table;
    const mine = playedBy(view, me.seat).filter(({ status }) => status !== "dead");

    const asked = myPrompts(table)
      .map(({ id }) => id)
      .join();
    const unmanned = me.role === "player" && !mine.length && callings(table).length > 0;
    // Someone whose character has just died will want to see how the fight ends.
    const fallen = playedBy(view, me.seat).at(-1);
    const newcomer = unmanned && !fallen;
    // A question, or the table after making a character, must not be missed below the fold.
    const turned = (asked && asked !== lastAsked) || (creation && !newcomer);
    lastAsked = asked;
    if (newcomer) return redraw(node, promptCards(table), creating(callings(table)));
    creation = null;

    const main = foremost(table).filter(({ move, args }) => !DRAWN_APART.has(move) && !args.prompt);
    const shared = main.filter(({ subject }) => !subject);
    // With several characters to play, a button on a foe's card would not say whose it is.
    const blows = main.filter(
      ({ subject, object }) =>
        mine.length === 1 && subject === mine[0]?.id && object?.startsWith("/combat/foes/"),
    );
    const turns = shared.filter((offer) => offer.section === "turn");
    const groups = Object.values(view.dungeon.groups).filter(
      ({ id }) => me.role !== "player" || !mine.length || mine.some(({ group }) => group === id),
    );
    const latest = commandsOf(table.readable(table.recent)).slice(-1);
    redraw(
      node,
      promptCards(table),
      invitation(table),
      unmanned &&
        el(
          "div",
          { class: "notice bad row apart" },
          el("p", {}, icon("skull"), ` ${fallen?.name} is dead.`),
          el(
            "button",
            { class: "primary", onclick: () => openCreation(table) },
            "Make a new character",
          ),
        ),
      me.role === "player" &&
        mine.map((each) =>
          el(
            "article",
            { class: "character undocked card stack", key: each.id, "aria-label": each.name },
            glance(each, sheets),
          ),
        ),
      awaited(table),
      challenges(table),
      groups.map((group) =>
        el(
          "div",
          { class: "stack loose", key: group.id },
          !view.combat.fights[group.id] &&
            place(view, group, table.offers.length ? pileButton : undefined),
          turn(group, turns),
          fight(table, group, blows),
        ),
      ),
      section(
        me.role === "referee" ? "Your moves" : "The party can",
        offerGrid(
          table,
          shared.filter((offer) => !turns.includes(offer)),
        ),
      ),
      mine.map(({ id, name }) =>
        section(
          `${name} can`,
          offerGrid(
            table,
            main.filter((offer) => offer.subject === id && !blows.includes(offer)),
          ),
        ),
      ),
      listed(table).length > 0 &&
        el(
          "button",
          { class: "all-moves", onclick: () => openMoveFinder(table) },
          icon("search"),
          "All moves",
        ),
      groups
        .filter(({ id }) => view.combat.fights[id])
        .map((group) => place(view, group, table.offers.length ? pileButton : undefined)),
      el(
        "div",
        { class: "lately" },
        el(
          "ol",
          { class: "entries plain", "aria-label": "Just now", tabindex: 0 },
          latest.map((rows) => entry(rows, { struck: table.isUndone(rows) })),
        ),
      ),
    );
    if (turned && !node.contains(document.activeElement?.closest("input, textarea") ?? null))
      node.parentElement?.scrollTo(0, 0);
  }
  return { node, draw };
}
