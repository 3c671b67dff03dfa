/** What stands beside the map in play: where the party is, its ways out, and what it can do. */

import { el, wordsOf } from "../dom.js";
import { icon } from "../icons.js";
import { prose } from "../markdown.js";
import { pagesAbout } from "../notebook/pages.js";
import { section } from "../parts.js";
import { offerGrid } from "../table/moves/offers.js";
import { conditionTags } from "../table/party/sheet.js";
import { turnIsDue } from "../table/shell/whose-move.js";
import { beyond } from "./chart.js";
import { unknown } from "./drawing.js";

/** @import { Json } from "../connection.js" @import { Offer, Table } from "../panel.js" */

/** @param {Table} table @param {Json} group */
function offersFor({ offers, view }, group) {
  return offers.flatMap((offer) => {
    const character = view.characters[offer.args.character];
    if (offer.refusal || (offer.args.group ?? character?.group) !== group.id) return [];
    const shared = offers.some(({ args }) => args.character && args.character !== character?.id);
    return character && shared ? { ...offer, label: `${character.name}: ${offer.label}` } : offer;
  });
}

/** The offers that take the group through a passage, by its id. @param {Table} table
 * @param {Json} group @returns {Map<string, Offer>} */
export function offersByPassage(table, group) {
  const offers = offersFor(table, group).filter(({ move, args }) => move === "go" && args.passage);
  return new Map(offers.map((offer) => [offer.args.passage, offer]));
}

/** @param {Table} table @param {Json} group */
export function nextMoves(table, group) {
  const offers = offersFor(table, group).filter(({ args }) => !args.passage);
  return offerGrid(
    table,
    offers.filter((each) => each.section === "explore" && each.main),
  );
}

/** The button for the next turn. A step takes a turn, so the two are side by side.
 * @param {Table} table @param {Json} group */
export function nextTurn(table, group) {
  const offer = offersFor(table, group).find(({ move, main }) => move === "take_turn" && main);
  const due = turnIsDue(table, group);
  const onclick = () => offer && table.begin(offer);
  return (
    offer && el("button", { class: ["map-turn small", due && "primary"], onclick }, offer.label)
  );
}

/** The notice of a fight. The map shows no foes, so someone who is looking at it must be told of
 * them.
 * @param {Table} table @param {Json} group */
export function fightNotice(table, group) {
  const onclick = () => table.show("play");
  return (
    table.view.combat.fights[group.id] &&
    el(
      "div",
      { class: "notice bad row apart", key: "fight" },
      el("p", {}, icon("swords"), " A fight is on."),
      el("button", { class: "small primary", onclick }, "To the fight"),
    )
  );
}

/** @param {Json} view @param {Json} area @param {Json} bearer Whose conditions go with it. */
export function heading(view, area, bearer) {
  const piles = Object.values(view.loot ?? {}).filter((pile) => pile.area === area.id);
  const tags = piles.map(({ name }) => el("span", { class: "tag" }, name));
  return el(
    "div",
    { class: "stack" },
    el("div", { class: "row" }, el("h2", {}, area.name), conditionTags(bearer), tags),
    area.description && prose(area.description),
    area.notes && prose(area.notes, { class: "notice map-private" }),
    pagesAbout(view, area),
  );
}

/** How a passage stands, in a few words. @param {Json} passage @param {string} [from] An area. */
function passageTags(passage, from) {
  const state = passage.fastening ?? passage.state;
  const hidden = [passage.secret && "secret", passage.fastening, passage.trap && "trapped"];
  const oneWay = passage.one_way || passage.no_way_from;
  const noWay = from && (passage.no_way_from === from || (passage.one_way && passage.end === from));
  const plain = [
    state !== "open" && !passage.fastening && state,
    oneWay && (noWay ? "no way back" : "one way"),
  ];
  return [
    plain.map((words) => words && el("span", { class: "tag" }, words)),
    hidden.map((words) => words && el("span", { class: "tag map-private" }, words)),
  ];
}

/**
 * An area's exits, each with the moves that the group could make at it.
 * @param {Table} table @param {Json} area @param {Json} group
 * @param {string | undefined} chosen @param {(place: string) => void} choose
 */
export function waysOut(table, area, group, chosen, choose) {
  const { areas, passages } = table.view.dungeon;
  const offers = group.area === area.id ? offersFor(table, group) : [];
  const link = (/** @type {Json} */ place, /** @type {string} */ words) =>
    el(
      "button",
      { class: ["map-link", unknown(place) && "secret"], onclick: () => choose(place.id) },
      words,
    );
  const exits = Object.entries(area.exits).sort(([, one], [, other]) => one.localeCompare(other));
  const lines = exits.map(([id, label]) => {
    const passage = passages[id];
    const there = areas[beyond(passage, area.id) ?? ""];
    const moves = offers.filter(({ args }) => args.passage === id);
    return el(
      "li",
      { class: ["map-exit row", id === chosen && "map-chosen"], key: id },
      el(
        "span",
        { class: "row" },
        link(passage, wordsOf(label)),
        there && [el("span", { class: "faint" }, "to"), link(there, there.name)],
        passageTags(passage, area.id),
      ),
      el("span", { class: "row" }, ...moves.map((offer) => moveButton(table, offer))),
    );
  });
  return lines.length > 0 && section("Ways out", el("ul", { class: "plain" }, lines));
}

/** The button for a move at a passage. The line names the passage already, so the button shows
 * only the rest of the offer's label.
 * @param {Table} table @param {Offer} offer */
function moveButton(table, offer) {
  const going = offer.move === "go";
  const attributes = {
    class: ["small", going && "primary"],
    "aria-label": offer.label,
    onclick: () => table.begin(offer),
  };
  return el("button", attributes, going ? "Go" : offer.label.replace(/: [^:]*$/, ""));
}
