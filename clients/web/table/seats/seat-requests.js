/** Requests for a seat, for the referee to let in or turn away. */

import { el, redraw } from "../../dom.js";
import { announce, complain } from "../../overlays.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** The rest wait their turn, so that a crowd cannot cover the panels. */
const MOST_SHOWN = 3;

/** A banner that keeps itself up to date. @param {Table} table */
export function seatRequests(table) {
  const { connection } = table;
  const node = el("div");
  /** @type {Set<string>} */
  const announced = new Set();

  /** @param {Json} request */
  function caller({ id, seat, number }) {
    const { name } = connection.view.seats[seat];
    const words = `Someone asks to come back as ${name}. Their screen shows the number ${number}.`;
    if (!announced.has(id)) announce(words);
    announced.add(id);
    /** @param {string} label @param {boolean} allow */
    const answer = (label, allow) =>
      el(
        "button",
        {
          class: ["small", allow && "primary"],
          onclick: () => table.play("let_in", { request: id, allow }).catch(complain),
        },
        label,
      );
    return el(
      "div",
      { class: "notice row", key: id, role: "group", "aria-label": `At the door: ${name}` },
      el("span", {}, words, connection.online.includes(seat) && ` But ${name} is online now.`),
      answer("Let them in", true),
      answer("Turn them away", false),
    );
  }

  function draw() {
    const waiting = Object.values(connection.view.table.seat_requests ?? {});
    const more = waiting.length - MOST_SHOWN;
    redraw(
      node,
      waiting.slice(0, MOST_SHOWN).map(caller),
      more > 0 &&
        el(
          "p",
          { class: "notice" },
          `And ${more} more. Replacing the invite, under Table, turns them all away.`,
        ),
    );
  }
  connection.on("update", draw);
  connection.on("welcome", draw);
  connection.on("presence", draw);
  draw();
  return node;
}
