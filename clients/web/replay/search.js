/** The pages that list entries: a search of the chronicle, and the rulings and challenges. */

import { el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { fold, labelled } from "../parts.js";
import { disputePageButton } from "./dispute-page.js";
import { disputes } from "./disputes.js";
import { byline, notes, telling, workings } from "./entries.js";
import { coalesced } from "./reader.js";

/** @import { Json } from "../connection.js" */
/** @import { Child } from "../dom.js" */
/** @import { Page, Viewer } from "./reader.js" */

const ENOUGH = 20;
/** @type {Record<string, [string, string]>} What one and many of each kind are called. */
const KINDS = {
  ruling: ["ruling", "Rulings"],
  challenge: ["challenge", "Challenges"],
  undo: ["undo", "Undos"],
  disclosure: ["disclosure", "Disclosures"],
  precedent: ["precedent", "Precedents"],
  typed_dice: ["real dice", "Real dice"],
};

/** @param {Viewer} viewer @returns {Page} */
export function searchPage(viewer) {
  /** @type {{id: string, name: string}[]} */
  let rules = [];
  /** @param {string} name @param {string} label @param {Json} things */
  const choice = (name, label, things, any = "Anyone") =>
    labelled(
      label,
      el(
        "select",
        { name },
        el("option", { value: "" }, any),
        Object.values(things).map(({ id, name }) => el("option", { key: id, value: id }, name)),
      ),
    );
  const page = listPage(viewer, "chronicle", "Nothing in the chronicle matches.", () => [
    labelled("Words", el("input", { type: "search", name: "text", placeholder: "torch, ghoul…" })),
    choice("character", "About", viewer.view.characters),
    choice("actor", "Played by", { ...viewer.view.table.former_seats, ...viewer.view.seats }),
    choice("rule", "Rule", rules, "Any"),
  ]);
  async function draw() {
    page.draw();
    if (rules.length) return;
    // Without the list, the other filters still work, and the next drawing asks again.
    const answer = await viewer.ask("rules").catch(() => null);
    if (!answer) return;
    rules = answer.rules.map((/** @type {Json} */ { id, title }) => ({ id, name: title }));
    rules.sort((a, b) => a.name.localeCompare(b.name));
    page.draw();
  }
  return { ...page, draw };
}

/** @param {Viewer} viewer @returns {Page} */
export function rulingsPage(viewer) {
  /** @param {string} value @param {string} label */
  const chip = (value, label) =>
    el(
      "label",
      { class: "kind" },
      el("input", { type: "radio", name: "kind", value, checked: !value, class: "unseen" }),
      label,
    );
  return listPage(viewer, "docket", "Nothing of the kind is on record.", () =>
    el(
      "div",
      { class: "kinds row", role: "radiogroup", "aria-label": "Kind" },
      chip("", "All"),
      Object.entries(KINDS).map(([kind, [, many]]) => chip(kind, many)),
    ),
  );
}

/**
 * @param {Viewer} viewer
 * @param {string} what The query. The form's fields are its arguments.
 * @param {string} nothing What to say when it finds no entry.
 * @param {() => Child} fields
 * @returns {Page}
 */
function listPage(viewer, what, nothing, fields) {
  /** @type {Json[]} */
  let entries = [];
  /** @type {Json | null} */
  let next = null;
  let wanted = ENOUGH;
  /** The arguments and the log's end that `entries` are for. */
  let asked = "";

  const load = coalesced(async () => {
    const given = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    const args = Object.fromEntries(given.filter(([, value]) => value));
    const asking = JSON.stringify([args, viewer.end.seq]);
    if (asking !== asked) [entries, next, asked] = [[], {}, asking];
    while (next && entries.length < wanted) {
      const page = await viewer.ask(what, { ...args, ...next, limit: ENOUGH });
      [entries, next] = [[...entries, ...page.entries], page.next];
    }
    show();
  });
  /** @param {number} count */
  const want = (count) => {
    wanted = count;
    load();
  };
  const form = el("form", {
    class: "filters",
    role: "search",
    oninput: () => want(ENOUGH),
    onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
  });
  const found = el("div", { class: "stack" });

  function show() {
    const count = entries.length === 1 ? "1 entry" : `${entries.length} entries`;
    const summary = next ? `The latest ${count}` : entries.length ? count : nothing;
    redraw(
      found,
      el("p", { class: ["tally", entries.length ? "faint" : "empty"], role: "status" }, summary),
      el(
        "ol",
        { class: "found plain" },
        entries.map((entry) => item(viewer, entry)),
      ),
      next && el("button", { onclick: () => want(entries.length + ENOUGH) }, "Earlier entries"),
    );
  }

  function draw() {
    redraw(form, fields());
    load();
  }

  return { node: el("div", { class: "leaves stack" }, form, found), draw };
}

/** @param {Viewer} viewer @param {Json} entry */
function item(viewer, entry) {
  const tags = (entry.kinds ?? []).map((/** @type {string} */ kind) =>
    el("span", { class: "tag warm" }, KINDS[kind]?.[0] ?? kind),
  );
  const replay = el(
    "button",
    { class: "to-replay small quiet", onclick: () => viewer.turnTo(entry.seq) },
    icon("hourglass"),
    "Replay",
  );
  return el(
    "li",
    { class: "account", key: entry.seq },
    byline(entry, tags),
    telling(entry),
    notes(entry),
    el(
      "div",
      { class: "foot" },
      fold(
        "Dice and rules",
        workings(viewer.ask, entry.lines),
        disputes(viewer, entry),
        !viewer.table && disputePageButton(viewer.ask, entry.seq),
      ),
      replay,
    ),
  );
}
