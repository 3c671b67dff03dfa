/** The ways that passages point, and moving areas on the lattice until they lie that way. */

/**
 * @import { Point } from "./geometry.js"
 * @typedef {{from: string, to: string, bearing: Point}} Link `bearing` is [0, 0] if it has none.
 * @typedef {{low: string, high: string, axis: 0 | 1, gap: number}} Demand Along the axis, `high`
 *   lies at least `gap` cells beyond `low`.
 */

const WORDS = /\b(?=north|south|east|west)(north|south)?[- ]?(east|west)?(?:ern|wards?)?\b/i;
const LETTERS = /(?<![\p{L}'’])(?=[NSEW])([NS])?([EW])?(?![\p{L}'’])/u;
/** Steps for one demand, and for a whole map. A key that contradicts itself would never end. */
const [MOST_STEPS, MOST_IN_ALL] = [3_000, 150_000];

/** The way that a name such as "north-east door" or "NE arch" points.
 * @param {string} label @returns {Point} */
export function bearingOf(label) {
  const [, down = "", across = ""] = WORDS.exec(label) ?? LETTERS.exec(label) ?? [];
  const sign = (/** @type {string} */ word) => (!word ? 0 : /^[se]/i.test(word) ? 1 : -1);
  return [sign(across), sign(down)];
}

/**
 * Move areas until each link points its way, as far as the links agree with each other. East comes
 * first to mean somewhere eastward, and then due east wherever that can be had too.
 * @param {Map<string, Point>} cells It is changed.
 * @param {Link[]} links
 * @param {(id: string, cell: Point) => boolean} mayGo
 */
export function keepBearings(cells, links, mayGo) {
  const lattice = new Lattice(cells, mayGo);
  /** @type {[Demand[][], Demand[][]]} */
  const [sides, lines] = [[], []];
  for (const { from, to, bearing } of links) {
    for (const axis of bearing[0] || bearing[1] ? /** @type {const} */ ([0, 1]) : []) {
      const onward = { low: from, high: to, axis, gap: Math.abs(bearing[axis]) };
      const back = { ...onward, low: to, high: from };
      if (bearing[axis]) sides.push([bearing[axis] > 0 ? onward : back]);
      else lines.push([onward, back]);
    }
  }
  for (const wanted of [sides, lines]) {
    // What holds already is secured before anything moves.
    const unmet = wanted.filter((demands) => !lattice.secure(demands));
    for (const demands of unmet) {
      for (const demand of demands) lattice.meet(demand);
      lattice.secure(demands);
    }
  }
}

class Lattice {
  #cells;
  #mayGo;
  #steps = 0;
  /** Who is in each cell. @type {Map<string, string>} */
  #tenants;
  /** The secured demands on each area. @type {Map<string, Demand[]>} */
  #secured;

  /** @param {Map<string, Point>} cells @param {(id: string, cell: Point) => boolean} mayGo */
  constructor(cells, mayGo) {
    this.#cells = cells;
    this.#mayGo = mayGo;
    this.#tenants = new Map([...cells].map(([id, cell]) => [`${cell}`, id]));
    this.#secured = new Map([...cells.keys()].map((id) => [id, []]));
  }

  /** If the demands are met, see that they stay so. @param {Demand[]} demands */
  secure(demands) {
    if (demands.some((each) => this.#shortfall(each) > 0)) return false;
    for (const demand of demands) {
      for (const id of [demand.low, demand.high]) this.#secured.get(id)?.push(demand);
    }
    return true;
  }

  /** Move whichever end disturbs fewer areas, if either can move. @param {Demand} demand */
  meet(demand) {
    if (this.#shortfall(demand) <= 0) return;
    const ways = [this.#shove(demand, 1), this.#shove(demand, -1)].flatMap((way) => way ?? []);
    const [moved = new Map()] = ways.sort((one, other) => one.size - other.size);
    for (const id of moved.keys()) this.#tenants.delete(`${this.#cells.get(id)}`);
    for (const [id, cell] of moved) {
      this.#cells.set(id, cell);
      this.#tenants.set(`${cell}`, id);
    }
  }

  /** @param {string} id @param {Map<string, Point>} [moved] @returns {Point} */
  #at(id, moved) {
    return moved?.get(id) ?? this.#cells.get(id) ?? [0, 0];
  }

  /** @param {Demand} demand @param {Map<string, Point>} [moved] */
  #shortfall({ low, high, axis, gap }, moved) {
    return this.#at(low, moved)[axis] + gap - this.#at(high, moved)[axis];
  }

  /** Where areas would go if one end were pushed, with all that is tied to it or in its way.
   * @param {Demand} demand @param {1 | -1} way @returns {Map<string, Point> | undefined} */
  #shove(demand, way) {
    const { axis } = demand;
    const pushedBy = (/** @type {Demand} */ { low, high }) => (way > 0 ? high : low);
    const anchor = way > 0 ? demand.low : demand.high;
    /** @type {Map<string, Point>} */
    const moved = new Map();
    /** @type {[id: string, cells: number][]} */
    let pushes = [[pushedBy(demand), this.#shortfall(demand)]];
    const last = Math.min(this.#steps + MOST_STEPS, MOST_IN_ALL);
    while (pushes.length) {
      const furthest = new Map(pushes.sort((one, other) => one[1] - other[1]));
      pushes = [];
      for (const [id, far] of furthest) {
        const [x, y] = this.#at(id, moved);
        /** @type {Point} */
        const cell = axis ? [x, y + way * far] : [x + way * far, y];
        if (id === anchor || ++this.#steps > last || !this.#mayGo(id, cell)) return undefined;
        moved.set(id, cell);
      }
      for (const tie of [...furthest.keys()].flatMap((id) => this.#secured.get(id) ?? [])) {
        const far = this.#shortfall(tie, moved);
        if (far > 0) pushes.push([pushedBy(tie), far]);
      }
      if (!pushes.length) pushes = this.#crowded(moved, anchor).map((id) => [id, 1]);
    }
    return moved;
  }

  /** Of each two areas that would share a cell, the one that gives way.
   * @param {Map<string, Point>} moved @param {string} anchor */
  #crowded(moved, anchor) {
    const seen = new Set();
    this.#steps += moved.size;
    return [...moved].flatMap(([id, cell]) => {
      const tenant = this.#tenants.get(`${cell}`);
      const stays = tenant !== undefined && !moved.has(tenant);
      const again = seen.has(`${cell}`);
      seen.add(`${cell}`);
      if (again || (stays && tenant === anchor)) return [id];
      return stays ? [tenant] : [];
    });
  }
}
