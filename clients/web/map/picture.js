/** Maps that are only looked at. */

import { svg } from "../dom.js";
import { cropped } from "./chart.js";
import { drawing } from "./drawing.js";
import { grown, middleOf } from "./geometry.js";
import { backdrop, sheetOf } from "./pictured.js";

/** @import { Json } from "../connection.js" @import { Box } from "./geometry.js" */

/** The least and the most that a picture of the party's surroundings takes in, in squares. */
const [NARROWEST, WIDEST, ASPECT] = [20, 40, 0.6];

/** @param {string} label @param {Box} frame @param {import("../dom.js").Child} drawn */
export function framed(label, frame, drawn) {
  const described = { role: "img", "aria-label": label };
  return svg(
    "svg",
    { class: "map-picture map-ink", viewBox: frame.join(" "), ...described },
    drawn,
  );
}

/** The party's surroundings, or null if it is nowhere yet.
 * @param {Json} view @param {Json} [group] By default the first that is somewhere. */
export function mapPicture({ dungeon, loot }, group) {
  const placed = group ?? Object.values(dungeon.groups).find(({ area }) => area);
  const here = dungeon.areas[placed?.area];
  if (!here) return null;
  const sheet = sheetOf(dungeon, here.level);
  const { chart } = sheet;
  const all = grown(chart.bounds, 1.5);
  const width = Math.min(WIDEST, Math.max(NARROWEST, all[2], all[3] / ASPECT));
  const height = width * ASPECT;
  const whole = all[2] <= width && all[3] <= height + 0.01;
  const [x, y] = middleOf(whole ? all : (chart.rooms.get(here.id)?.body ?? all));
  /** @type {Box} */
  const frame = [x - width / 2, y - height / 2, width, height];
  const drawn = drawing(cropped(chart, frame), {
    groups: dungeon.groups,
    loot,
    under: backdrop(sheet),
  });
  return framed(`A map around ${here.name}`, frame, drawn);
}
