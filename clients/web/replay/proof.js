/** The verdict of this browser's own check of the log, and what it does and does not prove. */

import { counted, el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { messageOf, submitting } from "../overlays.js";
import { errorLine, fold, labelled } from "../parts.js";
import { BadLog } from "./chain.js";
import { coalesced } from "./reader.js";

/** @import { Pin } from "../connection.js" */
/** @import { Children } from "../dom.js" */
/** @import { Page, Verdict, Viewer } from "./reader.js" */

/** @type {["verified" | "witnessed" | "unrevealed" | "physical" | "redacted", string, string][]} */
const COUNTS = [
  ["verified", "Verified", "Rolls worked out again from their secret"],
  ["witnessed", "Witnessed", "Verified rolls that players' devices took part in"],
  ["unrevealed", "Unrevealed", "Rolls whose secret is not revealed to you"],
  ["physical", "Physical", "Rolls typed in from real dice, taken on trust"],
  ["redacted", "Redacted", "Rows that you may not read, chained all the same"],
];

/** @param {Viewer} viewer @returns {Page} */
export function proofPage(viewer) {
  const result = el("div", { class: "stack loose" });
  const remembered = viewer.table?.earlierPin;
  /** @type {Pin | undefined} */
  let typed;
  const start = () => viewer.proof([remembered, typed].flatMap((pin) => pin ?? []));
  let proof = start();
  /** A fault stands, however the log goes on. @type {typeof proof | undefined} */
  let failed;

  /** @param {number} seq */
  function progress(seq) {
    if (seq >= viewer.end.seq) return;
    const bar = el("progress", { value: seq, max: viewer.end.seq, "aria-label": "Rows checked" });
    redraw(result, verdict("warm", "hourglass", "Checking…", bar));
  }

  const draw = coalesced(async () => {
    const checking = proof;
    if (checking === failed) return;
    if (!result.hasChildNodes()) progress(0);
    try {
      const found = await checking(progress);
      const against = [
        remembered && `what this browser saw on its last visit (row ${remembered.seq})`,
        typed && `your pin (row ${typed.seq})`,
      ];
      redraw(result, sound(viewer, found, against.filter(Boolean).join(" and ")));
    } catch (error) {
      if (error instanceof BadLog) failed = checking;
      redraw(result, unsound(error));
    }
  });

  const input = el("input", { required: true, placeholder: "SEQ:HEAD", autocomplete: "off" });
  const checkPin = submitting(async () => {
    const [, seq, head] =
      input.value
        .trim()
        .toLowerCase()
        .match(/^(\d{1,15}):([\da-f]{64})$/) ?? [];
    if (!head) throw new Error("A pin is a row's number, a colon and 64 hex digits.");
    typed = { seq: Number(seq), head };
    proof = start();
    await draw();
    result.scrollIntoView({ block: "nearest" });
  });
  const pinForm = el(
    "form",
    { class: "stack", onsubmit: checkPin },
    labelled("Pin", input, "One that you or another player kept. The log must pass through it."),
    errorLine(),
    el("button", {}, "Check"),
  );
  const more = el("div", {}, fold("Check against a pin", pinForm), limits());
  return { node: el("div", { class: "leaves stack loose" }, result, more), draw };
}

/** @param {string} tone @param {Parameters<typeof icon>[0]} sign @param {string} title @param {Children} words */
function verdict(tone, sign, title, ...words) {
  return el(
    "div",
    { class: ["verdict framed", tone], role: "status" },
    el("span", { class: "wax" }, icon(sign)),
    el("div", {}, el("h2", {}, title), el("p", {}, words)),
  );
}

/** @param {unknown} error */
export function unsound(error) {
  const title = error instanceof BadLog ? "This log does not verify" : "The log could not be read";
  return verdict("bad", "close", title, messageOf(error));
}

/** @param {Viewer} viewer @param {Verdict} found @param {string} against */
function sound(viewer, found, against) {
  const words =
    `This browser followed the hash chain through all ${counted(found.seq, "row")} by itself` +
    (against ? `, and it agrees with ${against}.` : ".");
  const shown = COUNTS.filter(([count]) => count !== "witnessed" || found.witnessed);
  const counts = shown.map(([count, name, meaning]) =>
    el(
      "div",
      { class: ["count", count] },
      el("dt", {}, name),
      el("dd", { class: "numeral" }, found[count].toLocaleString("en")),
      el("dd", {}, el("small", {}, meaning)),
    ),
  );
  const pin = el("input", {
    value: `${found.seq}:${found.head}`,
    readonly: true,
    class: "pin",
    onfocus: (/** @type {any} */ event) => event.currentTarget.select(),
  });
  return [
    verdict("good", "check", "The log is sound", words),
    el("dl", { class: "counts" }, counts),
    awaited(viewer, found),
    labelled(
      "This log's pin",
      pin,
      "Keep it, and you can tell if anything up to here is ever changed.",
    ),
  ];
}

/** @param {Viewer} viewer @param {Verdict} found */
function awaited({ table }, { awaiting }) {
  const referee = table?.connection.role === "referee";
  const rolls = awaiting.open + (referee ? awaiting.hidden : 0);
  if (!table || !rolls) return null;
  const mayEnd = table.offers.some(({ move }) => move === "end_session");
  return el(
    "form",
    { class: "notice stack", onsubmit: submitting(() => table.play("end_session")) },
    el(
      "p",
      {},
      `${counted(rolls, "roll")} can be checked once ${mayEnd ? "you end" : "the referee ends"} ` +
        "this game session, which reveals its secret. Play then goes on with a new one.",
    ),
    mayEnd && [errorLine(), el("button", { class: "primary" }, "End the game session")],
  );
}

function limits() {
  /** @param {string} title @param {string[]} points */
  const list = (title, ...points) => [
    el("h3", {}, title),
    el(
      "ul",
      {},
      points.map((point) => el("li", {}, point)),
    ),
  ];
  return fold(
    "What this proves",
    list(
      "It shows that",
      "nothing up to a pin has been changed, added, dropped or reordered since it was taken;",
      "the server had fixed its secret before each verified roll, so it could not pick the faces of a player's open roll, and no player could foresee them;",
      "nobody, not even whoever runs the server, could choose a witnessed roll that your own device took part in without a warning.",
    ),
    list(
      "It cannot show",
      "that whoever runs the server rolled fairly for themselves where the dice were not witnessed, since they can read the secrets;",
      "that no move was kept out of the log, or who really made one;",
      "anything about real dice, or about hidden rolls unless you are the referee or they were witnessed and then shown.",
    ),
    el(
      "p",
      {},
      "This page comes from the same server. To trust none of it, download the export and run ",
      el("code", {}, "rollbook verify"),
      " on it.",
    ),
  );
}
