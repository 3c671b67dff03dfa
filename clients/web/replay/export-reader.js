/** An export as a log to read. This browser verifies it; the server only folds and words it. */

import { dial, Refusal } from "../wire.js";
import { BadLog } from "./chain.js";
import { decoded, firstFault, readExport } from "./export-format.js";
import { PAGE, proofOf } from "./reader.js";

/** @import { Json, Pin } from "../connection.js" */
/** @import { Proof, Reader } from "./reader.js" */

/** So many characters always fit a frame. */
const PART = 30_000;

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
 * @param {Uint8Array} bytes @returns {Promise<Reader & {role: string}>} */
export async function openExport(bytes) {
  const log = readExport(bytes);
  await exportProof(log, [])(() => {});

  const text = decoded(bytes);
  let line = new Line(text);
  const { view } = await line.welcome;
  /** @type {Reader["ask"]} */
  async function ask(what, args = {}) {
    // The server forgets an export with its connection, as when a phone sleeps.
    if (line.closed) line = new Line(text);
    await line.welcome;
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
 * @param {Uint8Array} bytes @param {Json} fields Of the `fork` frame. */
export async function restoreExport(bytes, fields) {
  readExport(bytes); // So that a file of another kind is never sent.
  const line = new Line(decoded(bytes));
  await line.welcome;
  return line.request({ type: "fork", ...fields }).finally(() => line.close());
}

/** One socket, on which the server holds one export. */
class Line {
  closed = false;
  #socket = dial(location.origin);
  #sent = 0;
  /** @type {Map<string, (reply: Json) => void>} */
  #unanswered = new Map();

  /** @param {string} text */
  constructor(text) {
    const opened = new Promise((resolve) => {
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
    this.welcome = opened.then(() => this.#upload(text));
    this.welcome.catch(() => this.#socket.close());
  }

  close() {
    this.#socket.close();
  }

  /** @param {Json} frame @returns {Promise<Json>} */
  async request(frame) {
    for (;;) {
      const id = String(this.#sent++);
      /** @type {Json} */
      const reply = await new Promise((settle) => {
        if (this.closed) return settle(LOST);
        this.#unanswered.set(id, settle);
        this.#socket.send(JSON.stringify({ ...frame, id }));
      });
      this.#unanswered.delete(id);
      if (reply.type !== "error") return reply;
      // The limit on new tables can take minutes to lift, which people must be told.
      if (reply.code !== "rate_limited" || frame.type === "fork") throw new Refusal(reply);
      await new Promise((resume) => setTimeout(resume, reply.retry_after_ms));
    }
  }

  /** @param {string} text */
  async #upload(text) {
    for (let start = 0; ; ) {
      // A character of two code units must not be cut in half.
      const end = start + PART + ((text.codePointAt(start + PART - 1) ?? 0) > 0xffff ? -1 : 0);
      const more = end < text.length;
      const reply = await this.request({ type: "open", text: text.slice(start, end), more });
      if (!more) return reply;
      start = end;
    }
  }
}

const LOST = { type: "error", code: "unavailable", message: "The server cannot be reached." };
