/** The dice box: any dice for any reason, and the rolls that came before. */

import { el, redraw } from "../../dom.js";
import { complain, submitting } from "../../overlays.js";
import { checkbox, die, errorLine, section } from "../../parts.js";
import { readStored, writeStored } from "../../storage.js";
import { offered } from "../moves/offers.js";
import { commandsOf, diceOf } from "./entries.js";

/** @import { Row } from "../../connection.js" @import { Panel, Table } from "../../panel.js"
 * @import { TableState } from "../state.js" */

const SIDES = [4, 6, 8, 10, 12, 20, 100];
const MOST_SHOWN = 20;

/** Whether Hidden is ticked. It outlasts a reload, or the next roll would be seen by all. */
let hiding = false;
hide(Boolean(readStored("hidden-dice")));

/** @param {boolean} chosen */
function hide(chosen) {
  hiding = chosen;
  writeStored("hidden-dice", chosen);
  document.documentElement.classList.toggle("hidden-dice", chosen);
}

/** @param {Table} table @param {string} dice @param {{secret?: boolean}} [how] */
async function roll(table, dice, { secret = false } = {}) {
  const hidden = hiding || secret;
  const offer = offered(table, "roll");
  if (offer) await table.make({ ...offer, label: dice }, { dice, hidden });
}

/** A button for each common die. @param {Table} table */
export function diceStrip(table) {
  const buttons = SIDES.map((sides) => {
    const onclick = () => roll(table, `1d${sides}`).catch(complain);
    return el(
      "button",
      {
        type: "button",
        class: "quiet",
        title: `Roll a d${sides}`,
        onclick,
      },
      el("span", { class: "unseen" }, "Roll a "),
      die(sides),
    );
  });
  const note = el("span", { class: "hidden-note" }, "In secret");
  return table.offers.length > 0 && el("div", { class: "dice-strip" }, note, buttons);
}

/** @param {TableState} table @returns {Panel} */
export function dicePanel(table) {
  const node = el("div", { class: "dice-box stack loose" });
  const onHide = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
    hide(currentTarget.checked);
  const onsubmit = submitting((form) => roll(table, String(new FormData(form).get("dice"))));
  const onchange = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
    writeStored("real-dice", currentTarget.checked);

  /** @param {Row[]} rows */
  function pastRoll(rows) {
    const rolled = rows.find(({ event }) => event?.type === "rolled");
    const args = rows[0]?.event?.args;
    if (!rolled?.event || !args) return null;
    const { total, working, seat, label } = rolled.event;
    const onclick = () => roll(table, args.dice, { secret: !rolled.public }).catch(complain);
    return el(
      "li",
      { key: rolled.seq, class: !rolled.public && "secret" },
      el("b", { class: "total" }, total),
      el(
        "div",
        {},
        el("p", {}, working, " ", diceOf(rows)),
        el("small", {}, [seat.name, label, !rolled.public && "hidden"].filter(Boolean).join(" · ")),
      ),
      el("button", { class: "small", "aria-label": `Roll ${args.dice} again`, onclick }, "Again"),
    );
  }

  function draw() {
    if (table.lookingOn)
      return redraw(node, el("p", { class: "empty" }, "Return to your own view to roll."));
    const rolls = commandsOf(table.recent)
      .filter(([first]) => first?.event?.move === "roll")
      .slice(-MOST_SHOWN)
      .reverse()
      .map(pastRoll);
    const dice = el("input", {
      name: "dice",
      required: true,
      "aria-label": "Dice",
      placeholder: "2d6+1, 4d6kh3, 5d6>=4…",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    redraw(
      node,
      section(
        "Roll",
        el(
          "form",
          { class: "stack", onsubmit },
          diceStrip(table),
          el("div", { class: "joined" }, dice, el("button", { class: "primary" }, "Roll")),
          errorLine(),
          checkbox(
            "Hidden",
            { name: "hidden", checked: hiding, onchange: onHide },
            table.me.role === "referee" ? "Only you see it." : "Only you and the referee see it.",
          ),
          table.mayUseRealDice &&
            checkbox(
              "I roll real dice",
              { name: "real", checked: readStored("real-dice"), onchange },
              "Every move asks for their faces, and the chronicle marks them as typed in.",
            ),
        ),
      ),
      section(
        "Recent rolls",
        rolls.length
          ? el("ol", { class: "rolls plain" }, rolls)
          : el("p", { class: "empty" }, "None yet."),
      ),
    );
  }
  return { node, draw };
}
