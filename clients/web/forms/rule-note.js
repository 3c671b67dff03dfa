/** A rule in the server's words, fetched when someone wants it. */

import { el, redraw } from "../dom.js";
import { messageOf } from "../overlays.js";
import { fold } from "../parts.js";

/** @import { Connection } from "../connection.js" */

/** @param {Connection} connection @param {string} id @param {string} [title] */
export function ruleNote(connection, id, title = "What the rule says") {
  const note = fold(title, el("div", { class: "notice stack" }, "…"));
  note.dataset.key = id;
  note.addEventListener("toggle", async () => {
    const place = note.querySelector(".notice");
    if (!note.open || !place) return;
    redraw(place, await connection.query("rule", { id }).then(ruleText, messageOf));
  });
  return note;
}

/** @param {import("../connection.js").Json} rule */
export function ruleText({ title, text, source, reading }) {
  const whose = source === "glue" ? "Rollbook's own rule" : "The author's rule, in our words";
  return [
    el("p", {}, el("b", {}, `${title}. `), text),
    reading && el("p", {}, el("i", {}, "Our reading. "), reading),
    el("small", {}, whose),
  ];
}
