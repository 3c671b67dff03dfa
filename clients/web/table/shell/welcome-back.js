/** The recap that greets whoever comes back to a table after a break. */

import { el } from "../../dom.js";
import { complain, openDialog } from "../../overlays.js";
import { remember, seatOf } from "../../storage.js";
import { ownToken } from "../seats/invites.js";

/** @import { Connection } from "../../connection.js" */

const BREAK_MS = 3 * 60 * 60 * 1000;

/** @param {Connection} connection */
export function welcomeBack(connection) {
  const note = () => remember(ownToken(), { seen: { at: Date.now(), seq: connection.pin.seq } });

  /** @param {number} after */
  async function greet(after) {
    const [{ title, sections }, { recapSections }] = await Promise.all([
      connection.query("recap", { after }),
      import("../../replay/recap.js"),
    ]);
    // The last section is where things stand, which the page shows anyway.
    if (sections.length < 2) return;
    const onward = el("button", { class: "primary", onclick: () => dialog.close() }, "Play on");
    const dialog = openDialog(title, recapSections(sections), onward);
  }

  function arrive() {
    const seen = seatOf(ownToken())?.seen;
    if (seen && Date.now() - seen.at > BREAK_MS) greet(seen.seq).catch(complain);
    note();
  }

  // What comes in while the page is out of sight has not been seen. An update may also be the
  // first sign of waking, as when a laptop is opened.
  const inSight = () => document.hidden || arrive();
  connection.on("update", inSight);
  document.addEventListener("visibilitychange", inSight);
  inSight();
}
