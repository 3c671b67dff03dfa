/** Checks witnessed rolls row by row, for the verifier and for a device at the table. */

import { BadLog, commandDigest, commitment, facesOf, sealOf, witnessedSecret } from "./chain.js";
import { checkShape } from "./shapes.js";

/**
 * @import { Pin, Row } from "./chain.js"
 * @typedef {Record<string, any>} Json
 * @typedef {object} Sealed A witnessed command, as far as it has been read.
 * @property {number} seq Of its declaration.
 * @property {Json} witnessed
 * @property {Json} [declared]
 * @property {Set<boolean>} rolled Whether it has had public (true) and restricted dice.
 */

/** Takes rows in order, from the start of any command. It throws BadLog at a fault. */
export class WitnessedDice {
  /** How many dice events have been worked out again from their key and their answers. */
  count = 0;
  /** The rows of those that are restricted. @type {Set<number>} */
  provedHidden = new Set();
  /** @type {{row: Row, after: Pin} | undefined} */
  #previous;
  /** The readable command that is being read, if it is witnessed. @type {Sealed | undefined} */
  #current;
  /** Those with rows that may yet be disclosed, in order. @type {Sealed[]} */
  #sealed = [];

  /** @param {Row} row @param {Pin} after The pin of the row before. */
  read(row, after) {
    const { seq, event } = row;
    if (event?.type === "declared") this.#endCommand();
    else if (event?.type === "witnessed") this.#witnessed(row, event);
    else if (event?.type === "disclosed") this.#disclosed(seq, event);
    else if (event?.type === "dice_rolled" && (this.#current || event.key != null)) {
      this.#rolled(this.#current, row, seq);
    }
    const sealed = this.#current;
    if (sealed && !event && this.#sealed.at(-1) !== sealed) this.#sealed.push(sealed);
    if (sealed && seq >= sealed.declared?.last) this.#endCommand();
    this.#previous = { row, after };
  }

  #endCommand() {
    const sealed = this.#current;
    this.#current = undefined;
    if (sealed?.witnessed.first_open && !sealed.rolled.has(true)) {
      throw new BadLog("the open dice that were sealed here are not shown", {
        seq: sealed.seq + 1,
      });
    }
  }

  /** @param {Row} row @param {any} witnessed */
  #witnessed({ seq, public: open }, witnessed) {
    checkShape(witnessed, seq);
    const first = this.#previous;
    if (!first || !open || (first.row.event && first.row.event.type !== "declared")) {
      throw new BadLog("a seal must be public, and come right after a declaration", { seq });
    }
    const seal = sealOf(first.after, first.row.public, witnessed);
    if (seal !== witnessed.seal || (witnessed.first_open && !first.row.public)) {
      throw new BadLog("the seal is not that of this place and these witnesses", { seq });
    }
    const sealed = { seq: first.row.seq, witnessed, rolled: new Set() };
    if (first.row.event) {
      declare(sealed, first.row, seq);
      this.#current = sealed;
    } else this.#sealed.push(sealed);
  }

  /** @param {Sealed | undefined} sealed @param {Row} row @param {number} seq The row to blame. */
  #rolled(sealed, row, seq) {
    /** @type {any} */
    const roll = row.event;
    /** @param {string} reason */
    const fault = (reason) => new BadLog(reason, { seq });
    checkShape(roll, seq);
    if (!sealed?.declared || !roll.key) {
      throw fault("dice have a key if, and only if, they are witnessed");
    }
    const { declared, witnessed, rolled } = sealed;
    if (this.provedHidden.has(row.seq)) return;
    if (roll.actor !== declared.actor || roll.id !== declared.id) {
      throw fault("these dice are not of the command that they follow");
    }
    if (rolled.has(row.public)) throw fault("one command rolls twice under one key");
    if (commitment(roll.key) !== (row.public ? witnessed.open : witnessed.hidden)) {
      throw fault("the key of these dice is not the one that was sealed");
    }
    if (`${facesOf(witnessedSecret(roll.key, witnessed), roll)}` !== `${roll.faces}`) {
      throw fault("these faces are not those of the key and the answers");
    }
    rolled.add(row.public);
    if (!row.public) this.provedHidden.add(row.seq);
    this.count++;
  }

  /** Check a disclosed row as if it had been readable. Its leaf is the caller's to check.
   * @param {number} seq @param {Json} disclosed */
  #disclosed(seq, disclosed) {
    checkShape(disclosed, seq);
    const { of, salt, event } = disclosed;
    const row = { seq: of, public: false, salt, event };
    const sealed = this.#sealed.findLast((each) => each.seq <= of);
    if (sealed && sealed.seq === of) declare(sealed, row, seq);
    // Without a seal and a declaration they prove nothing, and are not counted.
    else if (event.type === "dice_rolled" && of <= sealed?.declared?.last) {
      this.#rolled(sealed, row, seq);
    }
  }
}

/** @param {Sealed} sealed @param {Row} row @param {number} seq The row to blame. */
function declare(sealed, row, seq) {
  if (commandDigest(row) !== sealed.witnessed.command) {
    throw new BadLog("the command is not the one that was sealed", { seq });
  }
  checkShape({ ...row.event, type: "declared" }, seq);
  sealed.declared = row.event;
}
