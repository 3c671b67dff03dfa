/**
 * What the viewer's pages share: the log that they read, be it a live table's or an export's.
 *
 * @typedef {object} Reader
 * @property {Ask} ask Queries the log, as the viewer whose view this is.
 * @property {Pin} end The log's last row.
 * @property {Json} view The view there.
 * @property {(pins: Pin[]) => Proof} proof Starts a check of the log in this browser.
 * @property {Table} [table] Absent for an export, which nobody can add to.
 *
 * @typedef {(what: string, args?: Json) => Promise<any>} Ask
 * @typedef {(progress: (seq: number) => void) => Promise<Verdict>} Proof Checks the rows that it
 *   has not seen yet. It rejects with BadLog at a fault.
 * @typedef {Report & {awaiting: {open: number, hidden: number}}} Verdict
 *
 * @typedef {Reader & {at: number, turnTo: (seq: number) => void}} Viewer A reader with its place
 *   in the replay.
 * @typedef {{node: HTMLElement, draw: () => void, leave?: () => void, play?: () => void}} Page
 */

import { complain } from "../overlays.js";
import { Verifier } from "./verify.js";

/** @import { Json, Pin } from "../connection.js" */
/** @import { Table } from "../panel.js" */
/** @import { Row } from "./chain.js" */
/** @import { Report } from "./verify.js" */

/** How many rows are fetched, or checked without letting the page draw, at a time. */
export const PAGE = 1000;

/**
 * @param {string} origin
 * @param {Pin[]} pins
 * @param {() => Pin} claimed Where the log is said to end by now.
 * @param {(after: number, until: number) => Promise<Row[]>} nextRows
 * @returns {Proof}
 */
export function proofOf(origin, pins, claimed, nextRows) {
  /** @type {Verifier} */
  let verifier;
  return async (progress) => {
    verifier ??= new Verifier(origin, pins);
    const end = claimed();
    for (;;) {
      const rows = await nextRows(verifier.seq, end.seq);
      if (!rows.length) return { ...verifier.finish(end), awaiting: verifier.awaiting };
      verifier.read(rows);
      progress(verifier.seq);
    }
  };
}

/**
 * Runs `work` one at a time. However often it is called meanwhile, it runs once more.
 * @param {() => Promise<unknown>} work
 */
export function coalesced(work) {
  let wanted = false;
  /** @type {Promise<void> | null} */
  let running = null;
  async function run() {
    while (wanted) {
      wanted = false;
      await work().catch(complain);
    }
    running = null;
  }
  return () => {
    wanted = true;
    running ??= run();
    return running;
  };
}
