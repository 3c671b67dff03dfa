/** A party that is split: who is in which group, and where. */

import { el } from "../../dom.js";

/** @import { Json } from "../../connection.js" */

/** @param {Json} view */
export const isSplit = (view) => Object.keys(view.dungeon.groups).length > 1;

/** The other groups in the same area. @param {Json} view @param {Json} group @returns {Json[]} */
export const neighbours = (view, { id, area }) =>
  Object.values(view.dungeon.groups).filter((each) => area && each.area === area && each.id !== id);

/** Who is with a group, living or dead. @param {Json} view @param {Json} group */
export function rollCall(view, { id }) {
  const names = Object.values(view.characters)
    .filter((each) => each.group === id && !each.away)
    .map(({ name, status }) => ({ name, dead: status === "dead" }));
  const living = names.filter(({ dead }) => !dead).map(({ name }) => name);
  return living.join(", ") || names.map(({ name }) => `${name} (dead)`).join(", ") || "nobody";
}

/** A group's name and place. @param {Json} view @param {Json} group */
export function whereabouts(view, { name, area }) {
  const place = view.dungeon.areas[area]?.name;
  return place ? `${name} · ${place}` : name;
}

/** @param {string} group */
const goTo = (group) =>
  document.querySelector(`.play [data-key="${CSS.escape(group)}"]:not(li)`)?.scrollIntoView();

/** The notice that the party is split. Someone with no group of their own has them all below,
 * and can jump to each.
 * @param {Json} view @param {string[]} [own] The groups that the reader has characters in. */
export function splitNotice(view, own = []) {
  if (!isSplit(view)) return null;
  const lines = Object.values(view.dungeon.groups).map((group) => {
    const deserted = !Object.values(view.characters).some(
      (each) => each.group === group.id && each.status !== "dead" && !each.away,
    );
    return el(
      "li",
      { key: group.id },
      own.length > 0
        ? el("b", {}, whereabouts(view, group))
        : el(
            "button",
            { class: "signpost", onclick: () => goTo(group.id) },
            whereabouts(view, group),
          ),
      `: ${rollCall(view, group)} `,
      own.includes(group.id) && el("span", { class: "tag good" }, "your group"),
      " ",
      view.combat.fights[group.id] &&
        el("span", { class: "tag bad" }, deserted ? "foes remain" : "in a fight"),
    );
  });
  return el(
    "section",
    { class: "split notice", "aria-label": "The party is split" },
    el("p", { class: "label" }, "The party is split"),
    el("ul", { class: "plain" }, lines),
  );
}
