/** Entering the faces of real dice. The server says which dice a move may need, and what for. */

import { el, redraw, wordsOf } from "../dom.js";
import { messageOf, openDialog, submitting, toast } from "../overlays.js";
import { die, errorLine } from "../parts.js";
import { Refusal } from "../wire.js";

/**
 * @import { Ack, Extras, Json } from "../connection.js" @import { Table } from "../panel.js"
 * @typedef {{count: number, sides: number, purpose: string, faces: number[], if_needed: boolean,
 *   better: "low" | "high" | null}} Throw
 * @typedef {{throws: Throw[], secrets: boolean}} Wanted
 */

/** A die with more sides than this is typed, not tapped. */
const MOST_KEYS = 20;
const KEYS_IN_A_ROW = 5;
const ROLL_THE_REST = "Roll the rest for me";
const MAY_NOT_COUNT =
  "Something hidden, such as a foe's armour or its damage, decides whether this die counts. " +
  "Roll it now, or skip it and the server rolls it if need be.";
const SERVER_ROLLS =
  "The server rolls hidden dice, and any other die that depends on what only the referee knows.";

/** The moves whose dice are being looked up, so that a double tap opens one keypad. */
const opening = new Set();

/**
 * Make a move with real dice, asking first for every one that it may need.
 * @param {Pick<Table, "connection" | "recent">} table
 * @param {string} label
 * @param {{move: string, args: Json, override?: string}} command
 * @param {(extras: Extras) => Promise<Ack>} send
 * @returns {Promise<Ack | null>} Null if the dialog was closed first.
 */
export async function askForDice(table, label, command, send) {
  /** @param {number[]} faces @returns {Promise<Wanted>} */
  const ask = (faces) => table.connection.query("throws", { ...command, faces });
  /** @param {Extras} extras */
  async function sendAndOwnUp(extras) {
    const ack = await send(extras);
    if (!extras.roll_rest) tellOfUnaskedDice(table, ack);
    return ack;
  }
  const key = JSON.stringify(command);
  if (opening.has(key)) return null;
  opening.add(key);
  const wanted = await ask([]).finally(() => opening.delete(key));
  return wanted.throws.length ? openKeypad(label, wanted, ask, sendAndOwnUp) : sendAndOwnUp({});
}

/** @param {Pick<Table, "recent">} table @param {Ack} ack */
function tellOfUnaskedDice({ recent }, { first, seq: last }) {
  const drawn = recent.find(
    (row) => row.seq >= first && row.seq <= last && row.public && row.event?.type === "dice_rolled",
  );
  /** @type {[string, number][] | undefined} */
  const purposes = drawn?.event?.purposes;
  if (!purposes) return;
  const named = new Intl.ListFormat("en").format(new Set(purposes.map(([purpose]) => purpose)));
  toast(`The server rolled what could not be known ahead: ${named}.`);
}

/**
 * @param {string} label
 * @param {Wanted} wanted
 * @param {(faces: number[]) => Promise<Wanted>} ask
 * @param {(extras: Extras) => Promise<Ack>} send
 * @returns {Promise<Ack | null>}
 */
function openKeypad(label, wanted, ask, send) {
  /** @type {number[]} */
  let faces = [];
  let asking = Promise.resolve();
  let rows = 0;
  const list = el("ol", { class: "throws plain" });
  const question = el("p", { role: "status" });
  const keys = el("div", { class: "keypad" });
  const note = el("small", { class: "keypad-note faint" });
  const error = errorLine();
  const typed = el("input", {
    "aria-label": "Type a face",
    placeholder: "Or type it",
    inputmode: "numeric",
    autocomplete: "off",
    onkeydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter" || !typed.value.trim()) return;
      event.preventDefault();
      addTyped();
    },
  });
  const add = el("button", { type: "button", onclick: addTyped }, "Add");
  const back = el(
    "button",
    { type: "button", onclick: () => change(faces.slice(0, -1)) },
    "Take back",
  );
  const use = el("button", { class: "primary" }, "Use these dice");
  const rest = el("button", {}, ROLL_THE_REST);

  /** The faces on the dice last heard of, so that a tap shows before the server answers. */
  function laidOut() {
    const left = [...faces];
    return wanted.throws.map((each) => ({ ...each, faces: left.splice(0, each.count) }));
  }
  const nextThrow = () => laidOut().find((each) => each.faces.length < each.count);

  function addTyped() {
    const words = typed.value.split(/[\s,]+/).filter(Boolean);
    if (!words.every((word) => /^\d{1,9}$/.test(word)))
      return redraw(error, "Type the number that the die shows.");
    typed.value = "";
    change([...faces, ...words.map(Number)]);
  }

  /** Take new faces, and ask again which dice are needed. A face can change what follows it, as
   * a natural 20 does.
   * @param {number[]} next */
  function change(next) {
    faces = next;
    redraw(error);
    draw();
    asking = ask(next)
      .then((answer) => {
        if (faces === next) wanted = answer;
      })
      .catch((failure) => {
        if (faces === next) redraw(error, messageOf(failure));
      })
      .then(() => {
        if (faces !== next) return;
        faces = wanted.throws.flatMap((each) => each.faces);
        draw();
      });
  }

  function draw() {
    const throws = laidOut();
    const next = throws.find((each) => each.faces.length < each.count);
    redraw(
      list,
      throws.map((each) => drawThrow(each, each === next)),
    );
    const which = next && next.count > 1 ? ` (${next.faces.length + 1} of ${next.count})` : "";
    redraw(
      question,
      next ? `What does the d${next.sides} show?${which}` : "That is every die.",
      next?.better && [" ", el("b", {}, `${wordsOf(next.better)} is good.`)],
    );
    const sides = (next ?? throws.at(-1))?.sides ?? 0;
    const tapped = sides <= MOST_KEYS ? sides : 0;
    const key = (/** @type {number} */ face) => {
      const onclick = () => change([...faces, face]);
      return el("button", { type: "button", disabled: !next, onclick }, die(sides, face));
    };
    redraw(
      keys,
      Array.from({ length: tapped }, (_, at) => key(at + 1)),
    );
    // The pad never shrinks, or other buttons would slide under a moving finger.
    rows = Math.max(rows, Math.ceil(tapped / KEYS_IN_A_ROW));
    keys.style.setProperty("--rows", String(rows));
    const skippable =
      next && throws.every((each) => each.if_needed || each.faces.length === each.count);
    redraw(note, skippable ? MAY_NOT_COUNT : wanted.secrets && SERVER_ROLLS);
    redraw(rest, skippable ? "Skip it" : ROLL_THE_REST);
    back.disabled = !faces.length;
    rest.disabled = add.disabled = !next;
    use.disabled = Boolean(next);
  }

  return new Promise((resolve) => {
    const onsubmit = submitting(async (_, submitter) => {
      await asking;
      const roll_rest = submitter === rest;
      if (nextThrow() && !roll_rest) return;
      const throws = laidOut().map(({ purpose, sides, faces }) => ({ purpose, sides, faces }));
      try {
        resolve(await send({ throws, roll_rest }));
        dialog.close();
      } catch (failure) {
        if (!(failure instanceof Refusal && failure.code === "faces_needed")) throw failure;
        change([]);
        redraw(error, "Something has changed at the table, and the move now takes these dice.");
      }
    });
    const form = el(
      "form",
      { class: "stack", onsubmit },
      list,
      question,
      keys,
      el("div", { class: "keypad-foot" }, el("div", { class: "joined" }, typed, add), back),
      error,
      el("div", { class: "row" }, use, rest),
      note,
    );
    draw();
    const dialog = openDialog(`Real dice: ${label}`, form);
    if (!matchMedia("(pointer: coarse)").matches) typed.focus();
    dialog.addEventListener("close", () => resolve(null));
  });
}

/** @param {Throw} each @param {boolean} current */
function drawThrow({ count, sides, purpose, faces, if_needed }, current) {
  return el(
    "li",
    { "aria-current": current && "step" },
    el("b", {}, `${count}d${sides}`),
    el("span", {}, ` ${wordsOf(purpose)}`, if_needed && el("small", {}, ", if needed")),
    el(
      "span",
      { class: "faces" },
      faces.map((face) => die(sides, face)),
    ),
  );
}
