/** What the referee has dropped or pasted, and what the server made of each. */

import { messageOf } from "../overlays.js";
import { isPdf } from "./pages.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Table } from "../panel.js"
 */

/**
 * @typedef {object} Import
 * @property {number} id
 * @property {File | string} source
 * @property {Json} [reading] The answer to `preview`.
 * @property {[number, number]} [progress] The bytes sent so far, and all of them.
 * @property {string} [error]
 * @property {string} [kind] What the referee says that it is.
 * @property {string} [encoding] The encoding that the referee has named for a file.
 * @property {string} [pages] The pages that the referee has chosen of a PDF.
 * @property {string} [done] What came of loading it.
 * @property {string} [shownIn] The panel in which to see it then.
 */

const PAUSE_MS = 600;
const MOST_FILES = 30;
const MOST_MIB = 8;
const MOST_MIB_OF_A_PDF = 32;

export class Inbox {
  /** The newest is first. @type {Import[]} */
  imports = [];
  changed = () => {};
  #table;
  #count = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {File[]} files */
  async addFiles(files) {
    /** @type {Import[]} */
    const added = files.map((source) => ({ id: ++this.#count, source }));
    this.imports.unshift(...added);
    for (const each of added.slice(MOST_FILES)) each.error = `Bring ${MOST_FILES} files at a time.`;
    for (const each of added.slice(0, MOST_FILES)) await this.read(each);
  }

  /** A text takes the place of the last one, which it most likely corrects. @param {string} source */
  addText(source) {
    return this.read(this.#replaceText(source));
  }

  /** Mark the pasted text as changed.
   * The box has been edited, so its preview must not be loaded. It is made anew at the next pause.
   * @param {string} source */
  editText(source) {
    const stale = this.#text;
    if (!stale) return;
    const edited = Object.assign(this.#replaceText(source), { kind: stale.kind });
    if (!source.trim()) return this.discard(edited);
    this.changed();
    setTimeout(() => this.#text === edited && this.read(edited, edited.kind), PAUSE_MS);
  }

  /** The text that has not been loaded yet. */
  get #text() {
    return this.imports.find((each) => !each.done && typeof each.source === "string");
  }

  /** @param {string} source @returns {Import} */
  #replaceText(source) {
    const [added, stale] = [{ id: ++this.#count, source }, this.#text];
    this.imports = [added, ...this.imports.filter((each) => each !== stale)];
    return added;
  }

  /** @param {Import} unwanted */
  discard(unwanted) {
    this.imports = this.imports.filter((each) => each !== unwanted);
    this.changed();
  }

  /** @param {Import} item @param {string} [kind] */
  async read(item, kind) {
    Object.assign(item, { kind, reading: undefined, error: undefined, progress: undefined });
    const { encoding, pages } = item;
    const stillWanted = () =>
      item.kind === kind && item.encoding === encoding && item.pages === pages;
    this.changed();
    try {
      const { file, ...args } = argumentsFor(item.source);
      /** @param {[number, number]} progress */
      const onprogress = (...progress) => {
        item.progress = progress;
        this.changed();
      };
      const asked = { ...args, kind, encoding, pages };
      const reading = await this.#table.connection.query("preview", asked, { file, onprogress });
      if (stillWanted()) item.reading = reading;
    } catch (error) {
      if (stillWanted()) item.error = messageOf(error);
    }
    this.changed();
  }
}

/** A file goes as bytes, since only the server can tell its encoding. @param {File | string} source */
function argumentsFor(source) {
  const most = isPdf({ source }) ? MOST_MIB_OF_A_PDF : MOST_MIB;
  if (new Blob([source]).size > most * 2 ** 20)
    throw new Error(`A file of that kind may be at most ${most} MiB.`);
  if (typeof source === "string") return { text: source.toWellFormed() };
  return { name: source.name, file: source };
}
