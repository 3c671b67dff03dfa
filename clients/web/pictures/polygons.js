/** Measuring outlines. */

import { boundsOf } from "../map/geometry.js";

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

const context = document.createElement("canvas").getContext("2d");

/** @param {Point[]} polygon @param {Point} point */
export const surrounds = (polygon, [x, y]) =>
  Boolean(context?.isPointInPath(new Path2D(`M${polygon.join(" ")}z`), x, y));
