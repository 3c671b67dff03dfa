/** A place in the log that can be moved by row, by entry and by the clock. It draws nothing. */

import { tells } from "./entries.js";
import { coalesced } from "./reader.js";

/** @import { Json } from "../connection.js" */
/** @import { Viewer } from "./reader.js" */

/**
 * @typedef {object} Moment The game as it stood after one entry.
 * @property {number} at
 * @property {Json[]} entries That entry, and then the few before it.
 * @property {Json[]} throws That entry's rows of dice.
 * @property {Json} view
 * @property {Json} sheets
 */

const ENTRIES = 6;
/** An entry stays for as long as it takes to read. */
const [PAUSE_MS, LETTER_MS, LONGEST_MS] = [900, 22, 7000];

/** @param {Json} [event] */
const throwsDice = (event) => ["dice_rolled", "dice_entered"].includes(event?.type);

export class Playhead {
  /** @type {Moment | null} */
  moment = null;
  playing = false;
  speed = 1;
  #viewer;
  #changed;
  /** Steps asked for and not yet taken, so that quick presses all count. */
  #steps = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {Viewer} viewer @param {() => void} changed */
  constructor(viewer, changed) {
    this.#viewer = viewer;
    this.#changed = changed;
  }

  /** Fetch the moment at the viewer's place. */
  load = coalesced(async () => {
    clearTimeout(this.#timer);
    try {
      this.moment = await this.#momentAt(await this.#destination());
      if (this.#viewer.at >= this.#viewer.end.seq) this.playing = false;
    } catch (error) {
      this.playing = false;
      throw error;
    } finally {
      this.#changed();
    }
    if (this.playing) this.#timer = setTimeout(() => this.step(1), this.#readingTime());
  });

  /** @param {number} seq */
  seek(seq) {
    [this.#viewer.at, this.#steps] = [Math.max(1, seq), 0];
    this.load();
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.#steps += direction;
    this.load();
  }

  /** At the end of the log, it starts over. */
  play() {
    this.playing = true;
    if (this.#viewer.at >= this.#viewer.end.seq) this.seek(1);
    else this.step(1);
    this.#changed();
  }

  pause() {
    clearTimeout(this.#timer);
    this.playing = false;
    this.#changed();
  }

  /** The row that the viewer's place, and the steps asked for, lead to. */
  async #destination() {
    const viewer = this.#viewer;
    const [steps, from] = [this.#steps, viewer.at];
    this.#steps = 0;
    let at = from;
    if (at !== this.moment?.at) {
      // Half of a command is a state that nobody ever saw.
      const { entries } = await viewer.ask("chronicle", { before: at + 1, limit: 1 });
      at = Math.max(at, entries[0]?.last ?? 0);
    }
    if (steps > 0) {
      const ahead = await this.#entries({ after: at, oldest_first: true }, steps);
      at = ahead[steps - 1]?.last ?? viewer.end.seq;
    } else if (steps < 0) {
      at = (await this.#entries({ before: at + 1 }, 1 - steps)).at(-1)?.last ?? at;
    }
    // A hand on the timeline may have moved on meanwhile.
    if (viewer.at === from) viewer.at = at;
    return at;
  }

  /** @param {number} at @returns {Promise<Moment>} */
  async #momentAt(at) {
    const { ask } = this.#viewer;
    const [entries, { view }, sheets] = await Promise.all([
      this.#entries({ before: at + 1 }, ENTRIES),
      ask("view", { at }),
      ask("sheets", { at }),
    ]);
    /** @type {number[]} */
    const [first, ...others] = (entries[0]?.lines ?? [])
      .filter(throwsDice)
      .map((/** @type {Json} */ line) => line.seq);
    const range = { after: first - 1, limit: (others.at(-1) ?? first) - first + 1 };
    /** @type {Json[]} */
    const rows = first ? (await ask("events", range)).events : [];
    return { at, entries, view, sheets, throws: rows.filter(({ event }) => throwsDice(event)) };
  }

  /** The nearest entries that have something to tell. @param {Json} range @param {number} count */
  async #entries(range, count) {
    const found = [];
    for (let next = range; next && found.length < count; ) {
      const page = await this.#viewer.ask("chronicle", { ...range, ...next, limit: count + 4 });
      found.push(...page.entries.filter(tells));
      next = page.next;
    }
    return found.slice(0, count);
  }

  #readingTime() {
    /** @type {Json[]} */
    const lines = this.moment?.entries[0]?.lines ?? [];
    const letters = lines.reduce((sum, { text, detail }) => sum + (detail ? 0 : text.length), 0);
    return Math.min(LONGEST_MS, PAUSE_MS + LETTER_MS * letters) / this.speed;
  }
}
