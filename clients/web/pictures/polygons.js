/** Measuring outlines. */

import { boundsOf, middleOf } from "../map/geometry.js";

/** @import { Box, Point } from "../map/geometry.js" */

/** @param {Point[]} points */
export const boxAround = (points) => boundsOf(points.map(([x, y]) => [x, y, 0, 0]));

/** @param {Box} box @returns {Point[]} */
export const cornersOf = ([x, y, width, height]) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

const COMPASS = "east south-east south south-west west north-west north north-east".split(" ");

/** The way from one outline to another, with north at the top.
 * @param {Point[]} from @param {Point[]} to */
export function compassPoint(from, to) {
  const [[left, top], [x, y]] = [middleOf(boxAround(from)), middleOf(boxAround(to))];
  return COMPASS.at(Math.round((4 * Math.atan2(y - top, x - left)) / Math.PI));
}

const context = document.createElement("canvas").getContext("2d");

/** @param {Point[]} polygon @param {Point} point */
export const surrounds = (polygon, [x, y]) =>
  Boolean(context?.isPointInPath(new Path2D(`M${polygon.join(" ")}z`), x, y));
