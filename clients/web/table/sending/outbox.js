/**
 * Moves that have had no answer yet. They leave one at a time, and only while the line is up, so
 * it is known which of them the server cannot have. A phone may throw a sleeping page away and load
 * it again, so they are kept in the tab's storage, with the ids that make resending harmless.
 */

import { wordsOf } from "../../dom.js";
import { toast } from "../../overlays.js";
import { Refusal, randomId } from "../../wire.js";

/**
 * @import { Ack, Connection, Extras, Json, Row } from "../../connection.js"
 *
 * @typedef {object} QueuedMove
 * @property {string} move
 * @property {Json} args
 * @property {Extras} extras
 * @property {string} [words] What a person would call it.
 * @property {boolean} [unsent] True until it is first put on the line.
 *
 * @typedef {{queued: QueuedMove, since: number, answer: Promise<Ack>, stop: AbortController,
 *   progress?: [number, number],
 *   resolve: (ack: Ack) => void, reject: (error: unknown) => void}} Waiting
 */

/** After this long without an answer, a person begins to wonder. */
export const OVERDUE_MS = 1500;
/** The moves that change nothing, and that people mean to make twice running. */
export const CHATTER = new Set(["say", "roll"]);
const MOST_SPANS = 200;

export class Outbox {
  /** Oldest first. @type {Waiting[]} */
  waiting = [];
  /** Called when `waiting` has changed. */
  onchange = () => {};
  #connection;
  #storageKey;
  #sending = false;
  /** Those that were withdrawn after they had left. @type {QueuedMove[]} */
  #doubtful = [];
  /** Stretches of the log that cannot surprise this person: talk, dice and their own moves. Each
   * leads from the row before it to its last.
   * @type {Map<number, {last: number, own?: QueuedMove}>} */
  #spans = new Map();

  /** @param {Connection} connection One that has joined. */
  constructor(connection) {
    this.#connection = connection;
    this.#storageKey = `rollbook.outbox.${location.pathname}.${connection.seat}`;
    connection.on("status", () => this.#changed());
    connection.on("update", ({ events }) => this.#hear(events));
  }

  /** Whether the oldest move has waited for longer than a working line would take. */
  get overdue() {
    const [first] = this.waiting;
    if (!first) return false;
    return this.#connection.status !== "joined" || Date.now() - first.since >= OVERDUE_MS;
  }

  /** Send what an earlier load of the page left. @returns {Waiting[]} */
  resume() {
    try {
      /** @type {QueuedMove[]} */
      const queuedMoves = JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "[]");
      return queuedMoves.map((queued) => this.#queue(queued));
    } catch {
      return [];
    }
  }

  /** Make a move. While the same move is waiting, this is taken for a retry, and makes no second.
   * @param {QueuedMove} queued @returns {Promise<Ack>} */
  post(queued) {
    const twin = this.waiting.find((each) => alike(each.queued, queued));
    if (twin && (this.overdue || !CHATTER.has(queued.move))) {
      if (this.overdue) toast(`Already waiting, and will be done once: ${nameOf(twin.queued)}`);
      return twin.answer;
    }
    const { commitment } = this.#connection.view.table;
    // Under its old id, a move that was withdrawn too late cannot take effect a second time.
    const earlier = this.#doubtful.find(
      (each) => alike(each, queued) && each.extras.commitment === commitment,
    );
    this.#doubtful = this.#doubtful.filter((each) => each !== earlier);
    const extras = earlier ? { id: earlier.extras.id, commitment } : { id: randomId() };
    return this.#queue({ ...queued, extras: { ...queued.extras, ...extras }, unsent: !earlier })
      .answer;
  }

  /** @param {Waiting} waiting */
  withdraw(waiting) {
    const { queued } = waiting;
    if (!this.waiting.includes(waiting)) return;
    if (!queued.unsent) this.#doubtful.push(queued);
    const doubt = queued.unsent ? "" : ". If it had already arrived, you will be told.";
    const message = `Withdrawn: ${nameOf(queued)}${doubt}`;
    waiting.reject(new Refusal({ code: "withdrawn", message }));
    waiting.stop.abort();
    this.#remove(waiting);
  }

  /** @param {QueuedMove} queued */
  #queue(queued) {
    const waiting = /** @type {Waiting} */ ({
      queued,
      since: Date.now(),
      stop: new AbortController(),
    });
    waiting.answer = new Promise((resolve, reject) => Object.assign(waiting, { resolve, reject }));
    this.waiting.push(waiting);
    this.#changed();
    return waiting;
  }

  /** @param {Waiting} waiting */
  #remove(waiting) {
    this.waiting = this.waiting.filter((each) => each !== waiting);
    this.#changed();
  }

  #changed() {
    for (const { queued } of this.waiting) this.#carry(queued);
    const [first] = this.waiting;
    if (first && !this.#sending && this.#connection.status !== "lost") this.#send(first);
    try {
      sessionStorage.setItem(
        this.#storageKey,
        JSON.stringify(this.waiting.map((each) => each.queued)),
      );
    } catch {
      // With storage off or full, the move is still resent for as long as the page lives.
    }
    this.onchange();
  }

  /** Move `as_of` past what is no surprise, so that a person can tap ahead of the page. The same
   * move again is not carried, because that is an impatient second tap. @param {QueuedMove} queued */
  #carry(queued) {
    for (;;) {
      const span = this.#spans.get(queued.extras.as_of ?? -1);
      if (!span || (span.own && alike(span.own, queued))) return;
      queued.extras.as_of = span.last;
    }
  }

  /** @param {Waiting} waiting */
  async #send(waiting) {
    const { queued, stop } = waiting;
    this.#sending = true;
    queued.unsent = false;
    // The server may see this id now, so it must never be used under a later secret.
    queued.extras.commitment ??= this.#connection.view.table.commitment;
    try {
      /** @param {[number, number]} progress */
      const onprogress = (...progress) => {
        waiting.progress = progress;
        this.onchange();
      };
      const extras = { ...queued.extras, signal: stop.signal, onprogress };
      const ack = await this.#connection.play(queued.move, queued.args, extras);
      if (!CHATTER.has(queued.move)) this.#span(ack.first, ack.seq, queued);
      waiting.resolve(ack);
    } catch (error) {
      waiting.reject(error);
    }
    this.#sending = false;
    this.#remove(waiting);
  }

  /** @param {Row[]} rows */
  #hear(rows) {
    for (const { seq, event } of rows) {
      if (event?.type !== "declared") continue;
      if (CHATTER.has(event.move)) this.#span(seq, event.last);
      const arrived = this.#doubtful.find(({ extras }) => extras.id === event.id);
      if (!arrived) continue;
      this.#doubtful = this.#doubtful.filter((each) => each !== arrived);
      toast(`Too late to withdraw, so it was done: ${nameOf(arrived)}`);
    }
  }

  /** @param {number} first @param {number} last @param {QueuedMove} [own] */
  #span(first, last, own) {
    this.#spans.set(first - 1, { last, own });
    for (const old of [...this.#spans.keys()].slice(0, -MOST_SPANS)) this.#spans.delete(old);
  }
}

/** @param {QueuedMove} queued */
export const nameOf = ({ move, words }) => words ?? wordsOf(move);

/** @param {QueuedMove[]} pair */
function alike(...pair) {
  const [one, other] = pair.map(({ move, args, extras }) =>
    JSON.stringify([move, args, extras.faces, extras.throws]),
  );
  return one === other;
}
