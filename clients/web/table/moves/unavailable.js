/** What a player cannot do now, with the server's reason, and its remedy a tap away. */

import { el } from "../../dom.js";
import { keyOf, offerGrid } from "./offers.js";

/** @import { Offer, Table, Unavailable } from "../../panel.js" */

/** @param {Table} table @param {string} character */
const inSight = (table, character) =>
  table.unavailable.filter(({ subject, main, prompt }) => subject === character && main && !prompt);

/** For a character who is down or away: what would bring them back.
 * @param {Table} table @param {string} character */
export function recoveryNotice(table, character) {
  const entry = inSight(table, character).find(({ move }) => !move);
  return (
    entry &&
    el(
      "div",
      { class: "plight notice bad stack", key: `plight ${character}` },
      el("p", {}, el("b", {}, `${entry.reason}. `), entry.remedy),
      offerGrid(table, entry.remedies),
    )
  );
}

/** Some of a character's moves, less those that are shown as a remedy.
 * @param {Table} table @param {string} character @param {Offer[]} offers */
export function movesBesidesRemedies(table, character, offers) {
  const remedies = new Set(inSight(table, character).flatMap((each) => each.remedies.map(keyOf)));
  const others = offers.filter((offer) => !remedies.has(keyOf(offer)));
  return offerGrid(table, others);
}

/** A character's moves, and then those that they lack something for.
 * @param {Table} table @param {string} character @param {Offer[]} offers */
export function movesAndLacks(table, character, offers) {
  const lacking = inSight(table, character).filter(({ move }) => move);
  return [movesBesidesRemedies(table, character, offers), lacks(table, lacking)];
}

/** Entries with one remedy share a card. @param {Table} table @param {Unavailable[]} entries */
export function lacks(table, entries) {
  const alike = Map.groupBy(entries, ({ subject, remedy }) => `${subject} ${remedy}`);
  return [...alike].map(([key, all]) =>
    el(
      "div",
      { class: "unavailable", key },
      all.map(({ label, reason }) => el("p", {}, el("b", {}, label), " ", `${reason}.`)),
      el("small", {}, all[0]?.remedy),
      offerGrid(table, all[0]?.remedies ?? []),
    ),
  );
}
