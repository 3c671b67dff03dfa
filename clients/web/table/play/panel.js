/** The panel in which the game is played: what is asked, where we are, and what can be done now. */

import { el, redraw } from "../../dom.js";
import { icon } from "../../icons.js";
import { section } from "../../parts.js";
import { handouts, portrait } from "../../pictures/handouts.js";
import { openMoveFinder } from "../moves/move-finder.js";
import { foremost, keyOf, offerGrid } from "../moves/offers.js";
import { movesAndLacks, movesBesidesRemedies, recoveryNotice } from "../moves/unavailable.js";
import { callings, creationForm, openCreation } from "../party/creation.js";
import { lentOut, loans } from "../party/loans.js";
import { glance, livingOf, playedBy } from "../party/sheet.js";
import { challenges } from "../rulings/challenges.js";
import { invitation } from "../seats/invites.js";
import { latestStrip } from "../shell/latest-strip.js";
import { sessionEndNotice, sessionHasEnded } from "../shell/session-end.js";
import { turnIsDue } from "../shell/whose-move.js";
import { prepareIfFoesAreAbout } from "./deadliness-ahead.js";
import { fight } from "./fight.js";
import { isSplit, neighbours, splitNotice } from "./groups.js";
import { outlook, place, turnPlate } from "./place.js";
import { awaited, myPrompts, promptCards } from "./prompts.js";

/** @import { Json } from "../../connection.js" @import { Offer, Panel } from "../../panel.js"
 * @import { TableState } from "../state.js" */

/** These have controls of their own in this panel. */
const DRAWN_APART = new Set(["foes_attack", "dismiss"]);
const FIRST_TURN = "Play goes in turns. In each, everyone has one move.";

/** @param {TableState} table @returns {Panel} */
export function playPanel(table) {
  const node = el("div", { class: "play stack loose" });
  /** The form is made once, so that it keeps what was chosen.
   * @type {{key: string, form: HTMLElement} | null} */
  let creation = null;
  let lastAsked = "";
  let ended = false;
  let lastScene = "";

  function creating() {
    const key = callings(table.offers).map(keyOf).join();
    if (creation?.key !== key) {
      creation?.form.remove();
      const title = el("h2", {}, "Make your character");
      creation = {
        key,
        form: el(
          "div",
          { class: "creation framed stack" },
          title,
          creationForm(table, table.offers),
        ),
      };
    }
    return creation.form;
  }

  function draw() {
    const { view, me } = table;
    const newcomer =
      me.role === "player" && !playedBy(view, me.seat).length && !lentOut(table).length;
    if (newcomer && callings(table.offers).length) {
      // Making a character can take a question, such as which class, before there is one.
      const halfway = Object.values(view.prompts).some(({ seat }) => seat === me.seat);
      return redraw(node, promptCards(table), !halfway && creating());
    }
    const asked = myPrompts(table)
      .map(({ id }) => id)
      .join();
    const scene = sceneOf(table);
    const justEnded = sessionHasEnded(table) && !ended;
    ended = sessionHasEnded(table);
    // A question, a new scene, or the table after making a character, must not be missed above the scroll.
    const turned = creation || justEnded || scene !== lastScene || (asked && asked !== lastAsked);
    [creation, lastAsked, lastScene] = [null, asked, scene];
    redraw(
      node,
      sessionEndNotice(table),
      promptCards(table),
      invitation(table),
      loans(table),
      ownCharacters(table),
      awaited(table),
      challenges(table),
      doings(table),
      handouts(view),
      latestStrip(table),
    );
    const typing = node.contains(document.activeElement?.closest("input, textarea") ?? null);
    if (turned && !typing) node.parentElement?.scrollTo(0, 0);
  }
  return { node, draw };
}

/** Changes when a group that this person follows enters a place, or begins or ends a fight.
 * @param {TableState} table */
function sceneOf({ view, me }) {
  const mine = livingOf(view, me.seat).map(({ group }) => group);
  return Object.values(view.dungeon.groups)
    .filter(({ id }) => me.role !== "player" || mine.includes(id))
    .map(({ id, area }) => `${area} ${id in view.combat.fights}`)
    .join();
}

/** Cards for a player's living characters. Someone whose character has died is left to see how
 * the fight ends.
 * @param {TableState} table */
function ownCharacters(table) {
  if (table.me.role !== "player") return null;
  const cards = livingOf(table.view, table.me.seat).map((each) => {
    const attributes = { class: "character undocked card stack", "aria-label": each.name };
    return el(
      "article",
      { ...attributes, key: each.id },
      portrait(table.view, each.id),
      glance(each, table.sheets),
      recoveryNotice(table, each.id),
    );
  });
  if (cards.length || lentOut(table).length || !callings(table.offers).length) return cards;
  const fallen = playedBy(table.view, table.me.seat).map(({ name }) => name);
  return el(
    "div",
    { class: "notice bad row apart" },
    el("p", {}, icon("skull"), ` Here lies ${fallen.join(", and ")}.`),
    el("button", { class: "primary", onclick: () => openCreation(table) }, "Make a new character"),
  );
}

/** Each group's place, turn and fight, and the moves that matter now. @param {TableState} table */
function doings(table) {
  const { view, me } = table;
  const mine = livingOf(view, me.seat);
  const main = foremost(table).filter(({ move, args }) => !DRAWN_APART.has(move) && !args.prompt);
  const homes = Map.groupBy(main, ({ move, args, subject, object, section }) => {
    // Above a player's own moves, the group's next turn would read as the way to make them.
    const early = move === "take_turn" && !turnIsDue(table, { id: args.group });
    if (early && me.role === "player") return "later";
    if (move === "merge_party" && view.combat.fights[args.into]) return "rescue";
    if (!subject) return section === "turn" ? "turn" : "shared";
    // With several characters to play, a button on a foe's card would not say whose it is.
    const sole = mine.length === 1 && subject === mine[0].id;
    if (sole && object?.startsWith("/combat/foes")) return "foes";
    // Under the foes' cards, a spell would be off a phone's screen.
    return sole && section === "magic" && view.combat.fights[mine[0].group] ? "spells" : subject;
  });
  const at = (/** @type {string} */ home) => homes.get(home) ?? [];
  const everywhere = me.role !== "player" || !mine.length;
  const groups = Object.values(view.dungeon.groups).filter(
    ({ id }) => everywhere || mine.some(({ group }) => group === id),
  );
  const fighting = groups.filter(({ id }) => view.combat.fights[id]);
  const onclick = () => openMoveFinder(table);
  const own = me.role === "player" ? mine.map(({ group }) => group) : [];
  return [
    splitNotice(view, own),
    offerGrid(table, at("rescue"), at("rescue")[0]),
    [...new Set([...fighting, ...groups])].map((group) => {
      const beside = neighbours(view, group).filter((each) => !groups.includes(each));
      const parts = [
        beside.map((each) => fight(table, each, [])).find(Boolean),
        outlook(table.sheets, group),
        !fighting.includes(group) && placeOf(table, group),
        turnBar(table, group, at("turn")),
        mine[0]?.group === group.id && movesBesidesRemedies(table, mine[0].id, at("spells")),
        fight(table, group, at("foes")),
      ];
      return parts.some(Boolean) && el("div", { class: "stack loose", key: group.id }, parts);
    }),
    section(me.role === "referee" ? "Your moves" : "The party can", offerGrid(table, at("shared"))),
    mine.map(({ id, name }) => section(`${name} can`, movesAndLacks(table, id, at(id)))),
    section("When everyone is done", offerGrid(table, at("later"))),
    me.role === "referee" && groups.map((group) => deadlinessButton(table, group)),
    table.offers.length > 0 &&
      el("button", { class: "all-moves", onclick }, icon("search"), "All moves"),
    fighting.map((group) => placeOf(table, group)),
  ];
}

/** @param {TableState} table @param {Json} group */
function deadlinessButton(table, group) {
  const { view } = table;
  const manned = Object.values(view.characters).some(
    (each) => each.group === group.id && each.status === "standing" && !each.away,
  );
  const onclick = async () => (await import("./deadliness.js")).openDeadliness(table, group);
  const label = `How deadly is this${isSplit(view) ? ` for ${group.name}` : ""}?`;
  const hasFights = view.table.preset !== "bare";
  if (manned && hasFights) prepareIfFoesAreAbout(table, group);
  const attributes = { key: `deadliness ${group.id}`, onclick };
  return manned && hasFights && el("button", attributes, icon("skull"), label);
}

/** @param {TableState} table @param {Json} group */
function placeOf(table, group) {
  /** @param {Json} pile */
  const pileButton = (pile) =>
    el(
      "button",
      { class: "small", key: pile.id, onclick: () => openMoveFinder(table, pile) },
      pile.name,
    );
  return place(table.view, group, table.offers.length ? pileButton : undefined);
}

/** @param {TableState} table @param {Json} group @param {Offer[]} all Every group's. */
function turnBar(table, group, all) {
  const offers = all.filter(({ args }) => (args.group ?? group.id) === group.id);
  const next = offers.find(({ move }) => move === "take_turn");
  const due = turnIsDue(table, group) ? next : undefined;
  const first =
    next && !Object.keys(group.turns).length && el("p", { class: "turn faint" }, FIRST_TURN);
  const parts = [first, turnPlate(group, table.recent), offerGrid(table, offers, due)];
  const attributes = { class: "turn-bar card", "aria-label": `Turn of ${group.name}` };
  return parts.some(Boolean) && el("section", attributes, parts);
}
