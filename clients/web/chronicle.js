/** The chronicle: the server's sentence for each row that this viewer may read. */

import { el, find, notify } from "./dom.js";

const PAGE = 300;
/** Later rows of the same command repeat what these say. Typed-in dice are always shown. */
const DETAILS = new Set(["declared", "dice_rolled", "move_spent", "engaged"]);

function entry({ seq, public: open, event, text }) {
  const detail = DETAILS.has(event.type) && !event.on_behalf_of;
  const className = `${open ? "" : "secret"} ${detail ? "detail" : ""}`;
  const words = el("span", { title: event.rule }, text, !open && " (secret)");
  return el("li", { className }, el("small", {}, String(seq)), words);
}

const entries = (rows) => rows.filter((row) => row.event).map(entry);

export class Chronicle {
  #connection;
  #list = find("#chronicle ol");
  #scroll = find("#chronicle .scroll");
  #earlier = find("#chronicle button");
  /** The rows up to this one are not on the page. */
  #before = 0;
  #loading = {};

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#earlier.onclick = () => this.#loadEarlier();
  }

  /** Show the latest page of a log that ends at `seq`. @param {number} seq */
  async restart(seq) {
    this.#list.replaceChildren();
    this.#before = seq;
    await this.#loadEarlier();
    this.#scroll.scrollTop = this.#scroll.scrollHeight;
  }

  /** @param {any[]} rows */
  add(rows) {
    const scroll = this.#scroll;
    const following = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 60;
    this.#list.append(...entries(rows));
    if (following) scroll.scrollTop = scroll.scrollHeight;
  }

  async #loadEarlier() {
    const loading = (this.#loading = {});
    const until = this.#before;
    const from = Math.max(0, until - PAGE);
    const rows = [];
    this.#earlier.hidden = true;
    try {
      for (let after = from; after < until; after = rows.at(-1).seq) {
        const page = await this.#connection.query("events", { after, limit: until - after });
        if (loading !== this.#loading) return;
        rows.push(...page.events);
      }
      this.#list.prepend(...entries(rows));
      this.#before = from;
    } catch (error) {
      notify(error.message);
    }
    this.#earlier.hidden = this.#before === 0;
  }
}
