/** The notice of a silent line, and the moves that wait for it, each of which can be withdrawn. */

import { el, redraw, wordsOf } from "../../dom.js";
import { choicesOf } from "../../forms/fields.js";
import { uploadProgress } from "../../upload-progress.js";
import { CHATTER, nameOf, OVERDUE_MS } from "./outbox.js";
import { waitEvents, waits } from "./taps.js";

/** @import { Json } from "../../connection.js" @import { Offer } from "../../panel.js"
 * @import { Waiting } from "./outbox.js" @import { TableState } from "../state.js" */

const ID = /^[0-9a-f]{16}$/;
const LONGEST = 80;

/**
 * A move as a person would call it, such as "Mira: Buy · lantern".
 * @param {Json} view @param {string} move @param {Json} args
 * @param {Offer} [offer] Without one, only what was typed can be told from ids and keys.
 */
export function moveInWords(view, move, args, offer) {
  const who = offer?.subject && view.characters[offer.subject]?.name;
  const label = offer && !CHATTER.has(move) ? offer.label : wordsOf(move);
  const open = Object.entries(args).filter(([name]) =>
    offer ? !(name in offer.args) : ["text", "name"].includes(name),
  );
  const chosen = open.flatMap(([name, given]) => {
    const field = offer?.schema.properties?.[name];
    const choices = choicesOf(field?.items ?? field);
    return [given].flat().map((value) => {
      if (choices) return choices.find((each) => each.const === value)?.title;
      if (typeof value === "number") return `${field?.title ?? wordsOf(name)} ${value}`;
      return typeof value === "string" && !ID.test(value) && value;
    });
  });
  const words = [...[who ? `${who}: ${label}` : label, ...chosen].filter(Boolean).join(" · ")];
  return words.slice(0, LONGEST).join("") + (words.length > LONGEST ? "…" : "");
}

/** @param {TableState} table @returns {HTMLElement} Its place, which is empty while all is well. */
export function unsentNotice({ outbox, connection }) {
  const node = el("div", { class: "unsent-moves", role: "status", "aria-label": "Unsent moves" });
  const place = el("div", {}, node);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {Waiting} waiting */
  function item(waiting) {
    const { queued, progress } = waiting;
    const state = queued.unsent ? "Not sent yet" : "May already have arrived";
    const withdraw = {
      type: "button",
      class: "small",
      "aria-label": `Withdraw ${nameOf(queued)}`,
      onclick: () => outbox.withdraw(waiting),
    };
    return el(
      "li",
      { key: queued.extras.id },
      el("p", {}, el("b", {}, nameOf(queued)), " ", !progress && el("small", {}, state)),
      progress && uploadProgress(...progress),
      el("button", withdraw, "Withdraw"),
    );
  }

  function draw() {
    const since = Math.min(...[...outbox.waiting, ...waits].map((each) => each.since));
    const patience = since + OVERDUE_MS - Date.now();
    const down = connection.status === "lost";
    const shown = since < Infinity && (down || patience <= 0);
    clearTimeout(timer);
    if (since < Infinity && !shown) timer = setTimeout(draw, patience);
    const slow = outbox.waiting[0]?.progress ? "On its way." : "No answer from the table yet.";
    const trouble = down ? "The line is down." : slow;
    const moves = outbox.waiting.map(item);
    redraw(
      node,
      shown && el("p", {}, trouble, moves.length > 0 && " Waiting to be done, once:"),
      shown && moves.length > 0 && el("ul", { class: "plain" }, moves),
    );
    // Nothing behind an open dialog can be tapped.
    const dialog = shown && [...document.querySelectorAll("dialog[open] .dialog-body")].at(-1);
    const host = dialog || place;
    if (node.parentNode === host) return;
    host.prepend(node);
    if (dialog) node.scrollIntoView({ block: "nearest" });
  }

  outbox.onchange = draw;
  waitEvents.addEventListener("change", draw);
  // Dialogs come and go as children of the body.
  new MutationObserver(draw).observe(document.body, { childList: true });
  draw();
  return place;
}
