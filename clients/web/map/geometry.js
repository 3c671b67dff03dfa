/** Measuring shapes. Every length is in squares of the map, and y grows southward. */

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 */

/** @param {Box} box @returns {Point} */
export const middleOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];

/** @param {Box} box @param {number} margin @returns {Box} */
export function grown([x, y, width, height], margin) {
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

/** The least box that holds them all. @param {Box[]} boxes @returns {Box} */
export function boundsOf(boxes) {
  if (!boxes.length) return [0, 0, 0, 0];
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y, width, height] of boxes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return [left, top, right - left, bottom - top];
}

/** @param {Box} box @param {Point} point */
export function holds([left, top, width, height], [x, y]) {
  return x >= left && x < left + width && y >= top && y < top + height;
}

/** @param {Box} one @param {Box} other */
export function overlap([x, y, width, height], [left, top, across, down]) {
  return x < left + across && left < x + width && y < top + down && top < y + height;
}

/** The squares from one corner to the other. @param {Point} from @param {Point} to @returns {Box} */
export function spanned(from, to) {
  return boundsOf([from, to].map(([x, y]) => [Math.floor(x), Math.floor(y), 1, 1]));
}

/** Where a line from a box's middle leaves it. @param {Box} box @param {Point} way @returns {Point} */
export function edgeOf(box, [across, down]) {
  const [x, y] = middleOf(box);
  const reach = Math.min(box[2] / 2 / Math.abs(across), box[3] / 2 / Math.abs(down), 1e6);
  return [x + across * reach, y + down * reach];
}

/** A square for a door, if two shapes have just one square of wall between them.
 * @param {Box[]} one @param {Box[]} other @returns {Point | undefined} */
export function doorwayBetween(one, other) {
  for (const [x, y, width, height] of one) {
    for (const [left, top, across, down] of other) {
      const [west, east] = [Math.max(x, left), Math.min(x + width, left + across)];
      const [north, south] = [Math.max(y, top), Math.min(y + height, top + down)];
      if (west - east === 1 && south > north) return [east, Math.floor((north + south - 1) / 2)];
      if (north - south === 1 && east > west) return [Math.floor((west + east - 1) / 2), south];
    }
  }
  return undefined;
}

/** A shape as a path. @param {Box[]} shape @param {boolean} [round] */
export function outline(shape, round) {
  if (!round) return shape.map(([x, y, w, h]) => `M${x} ${y}h${w}v${h}h${-w}z`).join("");
  // A little over, so that the doors in its walls meet it.
  const [x, y, width, height] = grown(boundsOf(shape), 0.1);
  const arc = `a${width / 2} ${height / 2} 0 0 1`;
  return `M${x} ${y + height / 2}${arc} ${width} 0${arc} ${-width} 0z`;
}
