/** The end of an evening. The log opens the next game session at once, so that its dice are
 * sealed before anyone acts; for people, it begins only when someone plays on. */

import { el } from "../../dom.js";

/** @import { TableState } from "../state.js" */

/** Moves that are made around a game, and do not take it up again. */
const NOT_PLAY = new Set([
  "say",
  "new_link",
  "new_invite",
  "let_in",
  "remove_seat",
  "disclose",
  "challenge",
  "uphold",
]);

/** @param {TableState} table */
export function sessionHasEnded({ recent }) {
  const last = recent.findLast(
    ({ event }) => event?.type === "declared" && !NOT_PLAY.has(event.move),
  );
  return last?.event?.move === "end_session";
}

/** @param {TableState} table */
export function sessionEndNotice(table) {
  if (!sessionHasEnded(table)) return null;
  return el(
    "section",
    { class: "notice stack", "aria-label": "The session has ended" },
    el("h2", {}, "That is all for this session"),
    el(
      "p",
      {},
      "Everything is saved. Come back by the same link, and any move plays on from here.",
    ),
  );
}
