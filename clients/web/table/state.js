/** The table's state in this page: what there is to draw, and how moves are made. */

import { openArguments, suggestedArguments } from "../forms/fields.js";
import { openMoveForm } from "../forms/move-form.js";
import { askForDice } from "../forms/real-dice.js";
import { complain } from "../overlays.js";
import { followPictures } from "../pictures/handouts.js";
import { readStored } from "../storage.js";
import { Refusal } from "../wire.js";
import { Unread } from "./chronicle/unread.js";
import { wanted } from "./moves/offers.js";
import { livingOf } from "./party/sheet.js";
import { Outbox } from "./sending/outbox.js";
import { showTaken } from "./sending/taps.js";
import { moveInWords } from "./sending/unsent.js";
import { checkBeforeNextTurn } from "./shell/whose-move.js";

/**
 * @import { Ack, Connection, Extras, Json, Pin, Row, Subscription } from "../connection.js"
 * @import { Offer, Table, Unavailable } from "../panel.js"
 */

/** How many of the latest rows are kept at hand. */
export const RECENT = 300;

/** @implements {Table} */
export class TableState {
  /** @type {Json} */
  view;
  /** @type {Json | null} */
  sheets = null;
  /** @type {Table["awaited"]} */
  awaited = { line: "", yours: false, waits: [] };
  /** @type {Offer[]} */
  offers = [];
  /** @type {Unavailable[]} */
  unavailable = [];
  /** @type {Row[]} */
  recent = [];
  /** @type {{seat: string | null, role: string}} */
  me;
  /** Whether the referee is looking at another seat's view. */
  lookingOn = false;
  connection;
  outbox;
  earlierPin;
  show;
  #page;
  /** The seat whose view is wanted. @type {string | null} */
  #wanted;
  /** For each row that an undo has touched, the latest word on it.
   * @type {Map<number, {by: number, undone: boolean}>} */
  #undos = new Map();
  /** What the server has been asked to push, as JSON. */
  #subscribed = "";
  /** The projections that are drawn. @type {Json | null} */
  #taken = null;
  #stale = false;
  #onlyGlanced = false;
  #fetching = false;
  #keepsEveryOffer = false;
  #hasEveryOffer = false;
  /** The row as of which the page is drawn. The connection may be further on. */
  #drawnAt;
  /** The row as of which a move was last refused. Whoever tries again has been told the news. */
  #refusedAt = 0;

  /**
   * @param {Connection} connection One that has joined.
   * @param {Pin | undefined} earlierPin
   * @param {{draw: () => void, show: (panel: string) => void,
   *   made: (move: string, args: Json, ack: Ack) => void}} page
   */
  constructor(connection, earlierPin, page) {
    this.connection = connection;
    this.outbox = new Outbox(connection);
    this.#drawnAt = connection.pin.seq;
    this.earlierPin = earlierPin;
    this.view = connection.view;
    this.me = { seat: connection.seat, role: connection.role };
    this.#wanted = connection.seat;
    this.#page = page;
    this.show = page.show;
    this.unread = new Unread(this, page.draw);
    followPictures(connection);
    connection.on("update", ({ events, changed }) => {
      this.#noteUndos(events);
      this.recent = [...this.recent, ...events].slice(-RECENT);
      if (changed) this.refresh();
      else page.draw();
    });
    connection.on("projections", () => {
      if (!this.#fetching && connection.projections !== this.#taken) this.refresh();
    });
    let skipped = false;
    connection.on("skipped", (pin) => {
      // The Verify tab checks the log against it, since the rows after it were not seen.
      this.earlierPin = pin;
      skipped = true;
    });
    connection.on("welcome", ({ resumed }) => {
      if (resumed && !skipped) this.refresh();
      else this.start();
      skipped = false;
    });
    connection.on("presence", page.draw);
    document.addEventListener("visibilitychange", () => this.#behind && this.refresh());
  }

  /** Fetch everything, as at a first visit. */
  async start() {
    this.recent = [];
    this.#undos.clear();
    this.#refusedAt = 0;
    const { seq } = this.connection.pin;
    const before = await this.rows(Math.max(0, seq - RECENT), seq);
    this.recent = [...before, ...this.recent].slice(-RECENT);
    await this.refresh();
  }

  /** The rows after one, up to another. @param {number} after @param {number} until */
  async rows(after, until) {
    /** @type {Row[]} */
    const rows = [];
    for (let more = true; more && after + rows.length < until; ) {
      const from = after + rows.length;
      const page = await this.connection.query("events", { after: from, limit: until - from });
      rows.push(...page.events);
      more = page.more;
    }
    this.#noteUndos(rows);
    return rows;
  }

  /** Whether a command has been undone. Pages are read back from the end, so any undo of a row
   * is known before the row is.
   * @param {Row[]} rows One command's. */
  isUndone(rows) {
    return rows.some(({ seq }) => this.#undos.get(seq)?.undone);
  }

  /** Those that belong to the view being drawn. @param {Row[]} rows */
  readable(rows) {
    if (!this.lookingOn) return rows;
    return rows.filter((row) => row.public || row.event?.audience.includes(this.me.seat));
  }

  /** @param {Row[]} rows */
  #noteUndos(rows) {
    for (const { seq: by, event } of rows) {
      if (event?.type !== "restored") continue;
      const { retracted = [], reinstated = [] } = event;
      const undone = new Set(retracted);
      for (const seq of [...retracted, ...reinstated]) {
        if (by > (this.#undos.get(seq)?.by ?? 0))
          this.#undos.set(seq, { by, undone: undone.has(seq) });
      }
    }
  }

  /** Show the referee what a seat sees. @param {string | null} seat */
  lookAs(seat) {
    this.#wanted = seat;
    this.refresh();
  }

  /** Have every offer pushed, for a panel that draws more than the main offers.
   * @param {boolean} keep */
  keepEveryOffer(keep) {
    const anew = keep && !this.#keepsEveryOffer;
    this.#keepsEveryOffer = keep;
    if (anew && this.offers.length) this.refresh();
  }

  /** @type {Table["everyOffer"]} */
  async everyOffer() {
    const atHand = !this.offers.length || (this.#hasEveryOffer && this.settledAt !== null);
    if (atHand) return this.offers;
    return this.#dated(await this.connection.query("moves")).offers;
  }

  /** Offers, each with the row as of which it was made.
   * @param {Json} listed @returns {{offers: Offer[], unavailable: Unavailable[]}} */
  #dated({ moves, overridable, unavailable }) {
    const asOf = this.connection.pin.seq;
    const dated = (/** @type {Offer} */ offer) => ({ ...offer, asOf });
    return {
      offers: [...moves, ...overridable].map(dated),
      unavailable: unavailable.map((/** @type {Unavailable} */ entry) => ({
        ...entry,
        remedies: entry.remedies.map(dated),
      })),
    };
  }

  /** Take in what is drawn. It has come with the update, unless the page now wants other things. */
  async refresh() {
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        this.#onlyGlanced = document.hidden && Boolean(this.sheets);
        await (this.#onlyGlanced ? this.#glance() : this.#fetch());
        if (this.#stale) this.#page.draw();
      }
    } catch (error) {
      if (!this.connection.ended) complain(error);
    }
    this.#fetching = false;
    this.#page.draw();
  }

  /** @param {Subscription} wanted */
  async #subscribe(wanted) {
    const { connection } = this;
    if (JSON.stringify(wanted) !== this.#subscribed || !connection.projections) {
      await connection.subscribe(wanted);
      this.#subscribed = JSON.stringify(wanted);
    }
  }

  /** All that a hidden tab needs for its title and its buzz. */
  async #glance() {
    if (this.lookingOn) return;
    await this.#subscribe({ awaited: true });
    this.#taken = this.connection.projections;
    if (!this.#taken) return;
    this.awaited = this.#taken.awaited;
    this.view = this.connection.view;
  }

  async #fetch() {
    const { connection } = this;
    // The seat that the referee was looking through may have been removed.
    if (this.#wanted && !connection.view.seats[this.#wanted]) this.#wanted = connection.seat;
    const seat = this.#wanted;
    if (seat !== connection.seat) return this.#fetchAs(seat);
    const every = this.#keepsEveryOffer;
    const creating = connection.role === "player" && !livingOf(connection.view, seat).length;
    await this.#subscribe({ sheets: true, awaited: true, moves: every ? {} : wanted(creating) });
    this.#taken = connection.projections;
    if (!this.#taken) return; // The line was lost again, and the next welcome brings us back here.
    const { sheets, awaited, moves } = this.#taken;
    this.#take(seat, { view: connection.view, sheets, awaited, ...this.#dated(moves) });
    this.#hasEveryOffer = every;
  }

  /** Another seat's view is not pushed, so it is asked for after each change.
   * @param {string | null} seat */
  async #fetchAs(seat) {
    const ask = (/** @type {string} */ what) => this.connection.query(what, { seat });
    const [{ view }, sheets, awaited] = await Promise.all([
      ask("view"),
      ask("sheets"),
      ask("awaited"),
      this.#subscribe({}),
    ]);
    this.#taken = this.connection.projections;
    this.#take(seat, { view, sheets, awaited, offers: [], unavailable: [] });
  }

  /** @param {string | null} seat
   * @param {Pick<TableState, "view" | "sheets" | "awaited" | "offers" | "unavailable">} drawn */
  #take(seat, drawn) {
    const { connection } = this;
    Object.assign(this, drawn);
    this.me = { seat, role: seat ? this.view.seats[seat].role : connection.role };
    this.lookingOn = seat !== connection.seat;
    this.#drawnAt = connection.pin.seq;
  }

  /** The row up to which everything has been fetched, or null while more is on its way. */
  get settledAt() {
    return this.#fetching || this.#behind ? null : this.connection.pin.seq;
  }

  get #behind() {
    return this.#stale || this.#onlyGlanced;
  }

  /** Whether the table lets this seat type in dice. */
  get mayUseRealDice() {
    const allowed = this.view.table.options.physical_dice ?? "everyone";
    return allowed === "everyone" || allowed === this.connection.role;
  }

  /** @type {Table["play"]} */
  play(move, args = {}, extras = {}) {
    return this.#post(move, args, extras);
  }

  /** Send the moves that an earlier load of the page left unanswered. */
  resend() {
    for (const { queued, answer } of this.outbox.resume())
      answer.then((ack) => this.#page.made(queued.move, queued.args, ack), complain);
  }

  /** @param {string} move @param {Json} args @param {Extras} extras
   * @param {Offer & {asOf?: number}} [offer] With the row as of which it was fetched. */
  async #post(move, args, extras, offer) {
    // An offer may have been on show, in a form or over the dice, while the game went on.
    const as_of = Math.max(offer?.asOf ?? this.#drawnAt, this.#refusedAt);
    const words = moveInWords(this.view, move, args, offer);
    try {
      const ack = await showTaken(
        this.outbox.post({ move, args, extras: { as_of, ...extras }, words }),
      );
      this.#page.made(move, args, ack);
      return ack;
    } catch (error) {
      if (error instanceof Refusal && error.code === "refused")
        this.#refusedAt = this.connection.pin.seq;
      throw error;
    }
  }

  /** @type {Table["make"]} */
  make(offer, args = {}, extras = {}) {
    const command = { ...suggestedArguments(offer.schema), ...offer.args, ...args };
    const send = (dice = {}) => this.#post(offer.move, command, { ...extras, ...dice }, offer);
    if (!(offer.rolls && this.mayUseRealDice && readStored("real-dice"))) return send();
    return askForDice(
      this,
      offer.label,
      { move: offer.move, args: command, override: extras.override },
      send,
    );
  }

  /** @type {Table["begin"]} */
  begin(offer, args = {}) {
    // Only the referee can take a retirement back, so its form stands in for "Are you sure?".
    const grave = offer.refusal || offer.move === "retire";
    if (grave || openArguments(offer.schema, args).some(({ required }) => required)) {
      openMoveForm(this, offer, { settled: args });
      return;
    }
    checkBeforeNextTurn(this, offer, () => this.make(offer, args).catch(complain));
  }
}
