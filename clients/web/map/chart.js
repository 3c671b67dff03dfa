/** One level of a view's map, with a place on the sheet for each area and passage. */

import { boundsOf, edgeOf, grown, holds, middleOf, overlap } from "./geometry.js";
import { bearingOf, layOut } from "./layout.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Box, Point } from "./geometry.js"
 *
 * @typedef {object} Room
 * @property {Json} area
 * @property {Box[]} shape
 * @property {Box} body Where its name goes.
 * @property {boolean} surveyed Whether its shape is its own, and not one that the layout gave it.
 *
 * @typedef {object} Way
 * @property {Json} passage
 * @property {string} label
 * @property {Point} at
 * @property {number} turn How far its sign is turned from a way that runs east, in degrees.
 * @property {boolean} doorway Whether it is a square of floor between walls.
 * @property {Point[]} line
 * @property {boolean} loose Whether its other end is in the fog, or off the map.
 *
 * @typedef {{rooms: Map<string, Room>, ways: Way[], bounds: Box}} Chart
 */

/** @type {Point[]} */
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 0.75],
  [-1, 0.75],
  [1, -0.75],
  [-1, -0.75],
];

/** The areas that a passage joins, as far as the viewer knows. @param {Json} passage
 * @returns {string[]} */
export const endsOf = ({ start, end, seen_from }) =>
  start ? [start, end].filter(Boolean) : seen_from;

/** @param {Json} passage @param {string} area */
export const beyond = (passage, area) => endsOf(passage).find((end) => end !== area);

/** @param {Json} dungeon @returns {string[]} */
export const levelsOf = ({ areas }) => [...new Set(Object.values(areas).map((each) => each.level))];

/** An update replaces only what it changes in a view, so most of them need no new chart.
 * @type {WeakMap<Json, {passages: Json, charts: Map<string, Chart>}>} */
const charted = new WeakMap();

/** @param {Json} dungeon @param {string} level */
export function chartOf({ areas, passages }, level) {
  const kept = charted.get(areas);
  const charts = kept && kept.passages === passages ? kept.charts : new Map();
  charted.set(areas, { passages, charts });
  /** @type {Chart} */
  const chart = charts.get(level) ?? newChart(areas, passages, level);
  charts.set(level, chart);
  return chart;
}

/** The part of a chart that shows in a frame. @param {Chart} chart @param {Box} frame
 * @returns {Chart} */
export function cropped({ rooms, ways }, frame) {
  const near = (/** @type {Box[]} */ boxes) => overlap(grown(boundsOf(boxes), 1), frame);
  return {
    rooms: new Map([...rooms].filter(([, { shape }]) => near(shape))),
    ways: ways.filter(({ at, line }) => near([at, ...line].map(([x, y]) => [x, y, 0, 0]))),
    bounds: frame,
  };
}

/** @param {Json} areas @param {Json} passages @param {string} level @returns {Chart} */
function newChart(areas, passages, level) {
  const onLevel = Object.values(areas).filter((area) => area.level === level);
  const boxes = layOut(
    onLevel.map(({ id, shape, exits }) => {
      const links = Object.entries(exits).flatMap(([way, label]) => {
        const to = beyond(passages[way], id);
        return to ? [{ to, label }] : [];
      });
      return { id, shape, links };
    }),
  );
  const rooms = new Map(onLevel.map((area) => [area.id, roomOf(area, boxes.get(area.id))]));
  const ways = waysOf(rooms, passages);
  /** @type {Box[]} */
  const signs = ways.map(({ at }) => grown([...at, 0, 0], 0.5));
  const shapes = [...rooms.values()].map(({ shape }) => boundsOf(shape));
  return { rooms, ways, bounds: boundsOf([...shapes, ...signs]) };
}

/** @param {Json} area @param {Box | undefined} box @returns {Room} */
function roomOf(area, box) {
  /** @type {Box[]} */
  const shape = box ? [box] : area.shape;
  const roominess = (/** @type {Box} */ [, , w, h]) => w * h * Math.min(w, h);
  const largest = shape.reduce((best, each) => (roominess(each) > roominess(best) ? each : best));
  return { area, shape, body: area.round ? boundsOf(shape) : largest, surveyed: !box };
}

/** @param {Map<string, Room>} rooms @param {Json} passages */
function waysOf(rooms, passages) {
  /** @type {Way[]} */
  const ways = [];
  /** The directions in which each room has a way already. @type {Map<Room, Point[]>} */
  const used = new Map([...rooms.values()].map((room) => [room, []]));
  /** How many lines join each pair of rooms. @type {Map<string, number>} */
  const pairs = new Map();
  const stubs = [];
  for (const id of new Set([...rooms.values()].flatMap(({ area }) => Object.keys(area.exits)))) {
    const passage = passages[id];
    const [room, other] = endsOf(passage).flatMap((end) => rooms.get(end) ?? []);
    if (!room) continue;
    const way = { passage, label: room.area.exits[id], loose: endsOf(passage).length < 2 };
    const sides = other ? [room, other] : [room];
    if (passage.at && sides.every(({ surveyed }) => surveyed)) {
      const placed = onItsSquare(passage.at, sides);
      for (const side of sides) used.get(side)?.push(towards(side, placed.at));
      ways.push({ ...way, ...placed });
    } else if (other) {
      const pair = [room.area.id, other.area.id].sort().join();
      pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
      used.get(room)?.push(towards(room, middleOf(other.body)));
      used.get(other)?.push(towards(other, middleOf(room.body)));
      ways.push({ ...way, ...asLine(room, other, (pairs.get(pair) ?? 1) - 1) });
    } else {
      stubs.push({ way, room });
    }
  }
  for (const { way, room } of stubs) {
    ways.push({ ...way, ...asStub(room, way.label, used.get(room) ?? []) });
  }
  return ways;
}

/** @param {Room} room @param {Point} point @returns {Point} */
function towards({ body }, [x, y]) {
  const [left, top] = middleOf(body);
  return [x - left, y - top];
}

/** @param {Point} direction */
const degrees = ([across, down]) => (Math.atan2(down, across) * 180) / Math.PI;

/** @param {Point} square @param {Room[]} sides */
function onItsSquare([x, y], sides) {
  /** @type {Point} */
  const at = [x + 0.5, y + 0.5];
  const inside = (/** @type {Room} */ room, /** @type {Point} */ [across, down]) =>
    room.shape.some((box) => holds(box, [x + across, y + down]));
  const walls = DIRECTIONS.slice(0, 4);
  const wall = walls.find((way) => sides.some((room) => inside(room, way)));
  const doorway = !sides.some((room) => inside(room, [0, 0]));
  const far = sides.find(
    (room) => ![[0, 0], ...walls].some(([a, d]) => inside(room, [a ?? 0, d ?? 0])),
  );
  const line = far ? [at, edgeOf(far.body, towards(far, at))] : [];
  return { at, turn: wall ? degrees(wall) + 180 : 0, doorway, line };
}

/** @param {Room} room @param {Room} other @param {number} earlier Lines between the two so far. */
function asLine(room, other, earlier) {
  const [across, down] = towards(room, middleOf(other.body));
  const [from, to] = [edgeOf(room.body, [across, down]), edgeOf(other.body, [-across, -down])];
  const bend = (1.2 * Math.ceil(earlier / 2) * (-1) ** earlier) / (Math.hypot(across, down) || 1);
  /** @type {Point} */
  const at = [(from[0] + to[0]) / 2 - down * bend, (from[1] + to[1]) / 2 + across * bend];
  return { at, turn: degrees([across, down]), doorway: false, line: [from, at, to] };
}

/** Draw a passage as a stub. A way that ends on no room of this sheet points where its name
 * says, or where there is room.
 * @param {Room} room @param {string} label @param {Point[]} used */
function asStub(room, label, used) {
  const apart = (/** @type {Point} */ one, /** @type {Point} */ other) =>
    Math.abs(((degrees(one) - degrees(other) + 540) % 360) - 180);
  const bearing = bearingOf(label);
  const merit = (/** @type {Point} */ way) =>
    4 * Math.min(35, ...used.map((each) => apart(way, each))) -
    (bearing[0] || bearing[1] ? apart(way, bearing) : 0);
  // Beside a room with a true shape there may be another, so the sign goes in one of its corners.
  const inner = grown(room.body, room.area.round ? -1.2 : -0.6);
  /** @type {Point[]} */
  const corners = DIRECTIONS.slice(4).map(([across, down]) => [
    across * Math.max(inner[2], 0.1),
    Math.sign(down) * Math.max(inner[3], 0.1),
  ]);
  const choices = room.surveyed ? [...corners, ...DIRECTIONS.slice(0, 4)] : DIRECTIONS;
  const way = choices.reduce((best, each) => (merit(each) > merit(best) ? each : best));
  used.push(way);
  const at = edgeOf(room.surveyed ? inner : grown(room.body, 0.9), way);
  const line = room.surveyed ? [] : [edgeOf(room.body, way), at];
  return { at, turn: room.surveyed ? 0 : degrees(way), doorway: false, line };
}
