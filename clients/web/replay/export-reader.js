/** An export as a log to read. This browser verifies it; the server only folds and words it. */

import { Delivery } from "../uploads.js";
import { dial, Refusal } from "../wire.js";
import { BadLog } from "./chain.js";
import { decoded, firstFault, readExport } from "./export-format.js";
import { PAGE, proofOf } from "./reader.js";

/** @import { Json, Pin } from "../connection.js" */
/** @import { Progress, Sending } from "../uploads.js" */
/** @import { Proof, Reader } from "./reader.js" */

/** @param {ReturnType<typeof readExport>} log @param {Pin[]} pins @returns {Proof} */
export function exportProof(log, pins) {
  /** @param {number} after */
  async function nextRows(after) {
    await new Promise((resume) => setTimeout(resume));
    return log.rows.slice(after, after + PAGE);
  }
  const proof = proofOf(log.header.origin, pins, () => log.header, nextRows);
  return (progress) =>
    proof(progress).catch((error) => {
      throw error instanceof BadLog ? firstFault(log, error) : error;
    });
}

/** Verify an export, and open it for reading. It rejects with BadLog, and sends nothing, if the
 * file does not verify.
 * @param {Uint8Array} bytes @param {Progress} [onprogress]
 * @returns {Promise<Reader & {role: string}>} */
export async function openExport(bytes, onprogress) {
  const log = readExport(bytes);
  await exportProof(log, [])(() => {});

  const file = new Blob([decoded(bytes)]);
  let line = await Line.opening({ file, onprogress });
  const { view } = line.welcome;
  /** @type {Promise<Line> | undefined} */
  let reopening;
  /** @type {Reader["ask"]} */
  async function ask(what, args = {}) {
    // The server forgets an export with its connection, as when a phone sleeps.
    if (line.closed) {
      reopening ??= Line.opening({ file }).finally(() => (reopening = undefined));
      line = await reopening;
    }
    return (await line.request({ type: "query", what, args })).data;
  }
  return {
    ask,
    view,
    end: log.header,
    role: log.header.role,
    proof: (pins) => exportProof(log, pins),
  };
}

/** Make a new table of a referee's export.
 * @param {Uint8Array} bytes @param {Json} fields Of the `fork` frame.
 * @param {Progress} [onprogress] */
export async function restoreExport(bytes, fields, onprogress) {
  readExport(bytes); // So that a file of another kind is never sent.
  const line = await Line.opening({ file: new Blob([decoded(bytes)]), onprogress });
  return line.request({ type: "fork", ...fields }).finally(() => line.close());
}

/** One socket, on which the server holds one export. */
class Line {
  closed = false;
  /** @type {Json} */
  welcome = {};
  #socket = dial(location.origin);
  #opened;
  #sent = 0;
  /** @type {Map<string, (reply: Json) => void>} */
  #unanswered = new Map();

  /** Send an export. If the socket is lost on the way, another goes on from where it had got.
   * @param {Sending} sending */
  static async opening(sending) {
    const delivery = new Delivery({ type: "open", id: "open" }, sending);
    for (let tries = 1; ; tries++) {
      const line = new Line();
      try {
        line.welcome = await line.#deliver("open", delivery);
        return line;
      } catch (error) {
        line.close();
        const lost = error instanceof Refusal && error.details === LOST;
        if (!lost || tries === MOST_TRIES) throw error;
        await new Promise((resume) => setTimeout(resume, 500 * tries));
      }
    }
  }

  constructor() {
    this.#opened = new Promise((resolve) => {
      this.#socket.onopen = resolve;
      this.#socket.onclose = () => {
        this.closed = true;
        for (const settle of this.#unanswered.values()) settle(LOST);
        resolve(null);
      };
    });
    this.#socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      this.#unanswered.get(reply.id)?.(reply);
    };
  }

  close() {
    this.#socket.close();
  }

  /** @param {Json} frame */
  request(frame) {
    const id = String(this.#sent++);
    // The limit on new tables can take minutes to lift, which people must be told.
    return this.#deliver(id, new Delivery({ ...frame, id }, {}), frame.type !== "fork");
  }

  /** @param {string} id @param {Delivery} delivery @param {boolean} patient
   * @returns {Promise<Json>} */
  async #deliver(id, delivery, patient = true) {
    await this.#opened;
    for (;;) {
      const message = await delivery.next();
      /** @type {Json} */
      const reply = await new Promise((settle) => {
        if (this.closed) return settle(LOST);
        this.#unanswered.set(id, settle);
        this.#socket.send(message);
      });
      this.#unanswered.delete(id);
      if (delivery.goesOn(reply)) continue;
      if (reply.type !== "error") return reply;
      if (reply.code !== "rate_limited" || !patient) throw new Refusal(reply);
      await new Promise((resume) => setTimeout(resume, reply.retry_after_ms));
    }
  }
}

const MOST_TRIES = 4;
const LOST = { type: "error", code: "unavailable", message: "The server cannot be reached." };
