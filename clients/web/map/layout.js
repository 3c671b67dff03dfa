/**
 * Finds places for the areas that have no shape. Each goes beside its neighbours, in the order in
 * which the party learnt of them, so that the map grows with little moving on it.
 *
 * What players know is laid out first, and from nothing else. So every viewer has those areas in
 * the same places, and no gap among them hints at an area that is still to be found.
 */

import { keepBearings } from "./bearings.js";
import { boundsOf, grown, middleOf, overlap } from "./geometry.js";

/**
 * @import { Box, Point } from "./geometry.js"
 * @import { Link } from "./bearings.js"
 * @typedef {{id: string, shape: Box[], ways: Point[]}} Vertex `ways` are the bearings of its exits,
 *   wherever they may lead.
 * @typedef {{cell: Point, bearing: Point}} Neighbour With the bearing from there.
 * @typedef {{vertices: Vertex[], links: Link[]}} Graph
 */

/** The lattice's pitch, and the size of an area on it. */
const [ACROSS, DOWN, WIDTH, HEIGHT] = [8, 6, 5, 3];
const REACH = 3;
/** Beyond so many areas, searching from the middle for a free cell would freeze the page. */
const CROWD = 150;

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

/** @param {Point} cell @param {Point} way @returns {Point} */
const step = ([x, y], [across, down]) => [x + across, y + down];

/** @param {Point} one @param {Point} other */
const midpoint = (one, other) => `${(one[0] + other[0]) / 2},${(one[1] + other[1]) / 2}`;

/**
 * @param {Graph} known What players know.
 * @param {Graph} whole What this viewer knows.
 * @returns {Map<string, Box>} A box for each area that has no shape.
 */
export function layOut(known, whole) {
  const cells = arranged(whole, arranged(known, new Map()));
  return new Map([...cells].map(([id, cell]) => [id, boxAt(cell)]));
}

/** @param {Graph} graph @param {Map<string, Point>} settled These stay where they are.
 * @returns {Map<string, Point>} A cell for each area that has no shape. */
function arranged({ vertices, links }, settled) {
  const drawn = vertices.flatMap(({ shape }) => (shape.length ? [grown(boundsOf(shape), 1)] : []));
  const vacant = (/** @type {Point} */ cell) => !drawn.some((box) => overlap(box, boxAt(cell)));
  /** @type {Map<string, Point>} */
  const cells = new Map();
  /** @type {Map<string, Point[]>} */
  const loose = new Map();
  for (const { id, shape, ways } of vertices) {
    const cell = shape.length ? cellOf(boundsOf(shape)) : settled.get(id);
    // A settled area must still give way to a true shape that players have not seen.
    if (cell && (shape.length || vacant(cell))) cells.set(id, cell);
    else loose.set(id, ways);
  }
  if (loose.size) {
    place(loose, links, cells, vacant);
    keepBearings(cells, links, (id, cell) => loose.has(id) && vacant(cell));
  }
  for (const { id, shape } of vertices) if (shape.length) cells.delete(id);
  return cells;
}

/**
 * Give each area the best free cell beside those that have one.
 * @param {Map<string, Point[]>} areas With the bearings of their exits.
 * @param {Link[]} links @param {Map<string, Point>} cells It is added to.
 * @param {(cell: Point) => boolean} vacant Whether no true shape is there.
 */
function place(areas, links, cells, vacant) {
  /** The links that lead to each area. @type {Map<string, Link[]>} */
  const into = new Map([...areas.keys()].map((id) => [id, []]));
  for (const { from, to, bearing } of links) {
    into.get(to)?.push({ from, to, bearing });
    into.get(from)?.push({ from: to, to: from, bearing: [-bearing[0], -bearing[1]] });
  }
  /** Cells that hold an area, and cells and midpoints that a line runs through. */
  const [taken, crossed] = [new Set([...cells.values()].map(String)), new Set()];

  /** The cells that exits point at. */
  const awaited = new Set();

  /** How many exits, its own or others', an area would stop up in this cell.
   * @param {Point} cell @param {Point[]} ways @param {Neighbour[]} neighbours */
  function stoppedUp(cell, ways, neighbours) {
    const met = neighbours.filter((each) => `${step(each.cell, each.bearing)}` === `${cell}`);
    const own = ways.map((way) => `${step(cell, way)}`).filter((each) => taken.has(each));
    const strangers = own.filter((each) => !met.some((other) => `${other.cell}` === each));
    return strangers.length + Number(awaited.has(`${cell}`) && !met.length);
  }

  /** @param {Point} cell @param {Point} from @param {Point} bearing */
  function cost(cell, from, bearing) {
    const [across, down] = [cell[0] - from[0], cell[1] - from[1]];
    const astray =
      Math.abs(Math.sign(across) - bearing[0]) + Math.abs(Math.sign(down) - bearing[1]);
    const blocked = between(from, cell).filter((each) => taken.has(each)).length;
    const crossings = Number(crossed.has(`${cell}`)) + Number(crossed.has(midpoint(from, cell)));
    const pointed = bearing[0] || bearing[1];
    return length([across, down]) + 4 * blocked + 2 * crossings + (pointed ? 2.5 * astray : 0);
  }

  /** @param {Point} near @param {Point[]} ways @param {Neighbour[]} neighbours @returns {Point} */
  function besides(near, ways, neighbours) {
    let [best, least] = [near, Infinity];
    for (let reach = REACH; least === Infinity; reach *= 2) {
      for (let across = reach; across >= -reach; across--) {
        for (let down = reach; down >= -reach; down--) {
          /** @type {Point} */
          const cell = [near[0] + across, near[1] + down];
          if (taken.has(`${cell}`)) continue;
          // Among equals, the nearer to the start: a long chain curls up and does not run off.
          let total = length(cell) / 100 + (neighbours.length ? 0 : cost(cell, near, [0, 0]));
          for (const other of neighbours) total += cost(cell, other.cell, other.bearing);
          if (total < least) total += 1.5 * stoppedUp(cell, ways, neighbours);
          if (total < least && vacant(cell)) [best, least] = [cell, total];
        }
      }
    }
    for (const { cell } of neighbours) {
      for (const each of [...between(cell, best), midpoint(cell, best)]) crossed.add(each);
    }
    return best;
  }

  const neighboursOf = (/** @type {string} */ id) =>
    (into.get(id) ?? []).flatMap(({ from, bearing }) => {
      const cell = cells.get(from);
      return cell ? [{ cell, bearing }] : [];
    });
  const waiting = new Set(areas.keys());
  /** Where to look for room for an area that joins nothing. @type {Point} */
  let aside = [0, 0];
  while (waiting.size) {
    let [next = ""] = waiting;
    for (const id of waiting) {
      if (!into.get(id)?.some(({ from }) => cells.has(from))) continue;
      next = id;
      break;
    }
    const neighbours = neighboursOf(next);
    const ways = areas.get(next) ?? [];
    const cell = besides(neighbours[0]?.cell ?? aside, ways, neighbours);
    for (const way of ways) awaited.add(`${step(cell, way)}`);
    if (cells.size > CROWD) aside = cell;
    waiting.delete(next);
    cells.set(next, cell);
    taken.add(`${cell}`);
  }
}

/** Browsers round `Math.hypot` each in their own way, and would then break ties differently.
 * @param {Point} way */
const length = ([across, down]) => Math.sqrt(across * across + down * down);
