/** Cuts a large request into parts, so that a slow line stays up and a lost one loses little. */

import { Refusal, randomId } from "./wire.js";

/**
 * @import { Json } from "./connection.js"
 * @typedef {(sent: number, size: number) => void} Progress In bytes that the server has.
 * @typedef {{file?: Blob, onprogress?: Progress}} Sending
 */

const PART_BYTES = 64 * 1024;
/** On a fast line, drawing the progress of every part would take longer than sending it. */
const PROGRESS_MS = 200;

/** A request on its way. It gives the message to send next, until a reply is the last. */
export class Delivery {
  #id;
  #key = randomId();
  /** @type {string | Blob} */
  #whole;
  #offset = 0;
  #onprogress;
  #toldAt = Date.now();

  /** @param {Json} frame @param {Sending} sending */
  constructor(frame, { file, onprogress }) {
    const text = JSON.stringify(frame);
    this.#id = frame.id;
    this.#onprogress = onprogress;
    if (file) this.#whole = new Blob([text, "\n", file]);
    else this.#whole = text.length > PART_BYTES ? new Blob([text]) : text;
  }

  /** A short request is given at once, so that it keeps its place among others.
   * @returns {string | Promise<ArrayBuffer>} */
  next() {
    const [whole, offset] = [this.#whole, this.#offset];
    if (typeof whole === "string") return whole;
    const header = { type: "part", id: this.#id, key: this.#key, size: whole.size, offset };
    const part = new Blob([JSON.stringify(header), "\n", whole.slice(offset, offset + PART_BYTES)]);
    return part.arrayBuffer().catch(() => {
      throw new Refusal({ code: "invalid", message: "That cannot be opened. Is it a folder?" });
    });
  }

  /** @param {Json} reply @returns {boolean} Whether the server asks for another part. */
  goesOn(reply) {
    if (typeof this.#whole === "string" || reply.type !== "uploaded") return false;
    this.#offset = reply.offset;
    const last = this.#offset + PART_BYTES >= this.#whole.size;
    if (last || Date.now() - this.#toldAt > PROGRESS_MS) {
      this.#toldAt = Date.now();
      // The last part has no reply of its own, and reading the whole may take a while.
      this.#onprogress?.(last ? this.#whole.size : this.#offset, this.#whole.size);
    }
    return true;
  }
}
