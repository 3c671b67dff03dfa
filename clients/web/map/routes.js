/** Finds lines from room to room that run under no other. */

import { boundsOf, grown, holds } from "./geometry.js";

/**
 * @import { Box, Point } from "./geometry.js"
 * @typedef {{shape: Box[]}} Solid
 */

/** How near a line may come to a room. Under half a square, so that it can pass down a gap of one. */
const CLEARANCE = 0.45;
const [BLOCK, LONGEST_STRIDE] = [16, 32];
/** A room that others wall in has no way out, and the search must end. */
const MOST_SQUARES = 20_000;
/** @type {Point[]} */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** How far along a straight line, from 0 to 1, it enters a box and leaves it.
 * @param {Point} from @param {Point} to @param {Box} box @returns {[number, number]} */
function sharesWithin(from, to, [x, y, width, height]) {
  const within = (/** @type {0 | 1} */ axis, /** @type {number[]} */ ...edges) =>
    edges.map((edge) => (edge - from[axis]) / (to[axis] - from[axis]));
  const spans = [within(0, x, x + width), within(1, y, y + height)];
  const first = Math.max(0, ...spans.map((span) => Math.min(...span)));
  return [first, Math.min(1, ...spans.map((span) => Math.max(...span)))];
}

/** @param {Point} from @param {Point} to @param {Box} box */
function enters(from, to, box) {
  const [first, last] = sharesWithin(from, to, box);
  return first < last;
}

/** The rest of a line that starts in a box, from where it leaves it.
 * @param {Box} box @param {Point[]} line @returns {Point[]} */
export function outside(box, line) {
  const last = line.findLastIndex((point) => holds(box, point));
  const [from, to] = [line[last], line[last + 1]];
  if (!from || !to) return line;
  const [, share] = sharesWithin(from, to, box);
  return [
    [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share],
    ...line.slice(last + 1),
  ];
}

/** The blocks of the sheet that a box touches. @param {Box} box */
function* blocksOf([x, y, width, height]) {
  for (let column = Math.floor(x / BLOCK); column * BLOCK <= x + width; column++) {
    for (let row = Math.floor(y / BLOCK); row * BLOCK <= y + height; row++) {
      yield `${column},${row}`;
    }
  }
}

export class Router {
  /** @type {Map<string, {room: Solid, box: Box}[]>} */
  #blocks = new Map();

  /** @param {Iterable<Solid>} rooms */
  constructor(rooms) {
    for (const room of rooms) {
      for (const box of room.shape.map((each) => grown(each, CLEARANCE))) {
        for (const block of blocksOf(box)) {
          const others = this.#blocks.get(block);
          if (others) others.push({ room, box });
          else this.#blocks.set(block, [{ room, box }]);
        }
      }
    }
  }

  /** Whether a straight line runs under no room but its own.
   * @param {Point} from @param {Point} to @param {Solid[]} own */
  isClear(from, to, own) {
    for (const block of blocksOf(boundsOf([from, to].map(([x, y]) => [x, y, 0, 0])))) {
      const near = this.#blocks.get(block) ?? [];
      if (near.some(({ room, box }) => !own.includes(room) && enters(from, to, box))) return false;
    }
    return true;
  }

  /** The corners of a line between two points. It has none if it can be straight, or if there is no
   * way round.
   * @param {Point} from @param {Point} to @param {Solid[]} own */
  corners(from, to, own) {
    if (this.isClear(from, to, own)) return [];
    const walk = [from, ...this.#walk(from, to, own), to];
    /** @type {Point[]} */
    const corners = [];
    // The walk is pulled tight, like a string: each leg reaches as far along it as it can.
    for (let at = 0; at < walk.length - 1; ) {
      const corner = walk[at] ?? from;
      if (at++) corners.push(corner);
      for (let stride = LONGEST_STRIDE; stride >= 1; stride /= 2) {
        const reaches = (/** @type {Point | undefined} */ point) =>
          point && this.isClear(corner, point, own);
        while (reaches(walk[at + stride])) at += stride;
      }
    }
    return corners;
  }

  /** The middles of squares that lead from one point to another. The nearest is tried first.
   * @param {Point} from @param {Point} to @param {Solid[]} own @returns {Point[]} */
  #walk(from, to, own) {
    /** @param {Point} point @returns {Point} */
    const middle = ([x, y]) => [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    const [start, goal] = [middle(from), middle(to)];
    const distance = (/** @type {Point} */ [x, y]) => Math.hypot(x - goal[0], y - goal[1]);
    /** @type {Map<string, Point | undefined>} */
    const before = new Map([[`${start}`, undefined]]);
    const edge = [start];
    for (let here = edge.pop(); here && before.size < MOST_SQUARES; here = edge.pop()) {
      if (!distance(here)) {
        const walk = [here];
        for (let at = before.get(`${here}`); at; at = before.get(`${at}`)) walk.push(at);
        return walk.reverse();
      }
      for (const [across, down] of STEPS) {
        /** @type {Point} */
        const next = [here[0] + across, here[1] + down];
        if (before.has(`${next}`) || this.#isUnder(next, own)) continue;
        before.set(`${next}`, here);
        edge.splice(edge.findLastIndex((each) => distance(each) >= distance(next)) + 1, 0, next);
      }
    }
    return [];
  }

  /** @param {Point} point @param {Solid[]} own */
  #isUnder(point, own) {
    const [block = ""] = blocksOf([...point, 0, 0]);
    return this.#blocks
      .get(block)
      ?.some(({ room, box }) => !own.includes(room) && holds(box, point));
  }
}
