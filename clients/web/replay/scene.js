/** A view, drawn to be looked at: for replays. */

import { el } from "../dom.js";
import { fold, section } from "../parts.js";
import { handouts, portrait } from "../pictures/handouts.js";
import { glance, particulars } from "../table/party/sheet.js";
import { fightTitle, roundOrder } from "../table/play/fight.js";
import { foeCard, foesOf } from "../table/play/foes.js";
import { outlook, place, turnPlate } from "../table/play/place.js";
import { waitingFor } from "../table/play/prompts.js";

/** @import { Json } from "../connection.js" */

/**
 * The places, turns, fights and characters of a view. Its values carry `data-path`.
 * @param {{view: Json, sheets: Json | null}} moment `sheets` is the query's answer for that view.
 */
export function scene({ view, sheets }) {
  const groups = Object.values(view.dungeon.groups).map((group) => {
    const foes = foesOf(view, group.id).map((foe) => foeCard(view, sheets, foe));
    const round = view.combat.fights[group.id]?.round;
    return [
      outlook(sheets, group),
      place(view, group),
      turnPlate(group),
      round &&
        section(
          fightTitle(view, group),
          roundOrder(view, sheets, group),
          el("div", { class: "foes" }, foes),
        ),
    ];
  });
  const characters = Object.values(view.characters).map((each) =>
    el(
      "article",
      {
        class: ["character card stack", each.status === "dead" && "fallen"],
        key: each.id,
        "aria-label": each.name,
      },
      portrait(view, each.id),
      glance(each, sheets),
      fold("Whole sheet", particulars(each, sheets)),
    ),
  );
  return el(
    "div",
    { class: "scene stack loose" },
    groups,
    handouts(view),
    Object.values(view.prompts).map((prompt) =>
      el("div", { class: "notice", key: prompt.id }, waitingFor(view, prompt)),
    ),
    characters.length > 0 && section("The party", el("div", { class: "foes" }, characters)),
  );
}
