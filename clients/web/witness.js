/** A player's device as a witness of the dice: it answers calls, and sees what becomes of them. */

import { pledgeOf } from "./replay/chain.js";
import { randomId } from "./wire.js";

/** @import { Json, Row } from "./connection.js" */
/** @typedef {{seq: number, seal: string, answer: string, overdue: ReturnType<typeof setTimeout>}} Answered */
/** @typedef {(seq: number) => string} Warning */

/** How long a roll that was answered may take to reach the log. */
const OVERDUE_MS = 10_000;
/** How long every gateway may take to learn of a pledge. Until then a roll may pass it by. */
const GRACE_MS = 2_000;
const RECENT_ROLLS = 10;
const TOO_MANY_MISSED = 3;

/** @type {Warning} */
const LOST = (seq) =>
  `The roll that this device witnessed for entry ${seq} has not reached the log. ` +
  "Either the server was interrupted, or it threw the roll away.";
/** @type {Warning} */
const LEFT_OUT = (seq) =>
  `Entry ${seq} was rolled without this device's answer. ` +
  "Either the line was slow, or the server left the answer out.";
/** @type {Warning} */
const NOT_ASKED = (seq) => `Entry ${seq} was rolled without asking this device to witness it.`;
/** @type {Warning} */
const MADE_UP = (seq) =>
  `Entry ${seq} has an answer in your name that this device did not give. ` +
  "That is expected only if your seat is open on another device or tab.";
/** @type {Warning} */
const UNPROVED = (seq) =>
  `Entry ${seq} shows hidden dice that this device cannot confirm. ` +
  "Either only part of their entry is shown, or they were rolled without its witness.";
/** @type {Warning} */
const OFTEN_MISSED = (seq) =>
  `By entry ${seq}, several rolls have been cast again for want of an answer. ` +
  "Either someone's line is poor, or the server is fishing for better dice.";

/** @param {Json} view */
export const wantsWitnesses = (view) => view.table?.options.dice_witness === "on";

/** Makes pledges and answers, and warns of any roll that did not go as it was sealed. */
export class Witness {
  #warn;
  #provedHidden;
  /** The one that is pledged on this socket. @type {string | null} */
  #answer = null;
  /** @type {Answered[]} */
  #answered = [];
  /** When every roll should begin to ask this device. */
  #expectedFrom = Infinity;
  /** The row since which that has been so. */
  #expectedAfter = Infinity;
  /** How many calls were given up, for each recent roll. @type {number[]} */
  #missed = [];
  #knowsOfOtherDevice = false;

  /** @param {(message: string) => void} warn
   * @param {Set<number>} provedHidden The rows of hidden dice that have verified so far. */
  constructor(warn, provedHidden) {
    this.#provedHidden = provedHidden;
    this.#warn = warn;
  }

  get pledged() {
    return this.#answer !== null;
  }

  pledge() {
    this.#expectedFrom = performance.now() + GRACE_MS;
    return this.#renew();
  }

  /** Give up the pledged answer, for this one seal and no other. @param {Json} call */
  answer({ seq, seal }) {
    const answer = this.#answer;
    if (!answer) return null;
    const overdue = setTimeout(() => this.#warn(LOST(seq)), OVERDUE_MS);
    this.#answered.push({ seq, seal, answer, overdue });
    return { ...this.#renew(), answer };
  }

  /** A pledge ends with its socket. What was answered is looked for after the next join. */
  hangUp() {
    this.#answer = null;
    this.#expectedFrom = this.#expectedAfter = Infinity;
    for (const { overdue } of this.#answered) clearTimeout(overdue);
  }

  /** The server has refused the pledge, so no call is to be expected. @param {string} reason */
  refused(reason) {
    this.#expectedFrom = Infinity;
    this.#warn(`This device may not witness the dice. ${reason}.`);
  }

  /**
   * Hold whole commands, which end at `seq`, against what this device has answered. Their seals
   * and faces have been checked.
   * @param {Row[]} rows @param {number} seq @param {Json} seat @param {boolean} wanted
   */
  check(rows, seq, seat, wanted) {
    /** @type {Map<Warning, number>} */
    const warnings = new Map();
    for (const { first, events } of commands(rows)) {
      for (const fault of this.#faults(events, seat, wanted)) {
        if (!warnings.has(fault)) warnings.set(fault, first);
      }
      if (events.some((event) => this.#isUnproved(event))) warnings.set(UNPROVED, first);
    }
    const expected = wanted && performance.now() >= this.#expectedFrom;
    this.#expectedAfter = expected ? Math.min(this.#expectedAfter, seq) : Infinity;
    const [lost] = this.#take((each) => each.seq <= seq);
    if (lost) warnings.set(LOST, lost.seq);
    for (const [warning, first] of warnings) this.#warn(warning(first));
  }

  /** Whether it discloses dice that this device should have witnessed, and proves nothing.
   * @param {Json} disclosure */
  #isUnproved({ type, event, of }) {
    const dice = type === "disclosed" && event?.type === "dice_rolled";
    return dice && of > this.#expectedAfter && !this.#provedHidden.has(of);
  }

  /** @param {Json[]} events @param {Json} seat @param {boolean} wanted */
  *#faults(events, seat, wanted) {
    const seals = events.filter(({ type }) => ["witnessed", "witness_missed"].includes(type));
    if (!seals.length && !events.some(({ type }) => type === "dice_rolled")) return;
    const witnessed = seals.find(({ type }) => type === "witnessed");
    const answered = this.#take((each) => seals.some(({ seal }) => seal === each.seal));
    const given = answered.filter(({ seal }) => seal === witnessed?.seal);
    /** @param {Json} witness */
    const isOurs = (witness) => given.some(({ answer }) => answer === witness.answer);
    /** @type {Json[]} */
    const witnesses = witnessed?.witnesses ?? [];
    const included = witnesses.some(isOurs);
    const now = performance.now();
    // After a miss, the rolls that follow do not wait for this device until its answer has arrived.
    if (answered.length && this.pledged) this.#expectedFrom = included ? now : now + GRACE_MS;
    if (answered.length && !included) yield LEFT_OUT;
    if (!answered.length && wanted && now >= this.#expectedFrom) yield NOT_ASKED;

    const named = witnesses.filter((each) => each.seat === seat.id || each.name === seat.name);
    // Beside this device's own answer, another can steer nothing, so once is enough.
    if (!named.every(isOurs) && !(included && this.#knowsOfOtherDevice)) {
      this.#knowsOfOtherDevice = true;
      yield MADE_UP;
    }

    this.#missed = [...this.#missed, seals.length - (witnessed ? 1 : 0)].slice(-RECENT_ROLLS);
    if (this.#missed.reduce((sum, each) => sum + each) >= TOO_MANY_MISSED) {
      this.#missed = [];
      yield OFTEN_MISSED;
    }
  }

  #renew() {
    this.#answer = randomId();
    return { type: "witness", id: "witness", pledge: pledgeOf(this.#answer) };
  }

  /** @param {(each: Answered) => boolean} settled */
  #take(settled) {
    const taken = this.#answered.filter(settled);
    this.#answered = this.#answered.filter((each) => !taken.includes(each));
    for (const { overdue } of taken) clearTimeout(overdue);
    return taken;
  }
}

/** The readable events of each command, with its first row. A seal may follow a hidden one.
 * @param {Row[]} rows */
function commands(rows) {
  /** @type {{first: number, events: Json[]}[]} */
  const found = [];
  for (const { seq, event } of rows) {
    if (!event) continue;
    const first = event.type === "witnessed" ? seq - 1 : seq;
    const latest = found.at(-1);
    const begins = ["declared", "witnessed"].includes(event.type) && first !== latest?.first;
    if (latest && !begins) latest.events.push(event);
    else found.push({ first, events: [event] });
  }
  return found;
}
