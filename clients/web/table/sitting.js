/** One person's time at a table: what there is to draw, and how moves are made. */

import { openArguments } from "../forms/fields.js";
import { openMoveForm } from "../forms/move-form.js";
import { askForDice } from "../forms/real-dice.js";
import { recall } from "../memory.js";
import { complain, toast } from "../overlays.js";
import { wanted } from "./offers.js";
import { post } from "./outbox.js";
import { livingOf } from "./sheet.js";
import { checkBeforeNextTurn } from "./whose-move.js";

/**
 * @import { Ack, Connection, Json, Pin, Row } from "../connection.js"
 * @import { Offer, Table } from "../panel.js"
 */

/** How many of the latest rows are kept at hand. */
export const RECENT = 300;

/** @implements {Table} */
export class Sitting {
  /** @type {Json} */
  view;
  /** @type {Json | null} */
  sheets = null;
  /** @type {Table["awaited"]} */
  awaited = { line: "", yours: false, waits: [] };
  /** @type {Offer[]} */
  offers = [];
  /** @type {Row[]} */
  recent = [];
  /** @type {{seat: string | null, role: string}} */
  me;
  /** Whether the referee is looking at another seat's view. */
  lookingOn = false;
  connection;
  earlierPin;
  show;
  #page;
  /** The seat whose view is wanted. @type {string | null} */
  #wanted;
  /** For each row that an undo has touched, the latest word on it.
   * @type {Map<number, {by: number, undone: boolean}>} */
  #undos = new Map();
  #stale = false;
  #onlyGlanced = false;
  #fetching = false;
  #keepsEveryOffer = false;
  #hasEveryOffer = false;
  /** The one-tap moves that are on their way, so that a double tap makes one. @type {Set<string>} */
  #sending = new Set();

  /**
   * @param {Connection} connection One that has joined.
   * @param {Pin | undefined} earlierPin
   * @param {{draw: () => void, show: (panel: string) => void,
   *   made: (move: string, args: Json, ack: Ack) => void}} page
   */
  constructor(connection, earlierPin, page) {
    this.connection = connection;
    this.earlierPin = earlierPin;
    this.view = connection.view;
    this.me = { seat: connection.seat, role: connection.role };
    this.#wanted = connection.seat;
    this.#page = page;
    this.show = page.show;
    connection.on("update", ({ events, changed }) => {
      this.#noteUndos(events);
      this.recent = [...this.recent, ...events].slice(-RECENT);
      if (changed) this.refresh();
      else page.draw();
    });
    connection.on("welcome", ({ resumed }) => (resumed ? this.refresh() : this.start()));
    connection.on("presence", page.draw);
    document.addEventListener("visibilitychange", () => this.#behind && this.refresh());
  }

  /** Fetch everything, as at a first visit. */
  async start() {
    this.recent = [];
    this.#undos.clear();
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

  /** Pages are read back from the end, so any undo of a row is known before the row is.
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

  /** For a panel that draws more than the main offers. @param {boolean} keep */
  keepEveryOffer(keep) {
    const anew = keep && !this.#keepsEveryOffer;
    this.#keepsEveryOffer = keep;
    if (anew && this.offers.length) this.refresh();
  }

  /** @type {Table["everyOffer"]} */
  async everyOffer() {
    const atHand = !this.offers.length || (this.#hasEveryOffer && this.settledAt !== null);
    return atHand ? this.offers : this.#offers({});
  }

  /** @param {Json} args @returns {Promise<Offer[]>} */
  async #offers(args) {
    const { moves, overridable } = await this.connection.query("moves", args);
    return [...moves, ...overridable];
  }

  /** One round of queries at a time, however fast updates come, and none that nobody would see. */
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

  /** All that a hidden tab needs for its title and its buzz. */
  async #glance() {
    if (this.lookingOn) return;
    this.awaited = await this.connection.query("awaited");
    this.view = this.connection.view;
  }

  async #fetch() {
    const { connection } = this;
    const seat = this.#wanted;
    const lookingOn = seat !== connection.seat;
    const every = this.#keepsEveryOffer;
    const creating = connection.role === "player" && !livingOf(connection.view, seat).length;
    const [awaited, sheets, offers, theirs] = await Promise.all([
      connection.query("awaited", lookingOn ? { seat } : {}),
      connection.query("sheets", lookingOn ? { seat } : {}),
      seat && !lookingOn ? this.#offers(every ? {} : wanted(creating)) : [],
      lookingOn && connection.query("view", { seat }),
    ]);
    this.view = theirs ? theirs.view : connection.view;
    this.me = { seat, role: seat ? this.view.seats[seat].role : connection.role };
    this.offers = offers;
    this.#hasEveryOffer = every;
    this.sheets = sheets;
    this.awaited = awaited;
    this.lookingOn = lookingOn;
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
  async play(move, args = {}, extras = {}) {
    const ack = await post(this.connection, { move, args, extras });
    this.#page.made(move, args, ack);
    return ack;
  }

  /** @type {Table["make"]} */
  make(offer, args = {}, extras = {}) {
    const send = (dice = {}) =>
      this.play(offer.move, { ...offer.args, ...args }, { ...extras, ...dice });
    // An offer with odds has been tried out, so if it names no first roll then it has none.
    const rolls = offer.rolls && (offer.first_roll || offer.move !== "answer");
    return rolls && this.mayUseRealDice && recall("real-dice") ? askForDice(offer, send) : send();
  }

  /** @type {Table["begin"]} */
  begin(offer, args = {}) {
    if (offer.refusal || openArguments(offer.schema, args).some(({ required }) => required)) {
      openMoveForm(this, offer, { settled: args });
      return;
    }
    checkBeforeNextTurn(this, offer, () => this.#tap(offer, args));
  }

  /** @param {Offer} offer @param {Json} args */
  #tap(offer, args) {
    const key = JSON.stringify([offer.move, offer.args, args]);
    if (this.#sending.has(key)) return;
    this.#sending.add(key);
    if (this.connection.status === "lost") toast("That will be sent as soon as the line is back.");
    this.make(offer, args)
      .catch(complain)
      .finally(() => this.#sending.delete(key));
  }
}
