/** Why a value is what it is: each change to it, newest first, with its dice and rules. */

import { el, redraw, useStyles } from "../dom.js";
import { messageOf } from "../overlays.js";
import { byline, notes, workings } from "./entries.js";

/** @import { Json } from "../connection.js" */
/** @import { Ask } from "./reader.js" */

useStyles(new URL("entries.css", import.meta.url));

/**
 * A node that loads itself.
 * @param {Ask} ask
 * @param {string} path
 * @param {{at?: number, turnTo?: (seq: number) => void}} [options] `at` asks as of that row.
 */
export function whyOf(ask, path, { at, turnTo } = {}) {
  const node = el("div", { class: "why stack" }, el("p", { class: "empty" }, "Looking back…"));
  /** @type {Json[]} */
  let changes = [];
  /** The dialog has it already. */
  let title = "";

  /** @param {Json} change */
  const item = (change) =>
    el(
      "li",
      { class: ["change", change.retracted && "retracted"] },
      el("h3", {}, change.text.replace(`${title}: `, "")),
      byline(
        { ...change, seq: change.first },
        turnTo && el("button", { class: "cite", onclick: () => turnTo(change.seq) }, "Replay"),
      ),
      workings(ask, change.lines),
      notes(change),
    );

  /** @param {number} [before] */
  async function load(before) {
    try {
      const page = await ask("why", { path, at, before });
      title = page.title;
      changes = [...changes, ...page.changes.toReversed()];
      redraw(
        node,
        el("ol", { class: "changes plain" }, changes.map(item)),
        !changes.length && el("p", { class: "empty" }, "It has been so from the start."),
        page.next && el("button", { onclick: () => load(page.next.before) }, "Earlier changes"),
      );
    } catch (error) {
      redraw(node, el("p", { class: "error", role: "alert" }, messageOf(error)));
    }
  }

  load();
  return node;
}
