/** From a link to a seat. An invite asks for a name, and a seat's own link asks for nothing. */

import { el } from "../dom.js";
import { remember, seatOf, seats } from "../memory.js";
import { submitting } from "../overlays.js";
import { errorLine, labelled } from "../parts.js";
import { openTable } from "../table/page.js";
import { askOnce, randomId } from "../wire.js";
import { showLeaf } from "./frame.js";
import { frontispiece } from "./frontispiece.js";

/**
 * Take a seat by an invite, and remember it.
 * @param {{table: string, token: string, name: string, key: string}} join
 * @returns {Promise<string>} The seat's token.
 */
export async function sitDown(join) {
  const {
    seat_token: token,
    role,
    view,
  } = await askOnce(location.origin, { type: "join", ...join });
  const { table, name } = join;
  remember(token, { table, name, role, invite: join.token, title: view.table.name });
  return token;
}

/** @param {string} table @param {string} token */
export async function door(table, token) {
  if (!token) throw new Error("This link is cut short: it needs the part after the #.");
  if (seatOf(token)) return void openTable(table, token);
  const { seat, role, view } = await askOnce(location.origin, {
    type: "join",
    table,
    token,
    watch: true,
  });
  if (seat || role === "spectator") return void openTable(table, token);

  // The same key for every try, so that a lost reply makes no second seat.
  const key = randomId();
  const name = el("input", { required: true, maxlength: 80, autocomplete: "nickname" });
  const onsubmit = submitting(async () => {
    openTable(table, await sitDown({ table, token, name: name.value, key }));
  });
  const returning = seats()
    .filter(({ invite }) => invite === token)
    .map((each) =>
      el(
        "a",
        { class: "button primary", href: `#${each.token}` },
        `Return to your seat as ${each.name}`,
      ),
    );
  document.title = `${view.table.name} · Rollbook`;
  showLeaf(
    "door framed stack",
    frontispiece(),
    el("p", { class: "faint" }, `You are invited, as a ${role}, to`),
    el("h1", {}, view.table.name),
    returning,
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("Your name", name, role === "player" && "Your own. Your character's comes next."),
      errorLine(),
      el("button", { class: !returning.length && "primary" }, "Sit down"),
    ),
  );
}
