/** Entering the faces of real dice, in the order that the rule asks for them. */

import { el, redraw } from "../dom.js";
import { openDialog, submitting } from "../overlays.js";
import { die, errorLine, labelled } from "../parts.js";
import { Refusal } from "../wire.js";

/** @import { Ack, Extras } from "../connection.js" @import { Offer } from "../panel.js" */

/** A die with more sides than this is typed, not tapped. */
const MOST_KEYS = 20;

/**
 * Ask for faces until `send` has enough.
 * @param {Pick<Offer, "label" | "first_roll">} offer
 * @param {(extras: Extras) => Promise<Ack>} send
 * @returns {Promise<Ack | null>} Null if the dialog was closed first.
 */
export function askForDice({ label, first_roll: first }, send) {
  const faces = el("input", { pattern: "[\\d\\s,]*", autocomplete: "off" });
  const wanted = el("p", { role: "status" }, "Enter the faces in the order that you rolled them.");
  const keys = el("div", { class: "keypad" });
  const rest = el("button", {}, "Roll the rest for me");

  /** @param {{count?: number, sides: number, purpose: string}} roll */
  function ask({ count = 1, sides, purpose }) {
    redraw(wanted, "Roll ", el("b", {}, `${count}d${sides}`), `: ${purpose}`);
    const key = (/** @type {number} */ face) => {
      const onclick = () => {
        faces.value = `${faces.value} ${face}`.trim();
      };
      return el("button", { type: "button", onclick }, die(sides, face));
    };
    redraw(keys, sides <= MOST_KEYS && Array.from({ length: sides }, (_, at) => key(at + 1)));
  }
  if (first) ask(first);

  return new Promise((resolve) => {
    const onsubmit = submitting(async (_, submitter) => {
      const typed = faces.value.match(/\d+/g)?.map(Number) ?? [];
      const rolled = submitter === rest;
      try {
        resolve(await send(rolled && !typed.length ? {} : { faces: typed, roll_rest: rolled }));
        dialog.close();
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "faces_needed")) throw error;
        ask({ sides: error.details.sides, purpose: error.details.purpose });
      }
    });
    const hint =
      "Add any dice that may follow, such as damage. Once a secret has played a part, the server rolls what is missing.";
    const buttons = el(
      "div",
      { class: "row" },
      el("button", { class: "primary" }, "Use these dice"),
      rest,
    );
    const form = el(
      "form",
      { class: "stack", onsubmit },
      wanted,
      keys,
      labelled("Faces", faces, hint),
      errorLine(),
      buttons,
    );
    const dialog = openDialog(`Real dice: ${label}`, form);
    dialog.addEventListener("close", () => resolve(null));
  });
}
