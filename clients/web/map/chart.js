/** One level of a view's map, with a place on the sheet for each area and passage. */

import { bearingOf } from "./bearings.js";
import { boundsOf, edgeOf, grown, holds, middleOf, overlap } from "./geometry.js";
import { layOut } from "./layout.js";
import { outside, Router } from "./routes.js";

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
  const known = onLevel.filter((area) => area.known).sort(inOrderShown);
  const boxes = layOut(
    graphOf(known, passages, (passage) => passage.seen_from),
    graphOf(onLevel, passages, endsOf),
  );
  const rooms = new Map(onLevel.map((area) => [area.id, roomOf(area, boxes.get(area.id))]));
  const ways = waysOf(rooms, passages);
  /** @type {Box[]} */
  const signs = ways.flatMap(({ at, line }) =>
    [at, ...line].map((it) => grown([...it, 0, 0], 0.5)),
  );
  const shapes = [...rooms.values()].map(({ shape }) => boundsOf(shape));
  return { rooms, ways, bounds: boundsOf([...shapes, ...signs]) };
}

/** A view's own order of areas and exits differs between viewers. Areas that were shown before the
 * log said when come first.
 * @param {Json} one @param {Json} other */
const inOrderShown = (one, other) =>
  (one.shown_at ?? 0) - (other.shown_at ?? 0) || (one.id < other.id ? -1 : 1);

/** Some areas, with the passages among them. @param {Json[]} areas @param {Json} passages
 * @param {(passage: Json) => string[]} ends @returns {import("./layout.js").Graph} */
function graphOf(areas, passages, ends) {
  const byId = new Map(areas.map((area) => [area.id, area]));
  const links = areas.flatMap(({ id: from, exits }) =>
    Object.keys(exits)
      .sort()
      .flatMap((way) => {
        const [first, to = ""] = ends(passages[way]);
        if (first !== from || to === from || !byId.has(to)) return [];
        const onward = bearingOf(exits[way]);
        const [across, down] = bearingOf(byId.get(to)?.exits[way] ?? "");
        /** @type {Point} */
        const bearing = onward[0] || onward[1] ? onward : [-across, -down];
        return [{ from, to, bearing }];
      }),
  );
  const vertices = areas.map(({ id, shape, exits }) => {
    const seen = Object.keys(exits).filter((way) => ends(passages[way]).includes(id));
    const ways = seen.map((way) => bearingOf(exits[way])).filter(([x, y]) => x || y);
    return { id, shape, ways };
  });
  return { vertices, links };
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
  const router = new Router(rooms.values());
  for (const id of new Set([...rooms.values()].flatMap(({ area }) => Object.keys(area.exits)))) {
    const passage = passages[id];
    const [room, other] = endsOf(passage).flatMap((end) => rooms.get(end) ?? []);
    if (!room) continue;
    const way = { passage, label: room.area.exits[id], loose: endsOf(passage).length < 2 };
    const sides = other ? [room, other] : [room];
    if (passage.at && sides.every(({ surveyed }) => surveyed)) {
      const placed = onItsSquare(passage.at, sides, router);
      for (const side of sides) used.get(side)?.push(towards(side, placed.at));
      ways.push({ ...way, ...placed });
    } else if (other) {
      const pair = [room.area.id, other.area.id].sort().join();
      pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
      const placed = asLine(room, other, (pairs.get(pair) ?? 1) - 1, router);
      used.get(room)?.push(towards(room, placed.line[0] ?? placed.at));
      used.get(other)?.push(towards(other, placed.line.at(-1) ?? placed.at));
      ways.push({ ...way, ...placed });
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

/** @param {Point} square @param {Room[]} sides @param {Router} router */
function onItsSquare([x, y], sides, router) {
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
  const from = far && middleOf(far.body);
  const line = from ? outside(far.body, [from, ...router.corners(from, at, sides), at]) : [];
  return { at, turn: wall ? degrees(wall) + 180 : 0, doorway, line };
}

/** @param {Room} room @param {Room} other @param {number} earlier Lines between the two so far.
 * @param {Router} router */
function asLine(room, other, earlier, router) {
  const own = [room, other];
  const [start, end] = [middleOf(room.body), middleOf(other.body)];
  const whole = [end, ...router.corners(start, end, own).reverse(), start];
  const line = outside(room.body, outside(other.body, whole).reverse());
  const legs = line.slice(1).map((to, index) => {
    const from = line[index] ?? to;
    return { index, from, to, span: Math.hypot(to[0] - from[0], to[1] - from[1]) };
  });
  // The sign stands on the longest leg, which bows aside from those of earlier lines.
  const { index, from, to, span } = legs.reduce((best, leg) => (leg.span > best.span ? leg : best));
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  /** @param {number} aside @param {number} along @returns {Point} */
  const spot = (aside, along) => [
    (from[0] + to[0]) / 2 + (across * along - down * aside) / (span || 1),
    (from[1] + to[1]) / 2 + (down * along + across * aside) / (span || 1),
  ];
  const shift = 1.2 * Math.ceil(earlier / 2) * (-1) ** earlier;
  const bowed = spot(shift, 0);
  const fits = !shift || (router.isClear(from, bowed, own) && router.isClear(bowed, to, own));
  const at = fits ? bowed : spot(0, Math.sign(shift) * Math.min(Math.abs(shift), span / 2));
  line.splice(index + 1, 0, at);
  return { at, turn: degrees([across, down]), doorway: false, line };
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
