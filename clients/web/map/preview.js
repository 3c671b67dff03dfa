/** A picture of material that has not been loaded yet. */

import { el } from "../dom.js";
import { chartOf, levelsOf } from "./chart.js";
import { drawing } from "./drawing.js";
import { grown } from "./geometry.js";
import { framed } from "./picture.js";

/** @import { Json } from "../connection.js" */

const MOST_LEVELS = 4;

/** Its first few levels, or null if it has no areas. @param {Json} material */
export function planPicture({ name, areas = [], passages = [] }) {
  // Ids are the file's own words, and the prefix keeps one such as __proto__ an ordinary key.
  const idOf = (/** @type {string | undefined} */ id) => id && `:${id}`;
  /** @type {Json} */
  const dungeon = { areas: {}, passages: {} };
  for (const area of areas) {
    const id = `${idOf(area.id)}`;
    const seen = { id, key: area.id, level: area.level ?? "", known: true, explored: true };
    dungeon.areas[id] = { kind: "room", shape: [], ...area, ...seen, exits: {} };
  }
  for (const [id, passage] of passages.entries()) {
    const { kind = "open", from, to } = passage;
    const [start, end] = [idOf(from), idOf(to)];
    const secret = passage.secret || kind === "secret";
    const seen = { id, start, end, seen_from: end ? [start, end] : [start], state: kind, secret };
    dungeon.passages[id] = { ...passage, ...seen };
    for (const side of [start, end]) if (side) dungeon.areas[side].exits[id] = passage.name ?? "";
  }
  const pictures = levelsOf(dungeon)
    .slice(0, MOST_LEVELS)
    .map((level) => {
      const chart = chartOf(dungeon, level);
      return framed(`A map of ${name} ${level}`, grown(chart.bounds, 1.5), drawing(chart));
    });
  return pictures.length ? el("div", { class: "stack" }, pictures) : null;
}
