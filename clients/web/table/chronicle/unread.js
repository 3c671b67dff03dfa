/** The talk that this person has not read. It is remembered across visits. */

import { el } from "../../dom.js";
import { complain } from "../../overlays.js";
import { readStored, writeStored } from "../../storage.js";
import { commandsOf } from "./entries.js";

/** @import { Row } from "../../connection.js" @import { TableState } from "../state.js" */

/** The end of the chronicle shows at least this many entries. */
const IN_SIGHT = 3;
/** How far before the rows at hand a missed whisper is looked for. */
const MOST_SEARCHED = 5000;

export class Unread {
  #table;
  #draw;
  #name;
  /** The latest row when the chronicle was last in sight. */
  #read;
  /** Whispers have been looked for up to this row. @type {number | null} */
  #searched;
  /** @type {Map<number, Row>} */
  #whispers = new Map();
  #searching = false;

  /** @param {TableState} table @param {() => void} draw */
  constructor(table, draw) {
    const { view, seat, pin } = table.connection;
    this.#table = table;
    this.#draw = draw;
    this.#name = `read.${view.table.id}.${seat}`;
    const stored = readStored(this.#name);
    this.#searched = stored === null ? null : Math.min(stored, pin.seq);
    this.#read = this.#searched ?? pin.seq;
    document.addEventListener("visibilitychange", draw);
  }

  /** The count of unread talk, for the chronicle's tab. A whisper is told apart from other talk. */
  badge() {
    this.#gather();
    const whispers = this.#whispers.size;
    const talk = this.#table.recent.filter(
      ({ seq, event }) => seq > this.#read && event?.type === "said",
    ).length;
    if (whispers)
      return el(
        "span",
        { class: "badge whispered" },
        whispers > 1 ? `${whispers} whispers` : "whisper",
      );
    return (
      talk > 0 && el("span", { class: "badge" }, talk, el("span", { class: "unseen" }, " waiting"))
    );
  }

  /** Mark talk as read, as the chronicle is drawn. Returns a notice of the whispers that its end
   * does not show.
   * @param {boolean} atEnd */
  look(atEnd) {
    this.#gather();
    if (atEnd && !document.hidden) {
      this.#read = this.#table.connection.pin.seq;
      for (const { seq } of commandsOf(this.#table.recent).slice(-IN_SIGHT).flat())
        this.#whispers.delete(seq);
    }
    this.#store();
    const missed = [...this.#whispers.values()].sort((a, b) => a.seq - b.seq);
    const onclick = () => {
      this.#whispers.clear();
      this.#draw();
    };
    return (
      missed.length > 0 &&
      el(
        "section",
        { class: "missed notice", "aria-label": "Whispers that you missed" },
        el(
          "div",
          { tabindex: 0 },
          missed.map(({ seq, text }) => el("p", { key: seq }, text)),
        ),
        el("button", { class: "small", onclick }, "Got it"),
      )
    );
  }

  #store() {
    if (this.#searching) return;
    const upTo = Math.min(this.#read, ...[...this.#whispers.keys()].map((seq) => seq - 1));
    if (upTo !== readStored(this.#name)) writeStored(this.#name, upTo);
  }

  #gather() {
    const { recent } = this.#table;
    const [first, last] = [recent[0]?.seq, recent.at(-1)?.seq];
    if (!first || !last) return;
    const after = this.#searched ?? first - 1;
    this.#searched = last;
    this.#note(recent.filter(({ seq }) => seq > after));
    if (after < first - 1) this.#searchBack(Math.max(after, first - MOST_SEARCHED), first - 1);
    this.#store();
  }

  /** @param {number} after @param {number} until */
  async #searchBack(after, until) {
    this.#searching = true;
    this.#note((await this.#table.rows(after, until).catch(complain)) ?? []);
    this.#searching = false;
    this.#draw();
  }

  /** @param {Row} row */
  #forgetBefore(row) {
    for (const seq of this.#whispers.keys()) if (seq < row.seq) this.#whispers.delete(seq);
  }

  /** The referee overhears every whisper, but misses only those meant for them. @param {Row[]} rows */
  #note(rows) {
    const { seat } = this.#table.connection;
    for (const row of rows) {
      const { type, to, seat: speaker } = row.event ?? {};
      // What came before a fork or an import was for the old table.
      if (type === "continued") this.#forgetBefore(row);
      if (type !== "said" || !to || speaker.id === seat) continue;
      if (!to.length || to.some((/** @type {{id: string}} */ { id }) => id === seat))
        this.#whispers.set(row.seq, row);
    }
  }
}
