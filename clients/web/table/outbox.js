/**
 * Moves that have had no answer yet. A phone may throw a sleeping page away and load it again, so
 * they are kept in the tab's storage, with the ids that make sending them again harmless.
 */

import { randomId } from "../wire.js";

/**
 * @import { Connection, Extras, Json } from "../connection.js"
 * @typedef {{move: string, args: Json, extras: Extras}} Letter
 */

/** @param {Connection} connection */
const shelfOf = ({ seat }) => `rollbook.outbox.${location.pathname}.${seat}`;

/** Oldest first. @param {Connection} connection @returns {Letter[]} */
export function unanswered(connection) {
  try {
    return JSON.parse(sessionStorage.getItem(shelfOf(connection)) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Connection} connection @param {Letter[]} letters */
function shelve(connection, letters) {
  try {
    sessionStorage.setItem(shelfOf(connection), JSON.stringify(letters));
  } catch {
    // With storage off or full, the move is still resent for as long as the page lives.
  }
}

/** Make a move, or make one of the `unanswered` again.
 * @param {Connection} connection @param {Letter} letter */
export async function post(connection, { move, args, extras }) {
  const id = extras.id ?? randomId();
  if (!extras.id) {
    // The server may have seen this id, so it must never be used under a later secret.
    const { commitment } = connection.view.table;
    const letter = { move, args, extras: { ...extras, id, commitment } };
    shelve(connection, [...unanswered(connection), letter]);
  }
  try {
    return await connection.play(move, args, { ...extras, id });
  } finally {
    const others = unanswered(connection).filter((each) => each.extras.id !== id);
    shelve(connection, others);
  }
}
