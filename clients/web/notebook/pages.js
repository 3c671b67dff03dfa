/** The notebook's pages as they are read: whole, and as links from the places that they are about. */

import { el, useStyles } from "../dom.js";
import { icon } from "../icons.js";
import { prose } from "../markdown.js";
import { openDialog } from "../overlays.js";

/** @import { Json } from "../connection.js" */

useStyles(new URL("notebook.css", import.meta.url));

/** What one page of each topic is called, and what several are.
 * @type {Record<string, [string, string]>} */
export const TOPICS = {
  person: ["Person", "People"],
  faction: ["Faction", "Factions"],
  rumour: ["Rumour", "Rumours"],
  plan: ["Plan", "Plans"],
  other: ["Other", "Other pages"],
};

/** @param {Json} view @returns {Json[]} */
export const pagesOf = (view) =>
  Object.values(view.notebook ?? {}).sort((one, other) => one.name.localeCompare(other.name));

/** Those of its places that are on this viewer's map. @param {Json} view @param {Json} page
 * @returns {Json[]} */
export const placesOf = (view, page) =>
  page.places.flatMap((/** @type {string} */ id) => view.dungeon.areas[id] ?? []);

/** @param {Json} view @param {Json} page @returns {Json} */
export const authorOf = (view, { author }) => view.seats[author] ?? view.table.former_seats[author];

/** @param {Json} view @param {Json} page */
export function readersTag(view, page) {
  if (page.sharing === "shared") return el("span", { class: "tag" }, "shared");
  const words = page.sharing === "secret" ? "secret" : `${authorOf(view, page).name}'s own`;
  return el("span", { class: "tag secret" }, words);
}

/** A button for each page that is linked to an area. @param {Json} view @param {Json} area */
export function pagesAbout(view, area) {
  const linked = pagesOf(view).filter(({ places }) => places.includes(area.id));
  const buttons = linked.map((page) => {
    const onclick = () =>
      openDialog(page.name, el("div", { class: "row" }, readersTag(view, page)), prose(page.text));
    const kinds = ["small", page.sharing !== "shared" && "secret"];
    return el("button", { class: kinds, key: page.id, onclick }, icon("page"), page.name);
  });
  return buttons.length > 0 && el("div", { class: "linked-pages row" }, buttons);
}
