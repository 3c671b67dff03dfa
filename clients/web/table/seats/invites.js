/** The links that lead to a table, and what each is for. */

import { el } from "../../dom.js";
import { remember, seatOf } from "../../storage.js";
import { linkCard, openLink } from "./link-card.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** The address bar holds the token that leads back to this seat. */
export const ownToken = () => location.hash.slice(1);

export const INVITES = {
  player: {
    title: "Invite players",
    note: "Everyone who opens this link gets a seat of their own.",
  },
  spectator: {
    title: "Put it on a screen",
    note: "For a TV or a stream. It shows no secrets and takes no seat.",
  },
  referee: { title: "Invite a referee", note: "Whoever opens this link sees every secret." },
};
const COPY_NOTE =
  "The players are not here yet: their old links lead to the old table. Send them this one, which offers each their own seat.";
const SEAT_NOTE = "It leads straight to the seat, so show it to nobody else.";

/** Show the link that a move has made. @param {Table} table @param {string} move
 * @param {Json} args @param {string} token */
export function tokenIssued(table, move, args, token) {
  const { connection } = table;
  if (move === "new_invite") {
    const { title, note } = INVITES[/** @type {keyof typeof INVITES} */ (args.role)];
    remember(ownToken(), { invites: { ...seatOf(ownToken())?.invites, [args.role]: token } });
    return openLink(connection, title, token, note);
  }
  const seat = args.seat ?? connection.seat;
  if (args.revoke && seat === connection.seat) {
    // This seat's old link has just stopped working, so a reload must find the new one.
    remember(ownToken(), { token });
    history.replaceState(null, "", `#${token}`);
  }
  openLink(connection, `New link for ${connection.view.seats[seat].name}`, token, SEAT_NOTE);
}

/** Whether the table is a copy at which nobody has made a move yet. @param {Json[]} rows */
function justCopied(rows) {
  const types = rows.map(({ event }) => event?.type);
  return types.lastIndexOf("continued") > types.lastIndexOf("declared");
}

/** Until play begins, the way in for players comes before all else. @param {Table} table */
export function invitation({ view, me, connection, recent }) {
  const token = seatOf(ownToken())?.invites?.player;
  const begun = Object.values(view.dungeon.groups).some(
    ({ id, turns }) => Object.values(turns).some(Boolean) || view.combat.fights[id],
  );
  const players = Object.values(view.seats).filter(({ role }) => role === "player");
  // At a copy of a table play has begun, but no player has a link to it yet.
  const deserted = justCopied(recent) && !players.some(({ id }) => connection.online.includes(id));
  if (me.role !== "referee" || !token || (begun && !deserted)) return null;
  const seated = deserted
    ? COPY_NOTE
    : players.length > 0 && `Seated so far: ${players.map(({ name }) => name).join(", ")}.`;
  return el(
    "section",
    { class: "invitation framed stack", "aria-label": INVITES.player.title },
    el("h2", {}, INVITES.player.title),
    linkCard(connection, token, seated || INVITES.player.note),
  );
}
