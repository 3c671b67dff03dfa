/** The export format: JSON Lines, a header, one row for each event, and then any pictures. */

import { after, BadLog, genesis, isHex, leafOf } from "./chain.js";

/**
 * @typedef {import("./chain.js").Row} Row
 * @typedef {{table: string, origin: string, role: string, seat: string | null, seq: number,
 *   head: string, pictures?: number}} Header
 */

const FORMAT = "rollbook-log";
const VERSION = 2;
const DEEPEST = 200;

/**
 * Read an export, however an editor, a shell or `jq` has saved it since.
 * @param {Uint8Array} bytes @returns {{header: Header, rows: Row[]}}
 */
export function readExport(bytes) {
  const values = jsonValues(decoded(bytes));
  const first = values.next();
  if (first.done) throw new BadLog("The file is empty");
  const header = checkedHeader(...first.value);
  const [rows, pictures] = [/** @type {Row[]} */ ([]), new Set()];
  for (const [line, value] of values) {
    // Pictures are no part of the chain. The server checks each, as it opens the export.
    if (value?.picture === undefined) rows.push(checkedRow(line, value));
    else pictures.add(value.picture);
  }
  const missing = (header.pictures ?? 0) - pictures.size;
  if (missing > 0)
    throw new BadLog(`This export is cut short: it lacks ${missing} of its pictures`);
  return { header, rows };
}

/**
 * An edit shows only later, at a head or a revealed secret. The rows' `check`s, which prove
 * nothing, say where it is.
 * @param {{header: Header, rows: Row[]}} log @param {BadLog} fault
 */
export function firstFault({ header, rows }, fault) {
  const before = rows.slice(0, fault.seq === null ? undefined : Math.max(0, fault.seq - 1));
  const edited = before.find((row) => row.check && !leafOf(row).startsWith(row.check));
  if (!edited || leadsToHead(header, rows)) return fault;
  return new BadLog("it has been changed since it was exported", { seq: edited.seq });
}

/** @param {Header} header @param {Row[]} rows */
function leadsToHead({ origin, head }, rows) {
  try {
    return rows.reduce((pin, row) => after(pin, row), genesis(origin)).head === head;
  } catch {
    return false;
  }
}

/** @param {unknown} value */
const isSeq = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

/** @param {number} line @param {any} header @returns {Header} */
function checkedHeader(line, header) {
  if (header?.format !== FORMAT) {
    throw new BadLog(`this is not an export, which begins {"format":"${FORMAT}", …`, { line });
  }
  const { version, table, origin, role, seat, seq, head } = header;
  if (!isSeq(version) || version < 1) {
    throw new BadLog("the header's version must be a whole number from 1", { line });
  }
  if (version > VERSION) {
    throw new BadLog(`This export needs a newer Rollbook, one that reads log format ${version}`);
  }
  const names = [table, origin, role, seat === null ? "" : seat];
  if (names.some((name) => typeof name !== "string") || !isSeq(seq) || !isHex(head, 32)) {
    throw new BadLog("not a valid header", { line });
  }
  return header;
}

/** @param {number} line @param {any} row @returns {Row} */
function checkedRow(line, row) {
  const { seq, public: open, salt, event, leaf } = row ?? {};
  const fits = {
    seq: isSeq(seq),
    public: typeof open === "boolean",
    salt: (salt ?? null) === null || isHex(salt, 16),
    event: typeof (event ?? null) === "object" && !Array.isArray(event),
    leaf: (leaf ?? null) === null || isHex(leaf, 32),
  };
  const [bad] = Object.entries(fits).find(([, fine]) => !fine) ?? [];
  if (bad) throw new BadLog(`not a valid row: see its ${bad}`, { line });
  return row;
}

/** @param {Uint8Array} bytes */
export function decoded(bytes) {
  // An export begins with ASCII, so without a byte-order mark UTF-16 shows in a zero byte.
  const [first, second] = bytes;
  const big = first === 0xfe || first === 0;
  const encoding = big ? "utf-16be" : first === 0xff || second === 0 ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    const [before] = new TextDecoder(encoding).decode(bytes).split("\ufffd", 1);
    const line = before.split("\n").length;
    throw new BadLog(`this is not ${encoding.toUpperCase()} text; save the file as UTF-8`, {
      line,
    });
  }
}

/**
 * Each value with its line. One may span lines, and all may be wrapped in an array.
 * JSON.parse alone would not do: it cannot tell where a value ends, and it lets a key stand twice,
 * so that a person reading the file might see one value and the hash another.
 * @param {string} text @returns {Generator<[number, any], void>}
 */
function* jsonValues(text) {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS tools end a file with Ctrl-Z.
  const tokens = /("[^"\\\n]*(?:\\.[^"\\\n]*)*")(\s*:)?|[[\]{}\n"]|[^\s[\]{}",\x1a]+/g;
  /** The keys so far of each object or array that is open. @type {Set<string>[]} */
  const open = [];
  let [line, firstLine, start] = [1, 1, 0];
  /** @param {string} reason */
  const fault = (reason) => new BadLog(reason, { line: firstLine });
  /** @param {string} json */
  const parsed = (json) => {
    try {
      return JSON.parse(json);
    } catch {
      throw fault("this is not JSON");
    }
  };

  for (const { 0: token, 1: string, 2: colon, index } of text.matchAll(tokens)) {
    if (token === "\n") {
      line++;
      continue;
    }
    if (!open.length) [firstLine, start] = [line, index];
    if (string) {
      const words = string.includes("\\") ? parsed(string) : string.slice(1, -1);
      if (/\p{Surrogate}/u.test(words)) throw fault("a text holds half of a surrogate pair");
      if (colon && open.at(-1)?.has(words)) throw fault("an object has the same key twice");
      if (colon) open.at(-1)?.add(words);
      if (colon) line += colon.split("\n").length - 1;
    } else if (token === "{" || token === "[") {
      if (open.push(new Set()) > DEEPEST) throw fault("it is nested too deeply");
    } else if (token === "}" || token === "]") {
      open.pop();
    } else if (/^(-?\d[\d.e+-]*|NaN|-?Infinity)$/i.test(token) && !Number.isInteger(+token)) {
      throw fault(`${token.slice(0, 20)} is not a whole number`);
    }
    if (open.length) continue;
    const value = parsed(text.slice(start, index + token.length));
    for (const item of Array.isArray(value) ? value : [value]) yield [firstLine, item];
  }
  if (open.length) throw fault("this is not JSON: it is cut short");
}
