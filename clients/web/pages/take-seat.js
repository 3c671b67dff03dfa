/** Taking a seat by an invite, and keeping it in this browser. */

import { remember } from "../storage.js";
import { askOnce } from "../wire.js";

/** @import { Json } from "../connection.js" */

/**
 * Take a seat by an invite, and remember it.
 * @param {{table: string, token: string, name?: string, key: string}} join
 * @returns {Promise<string>} The seat's token.
 */
export async function takeSeat(join) {
  return rememberSeat(join, await askOnce(location.origin, { type: "join", ...join }));
}

/** Store the seat that a welcome gives, and return its token.
 * @param {{table: string, token: string}} invite @param {Json} welcome @returns {string} */
export function rememberSeat(
  { table, token: invite },
  { seat_token: token, seat, role, origin, view },
) {
  const { name } = view.seats[seat];
  remember(token, { table, name, role, origin, invite, title: view.table.name });
  return token;
}
