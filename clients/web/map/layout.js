/**
 * Finds places for the areas that have no shape. Each goes beside its neighbours, in the order in
 * which the viewer learnt of them, so that the map grows without moving what is on it.
 */

import { boundsOf, grown, middleOf, overlap } from "./geometry.js";

/**
 * @import { Box, Point } from "./geometry.js"
 * @typedef {{id: string, shape: Box[], links: {to: string, label: string}[]}} Vertex
 */

/** The lattice's pitch, and the size of an area on it. */
const [ACROSS, DOWN, WIDTH, HEIGHT] = [8, 6, 5, 3];
const REACH = 3;
/** Beyond so many areas, searching from the middle for a free cell would freeze the page. */
const CROWD = 150;

/** The way that a name such as "north-east door" points. @param {string} label @returns {Point} */
export function bearingOf(label) {
  const has = (/** @type {string} */ word) => Number(label.toLowerCase().includes(word));
  return [has("east") - has("west"), has("south") - has("north")];
}

/** @param {Point} cell @returns {Box} */
const boxAt = ([column, row]) => [column * ACROSS, row * DOWN, WIDTH, HEIGHT];

/** @param {Box} box @returns {Point} */
function cellOf(box) {
  const [x, y] = middleOf(box);
  return [Math.round((x - WIDTH / 2) / ACROSS), Math.round((y - HEIGHT / 2) / DOWN)];
}

/** The cells that a straight line passes over between two others.
 * @param {Point} from @param {Point} to */
function between([x, y], [column, row]) {
  const steps = Math.max(Math.abs(column - x), Math.abs(row - y));
  return Array.from({ length: Math.max(0, Math.min(steps - 1, 20)) }, (_, index) => {
    const share = (index + 1) / steps;
    return `${Math.round(x + (column - x) * share)},${Math.round(y + (row - y) * share)}`;
  });
}

/** @param {Vertex[]} vertices @returns {Map<string, Box>} A box for each that has no shape. */
export function layOut(vertices) {
  const byId = new Map(vertices.map((vertex) => [vertex.id, vertex]));
  const waiting = new Set(vertices.filter(({ shape }) => !shape.length));
  const drawn = vertices.flatMap(({ shape }) => (shape.length ? [boundsOf(shape)] : []));
  /** @type {Map<string, Point>} */
  const cells = new Map();
  /** @type {Map<string, Box>} */
  const boxes = new Map();
  /** Cells that hold an area, and cells and midpoints that a line runs through. */
  const [taken, crossed] = [new Set(), new Set()];
  for (const { id, shape } of vertices) if (shape.length) cells.set(id, cellOf(boundsOf(shape)));

  /** @param {Point} cell */
  const free = (cell) =>
    !taken.has(`${cell}`) && !drawn.some((box) => overlap(grown(box, 1), boxAt(cell)));
  /** @param {Point} one @param {Point} other */
  const midpoint = (one, other) => `${(one[0] + other[0]) / 2},${(one[1] + other[1]) / 2}`;

  /** @param {Point} cell @param {Point} from @param {Point} bearing */
  function cost(cell, from, bearing) {
    const [across, down] = [cell[0] - from[0], cell[1] - from[1]];
    const astray =
      Math.abs(Math.sign(across) - bearing[0]) + Math.abs(Math.sign(down) - bearing[1]);
    const blocked = between(from, cell).filter((each) => taken.has(each)).length;
    const crossings = Number(crossed.has(`${cell}`)) + Number(crossed.has(midpoint(from, cell)));
    const pointed = bearing[0] || bearing[1];
    return Math.hypot(across, down) + 4 * blocked + 2 * crossings + (pointed ? 1.5 * astray : 0);
  }

  /** @param {Vertex} vertex @param {Point} from @returns {Point} */
  function besides(vertex, from) {
    const link = vertex.links.find(({ to }) => cells.get(to) === from);
    const label = byId.get(link?.to ?? "")?.links.find(({ to }) => to === vertex.id)?.label;
    const others = vertex.links.flatMap(({ to }) => {
      const cell = cells.get(to);
      return cell && cell !== from ? [cell] : [];
    });
    let [best, least] = [from, Infinity];
    for (let reach = REACH; least === Infinity; reach *= 2) {
      for (let across = reach; across >= -reach; across--) {
        for (let down = reach; down >= -reach; down--) {
          /** @type {Point} */
          const cell = [from[0] + across, from[1] + down];
          // Among equals, the nearer to the start: a long chain curls up and does not run off.
          let total = cost(cell, from, bearingOf(label ?? "")) + Math.hypot(...cell) / 100;
          for (const other of others) total += cost(cell, other, [0, 0]);
          if (total < least && free(cell)) [best, least] = [cell, total];
        }
      }
    }
    for (const other of link ? [from, ...others] : []) {
      for (const each of [...between(other, best), midpoint(other, best)]) crossed.add(each);
    }
    return best;
  }

  /** @param {Vertex} vertex */
  const anchor = (vertex) => vertex.links.map(({ to }) => cells.get(to)).find(Boolean);
  /** Where to look for room for an area that joins nothing. @type {Point} */
  let loose = [0, 0];
  while (waiting.size) {
    let [next] = waiting;
    for (const vertex of waiting) {
      if (!anchor(vertex)) continue;
      next = vertex;
      break;
    }
    if (!next) break;
    const cell = besides(next, anchor(next) ?? loose);
    if (boxes.size > CROWD) loose = [...cell];
    waiting.delete(next);
    cells.set(next.id, cell);
    taken.add(`${cell}`);
    boxes.set(next.id, boxAt(cell));
  }
  return boxes;
}
