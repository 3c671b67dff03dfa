/** Asking for a seat whose link has been lost, and waiting for the referee's answer. */

import { el } from "../dom.js";
import { messageOf } from "../overlays.js";
import { readStored, writeStored } from "../storage.js";
import { askOnce, Refusal, randomId } from "../wire.js";
import { showSimplePage } from "./frame.js";

/** @import { Json } from "../connection.js" @import { Children } from "../dom.js" */

const ASK_AGAIN_MS = 1500;

/** Where the seat that is being waited for is kept, so that a reload goes on waiting.
 * @param {string} table */
export const askedAt = (table) => `asked.${table}`;

/**
 * @param {{table: string, token: string, former_token?: string}} invite
 * @param {Json} seat
 * @param {() => void} goBack Shows the join page again.
 * @returns {Promise<Json | null>} The welcome, or null if they were turned away or gave up.
 */
export async function waitForSeat(invite, seat, goBack) {
  const place = askedAt(invite.table);
  // One key stands for one request, however often it is asked, left or reloaded.
  const key = readStored(place)?.key ?? randomId();
  writeStored(place, { seat: seat.id, key });
  let left = false;
  function leave() {
    left = true;
    if (readStored(place)) writeStored(place, { key });
    goBack();
  }
  /** @param {string} title @param {Children} children */
  const show = (title, ...children) =>
    showSimplePage(
      "door framed stack",
      el("h1", {}, title),
      children,
      el("button", { onclick: leave }, "Back"),
    );

  show("Knocking…");
  for (let number = null; !left; ) {
    try {
      const reply = await askOnce(location.origin, { type: "join", ...invite, seat: seat.id, key });
      if (left) break;
      if (reply.type === "welcome") {
        writeStored(place, null);
        return reply;
      }
      if (number !== reply.number)
        show(
          "Waiting for the referee",
          el("p", { role: "status" }, `They have been asked to let you in as ${seat.name}.`),
          el(
            "p",
            {},
            "If they want to be sure, tell them your number: ",
            el("b", {}, reply.number),
          ),
          el("p", { class: "faint" }, "This page goes on by itself once they answer."),
        );
      number = reply.number;
    } catch (error) {
      const passing = error instanceof Refusal && /unavailable|rate_limited/.test(error.code);
      if (!passing && !left) {
        writeStored(place, null);
        show("The way is shut", el("p", { role: "alert" }, messageOf(error)));
        break;
      }
    }
    await new Promise((resume) => setTimeout(resume, ASK_AGAIN_MS));
  }
  return null;
}
