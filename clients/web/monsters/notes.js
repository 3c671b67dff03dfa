/** What a monster's entry says besides its numbers. Only the referee's view has it. */

import { el } from "../dom.js";

/** @import { Json } from "../connection.js" */

/** @param {Json} notes */
export function monsterNotes({ description, powers = [], stat_line: printed }) {
  return [
    powers.map((/** @type {Json} */ { name, text }) =>
      el("p", { class: "prose" }, el("b", {}, `${name}. `), text),
    ),
    description && el("p", { class: "prose" }, description),
    printed && el("p", { class: "faint" }, el("small", {}, printed)),
  ];
}
