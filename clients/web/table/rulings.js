/** The referee's last word: rulings on values, and the settling of challenges. */

import { el, redraw } from "../dom.js";
import { fieldsOf } from "../forms/fields.js";
import { icon } from "../icons.js";
import { complain, submitting } from "../overlays.js";
import { errorLine, labelled, section } from "../parts.js";
import { openEntry } from "./entry-dialog.js";
import { offered } from "./offers.js";
import { inWords, openUndo } from "./undo.js";

/** @import { Json } from "../connection.js" @import { Table } from "../panel.js" */

/** One ruling can set several values, which are gathered here a click at a time.
 * @type {{amends?: number, changes: {path: string, value: any, words: string}[]} | null} */
let draft = null;

/** Says what the draft holds, for as long as there is one. */
export const draftBanner = el("div", { role: "status" });

/** @param {typeof draft} next */
function setDraft(next) {
  draft = next;
  const cancel = el("button", { class: "small", onclick: () => setDraft(null) }, "Cancel");
  const title = next?.amends ? `Correcting entry ${next.amends}. ` : "A ruling is in the making. ";
  const words = next?.changes.map((change) => `${change.words}. `);
  const line = el("span", {}, el("b", {}, title), words, "Choose a value to change.");
  redraw(draftBanner, next && el("p", { class: "notice row apart" }, line, cancel));
}

/** Have the next ruling correct an entry. @param {Table} table @param {number} seq */
export function correct(table, seq) {
  setDraft({ amends: seq, changes: [] });
  table.show("party");
}

/**
 * @param {Table} table
 * @param {{path: string, name: string, present: any}} target
 * @param {() => void} done
 */
export function rulingForm(table, { path, name, present }, done) {
  const shape = path.endsWith("/row") ? DICE_ROW : schemaLike(present);
  const schema = { properties: { value: { ...shape, title: "New value" } }, required: ["value"] };
  const fields = fieldsOf(schema, { initial: { value: present } });
  const reason = el("input", { required: true, autocomplete: "off" });
  const earlier = draft?.changes.filter((change) => change.path !== path) ?? [];
  const amends = draft?.amends;

  function changes() {
    const typed = fields.read().value;
    const value = shape.type === "object" ? { ...present, ...typed } : typed;
    return [...earlier, { path, value, words: `${name} to ${inWords(value)}` }];
  }
  function another() {
    setDraft({ amends, changes: changes() });
    done();
  }
  const onsubmit = submitting(async () => {
    const all = changes().map(({ path, value }) => ({ path, value }));
    const shared = { reason: reason.value, amends };
    if (earlier.length) await table.play("amend", { changes: all, ...shared });
    else await table.play("ruling", { ...all[0], ...shared });
    setDraft(null);
    done();
  });
  return el(
    "form",
    { class: "stack", onsubmit },
    earlier.map(({ words }) => el("p", { class: "notice" }, `Also sets ${words}.`)),
    fields.node,
    labelled("Reason", reason, "It goes on the record, beside the old value."),
    errorLine(),
    el(
      "div",
      { class: "row" },
      el("button", { class: "primary" }, "Make the ruling"),
      el("button", { type: "button", onclick: another }, "Change another value too"),
    ),
  );
}

const DICE_ROW = {
  type: "array",
  items: {
    type: "array",
    prefixItems: ["Health", "Attack"].map((title) => ({ title, type: "integer" })),
  },
};

/** The server checks a ruling against the value's real type. @param {any} value @returns {Json} */
function schemaLike(value) {
  if (Array.isArray(value)) return { type: "array", items: schemaLike(value[0] ?? "") };
  if (value === null) return {};
  if (typeof value !== "object") return { type: typeof value };
  const parts = Object.entries(value).filter(([, part]) => part !== null);
  return {
    type: "object",
    properties: Object.fromEntries(parts.map(([key, part]) => [key, schemaLike(part)])),
  };
}

/** The challenges that wait for the referee. @param {Table} table */
export function challenges(table) {
  /** @param {Json} challenge */
  function card({ id, entry, by, reason }) {
    /** @param {string} label @param {() => unknown} onclick */
    const button = (label, onclick) => el("button", { onclick }, label);
    return el(
      "div",
      { class: "notice stack", key: id },
      el("p", {}, icon("scales"), el("b", {}, ` ${by} challenges entry ${entry}. `), reason),
      offered(table, "ruling") &&
        el(
          "div",
          { class: "row" },
          button("Read it", () => openEntry(table, entry)),
          button("Let it stand", () => table.play("uphold", { challenge: id }).catch(complain)),
          button("Correct it", () => correct(table, entry)),
          button("Undo it", () => openUndo(table, entry)),
        ),
    );
  }
  return section("Open challenges", Object.values(table.view.docket.challenges ?? {}).map(card));
}
