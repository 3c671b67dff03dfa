/** Forking a table: a new one that goes on from some row of this one. */

import { el, redraw } from "../dom.js";
import { openDialog, submitting } from "../overlays.js";
import { takeSeat } from "../pages/take-seat.js";
import { errorLine, labelled } from "../parts.js";
import { remember, seats } from "../storage.js";
import { Refusal, randomId } from "../wire.js";

/** @import { Table } from "../panel.js" */

const LONGEST_NAME = 80;
const BRING_THE_PLAYERS =
  "The players are still at this table. Open the fork, and send them the invite that it shows: " +
  "it leads each back to their own seat.";

/** A name that tells a fork from its table, and from this browser's other forks of it.
 * @param {string} original */
function nameOfFork(original) {
  const stem = [...original.replace(/ \(fork( \d+)?\)$/, "")].slice(0, LONGEST_NAME - 12).join("");
  const taken = new Set([original, ...seats().map(({ title }) => title)]);
  let name = `${stem} (fork)`;
  for (let count = 2; taken.has(name); count++) name = `${stem} (fork ${count})`;
  return name;
}

/** The parts of a form that forks the table.
 * @param {Table} table @param {() => number} at The row to go on from. @param {() => void} draw */
export function forkForm({ connection }, at, draw) {
  // The same key for every try, so that a lost reply makes no second table.
  let key = randomId();
  let locked = false;
  /** @type {{name: string, link: string}[]} */
  const forks = [];
  const usualName = () => nameOfFork(connection.view.table.name);

  const onsubmit = submitting(async (form) => {
    const given = Object.fromEntries(new FormData(form));
    const name = String(given.name).trim() || usualName();
    const frame = { type: "fork", at: at(), name, key, host_key: given.host_key || null };
    try {
      const { table, tokens } = await connection.request(frame);
      const { referee, ...invites } = tokens;
      const token = await takeSeat({ table, token: referee, key });
      remember(token, { invites, title: name });
      forks.push({ name, link: `/t/${table}#${token}` });
      key = randomId();
    } catch (error) {
      locked ||= error instanceof Refusal && error.code === "unauthorized";
      throw error;
    } finally {
      draw();
    }
  });

  const fields = () => [
    el(
      "p",
      {},
      `A new table that goes on from row ${at()}. This one is left as it is. ` +
        "To go on from another row, move the timeline under Replay, and fork under Keep.",
    ),
    labelled(
      "Name of the fork",
      el("input", { name: "name", maxlength: LONGEST_NAME, placeholder: usualName() }),
    ),
    locked && labelled("Host key", el("input", { name: "host_key", autocomplete: "off" })),
    el("div", { class: "row" }, el("button", {}, `Fork at row ${at()}`)),
    forks.map(({ name, link }) =>
      el(
        "div",
        { class: "notice good stack", role: "status" },
        el("a", { href: link }, `Open ${name}`),
        el("p", {}, BRING_THE_PLAYERS),
      ),
    ),
  ];
  return { onsubmit, fields };
}

/** Fork the table as it stands. @param {Table} table */
export function openFork(table) {
  const { seq } = table.connection.pin;
  const draw = () => redraw(form, fields(), errorLine());
  const { onsubmit, fields } = forkForm(table, () => seq, draw);
  const form = el("form", { class: "stack", onsubmit });
  draw();
  openDialog("Fork this table", form);
}
