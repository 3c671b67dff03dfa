/** Shows at once that a tap was taken, on whichever control led to a wait for the server. */

import { Connection } from "../../connection.js";
import { useStyles } from "../../dom.js";

/** @import { Json } from "../../connection.js" */

useStyles(new URL("../../styles/taps.css", import.meta.url));

/** @type {Event | undefined} */
let latest;
for (const type of ["click", "submit", "change"]) {
  addEventListener(
    type,
    (event) => {
      latest = event;
    },
    { capture: true },
  );
}

/** The waits that taps have begun, oldest first. @type {Set<{control: Element, since: number}>} */
export const waits = new Set();
/** Fires `change` as a wait begins or ends. */
export const waitEvents = new EventTarget();

/** The control whose handler is running now, if any is. */
function tapped() {
  if (!latest?.eventPhase) return null;
  const source = (latest instanceof SubmitEvent && latest.submitter) || latest.target;
  return source instanceof Element ? (source.closest("button, [role=button]") ?? source) : null;
}

/** Mark the control that is being tapped until the work is done.
 * @template T @param {Promise<T>} work */
export function showTaken(work) {
  const control = tapped();
  if (!control) return work;
  const wait = { control, since: Date.now() };
  const mark = () => {
    const taken = [...waits].some((each) => each.control === control);
    control.toggleAttribute("data-taken", taken);
    waitEvents.dispatchEvent(new Event("change"));
  };
  waits.add(wait);
  mark();
  return work.finally(() => {
    waits.delete(wait);
    mark();
  });
}

/** A connection on which every query that a tap begins is shown as taken. */
export class TappedConnection extends Connection {
  /** @override @param {Json} frame */
  request(frame) {
    return showTaken(super.request(frame));
  }
}
