/** The page at a table. It holds no rules: it draws the view and offers what `moves` offers. */

import { Chronicle } from "./chronicle.js";
import { Connection } from "./connection.js";
import { el, find, notify, show } from "./dom.js";
import { remember, replaceToken, seats } from "./memory.js";
import { drawMoves } from "./moves.js";
import { drawSheets } from "./sheets.js";

/** @param {string} table @param {string} token */
export function openTable(table, token) {
  const connection = new Connection({ table, token });
  const chronicle = new Chronicle(connection);
  const on = (type, handle) => connection.addEventListener(type, ({ detail }) => handle(detail));
  let me;
  let ownLink;
  let asking = false;
  let stale = false;

  const linkTo = (linkToken) => `${me.public_url ?? location.origin}/t/${table}#${linkToken}`;

  function showLink(label, linkToken) {
    const value = linkTo(linkToken);
    const input = el("input", { value, readOnly: true, onfocus: () => input.select() });
    find("#links div").append(el("label", {}, label, input));
    return input;
  }

  /** This seat's old link has been revoked, so a reload must find the new one. */
  function adopt(fresh) {
    replaceToken(token, fresh);
    token = fresh;
    history.replaceState(null, "", `#${token}`);
    ownLink.value = linkTo(token);
  }

  async function play(move, args, extras) {
    const ack = await connection.play(move, args, extras);
    if (!ack.token) return;
    const { seats: all } = connection.view;
    const label = args.role ? `New ${args.role} invite` : `New link for ${all[args.seat ?? me.seat].name}`;
    showLink(label, ack.token).focus();
    if (move === "new_link" && args.revoke && (args.seat ?? me.seat) === me.seat) adopt(ack.token);
    const known = seats().find((seat) => seat.token === token);
    if (args.role) remember({ token, invites: { ...known?.invites, [args.role]: ack.token } });
  }

  /** One query at a time, however fast updates come. */
  async function offerMoves() {
    stale = true;
    if (asking || !me.seat) return;
    asking = true;
    try {
      while (stale) {
        stale = false;
        const offers = await connection.query("moves");
        if (!stale) drawMoves(offers, connection.view, me, play);
      }
    } finally {
      asking = false;
    }
  }

  function draw() {
    drawSheets(connection.view, connection.online, me);
    offerMoves().catch((error) => notify(error.message));
  }

  function status(text, lost) {
    Object.assign(find("#status"), { textContent: text, className: lost ? "lost" : "" });
  }

  on("welcome", (welcome) => {
    const first = !me;
    me = welcome;
    const { name: title } = welcome.view.table;
    const name = welcome.view.seats[me.seat]?.name;
    status(name ? `${name}, ${me.role}` : "Watching");
    if (first) {
      document.title = `${title} · Rollbook`;
      find("#table-name").textContent = title;
      find("#table").classList.toggle("watching", !me.seat);
      show("table");
      if (name) remember({ table, token, title, name });
      const invites = seats().find((seat) => seat.token === token)?.invites ?? {};
      for (const [role, invite] of Object.entries(invites)) showLink(`Invite a ${role}`, invite);
      ownLink = showLink(name ? "Your own seat, for your other devices" : "This view", token);
    }
    if (welcome.resumed === false) notify("The server's history differs from what this page saw.");
    chronicle.restart(welcome.seq);
    draw();
  });
  on("update", (update) => {
    chronicle.add(update.events);
    if (update.patch.length) draw();
  });
  on("presence", () => drawSheets(connection.view, connection.online, me));
  on("lost", () => status("Connection lost. Trying again…", true));
  on("error", ({ message }) => {
    show();
    status("");
    notify(message);
  });
}
