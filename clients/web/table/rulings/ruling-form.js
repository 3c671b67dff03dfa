/** The form for a ruling on a value. The server gives its choices, and says what would follow. */

import { el, keysOf, pointer, redraw } from "../../dom.js";
import { fieldsOf } from "../../forms/fields.js";
import { focusFirstField, messageOf, openDialog, submitting } from "../../overlays.js";
import { errorLine, fold, labelled } from "../../parts.js";

/**
 * @import { Json } from "../../connection.js"
 * @import { Table } from "../../panel.js"
 * @typedef {{path: string, value: any}} Change
 * @typedef {{amends?: number, changes?: Change[]}} Draft What a ruling has gathered so far. It is
 *   handed from dialog to dialog, so closing one ends it.
 */

/** The preview is asked for when typing has paused for this long. */
const PAUSE_MS = 200;

/**
 * A node that loads itself. It stays empty if no ruling can set the value.
 * @param {Table} table @param {string} path @param {() => void} done @param {Draft} [draft]
 */
export function rulingForm(table, path, done, draft) {
  const node = el("div");
  table.connection.query("corrections", { path }).then(
    (field) => {
      const form = formFor(table, path, field, done, draft ?? {});
      // A record's form is long, and would push the value's story out of sight.
      node.append(field.schema.properties && !draft ? fold("Change it", form) : form);
      focusFirstField(node);
    },
    (error) => node.append(el("p", { class: "faint" }, messageOf(error))),
  );
  return node;
}

/** @param {Table} table @param {string} path @param {Json} field @param {() => void} done
 * @param {Draft} draft */
function formFor(table, path, { schema, removable }, done, { amends, changes: gathered = [] }) {
  const present = keysOf(path).reduce((node, key) => node?.[key], table.view);
  const optional = schema.nullable || schema.type === "string";
  const fields = fieldsOf(
    {
      properties: { value: { ...schema, title: "New value" } },
      required: optional ? [] : ["value"],
    },
    { initial: { value: present } },
  );
  const removal = el("input", { type: "checkbox" });
  const reason = el("input", { required: true, autocomplete: "off" });
  const outlook = new Outlook(table);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;

  function typed() {
    const value = removal.checked ? null : whole(schema, present, fields.read().value);
    return [...gathered.filter((change) => change.path !== path), { path, value }];
  }
  function oninput() {
    clearTimeout(pause);
    pause = setTimeout(() => form.isConnected && outlook.show(typed()).catch(() => {}), PAUSE_MS);
  }
  const onsubmit = submitting(async (_, submitter) => {
    clearTimeout(pause);
    // A quick hand must not get past a warning or a choice that it has not been shown.
    if (await outlook.show(typed())) return;
    const changes = [...typed(), ...outlook.sequel()];
    if (submitter === another) {
      done();
      return openRuling(table, "Change another value too", { amends, changes });
    }
    const shared = { reason: reason.value, amends };
    if (changes.length > 1) await table.play("amend", { changes, ...shared });
    else await table.play("ruling", { ...changes[0], ...shared });
    done();
  });
  const another = el("button", { formnovalidate: true }, "Change another value too");
  const form = el(
    "form",
    { class: "stack", onsubmit },
    el(
      "div",
      { class: "stack", oninput, onclick: oninput },
      fields.node,
      removable && el("label", { class: "check" }, removal, el("span", {}, "Take it away instead")),
    ),
    outlook.node,
    labelled("Reason", reason, "Whoever can see a changed value can read it."),
    errorLine(),
    el("div", { class: "row" }, el("button", { class: "primary" }, "Make the ruling"), another),
  );
  if (gathered.length) oninput();
  return form;
}

/** What was typed, with the parts of a record that have no field.
 * @param {Json} schema @param {any} present @param {any} typed @returns {any} */
function whole(schema, present, typed) {
  if (schema.type === "string" && !typed) return schema.nullable ? null : "";
  if (!schema.properties || !typed) return typed ?? null;
  const parts = Object.entries(schema.properties).map(([name, part]) => [
    name,
    whole(part, present?.[name], typed[name]),
  ]);
  return { ...present, ...Object.fromEntries(parts) };
}

/** What a ruling would change, with its warnings and the choice of what follows. */
class Outlook {
  #table;
  #told = el("div", { class: "stack", "aria-live": "polite" });
  #choice = el("div");
  node = el("div", { class: "stack" }, this.#told, this.#choice);
  #asked = 0;
  #shown = { warnings: "[]", sequels: "[]" };
  /** The changes that the chosen sequel adds. @type {() => Change[]} */
  sequel = () => [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Change[]} changes @returns {Promise<boolean>} Whether there is something new to heed. */
  async show(changes) {
    const turn = ++this.#asked;
    const args = { changes, reason: "A preview" };
    const preview = await this.#table.connection
      .query("what_if", { move: "amend", args })
      .catch((error) => {
        if (turn === this.#asked) this.#draw({ changes: [], warnings: [], sequels: [] });
        throw error;
      });
    return turn !== this.#asked || this.#draw(preview);
  }

  /** @param {Json} preview */
  #draw({ changes, warnings, sequels }) {
    redraw(
      this.#told,
      changes.map((/** @type {Json} */ { text }) => el("p", { class: "faint" }, text)),
      warnings.map((/** @type {string} */ text) => el("p", { class: "notice warm" }, text)),
    );
    const was = this.#shown;
    this.#shown = { warnings: JSON.stringify(warnings), sequels: JSON.stringify(sequels) };
    const newChoice = this.#shown.sequels !== was.sequels;
    if (newChoice) this.#offer(sequels);
    const newWarning = this.#shown.warnings !== was.warnings;
    return (newChoice && sequels.length > 0) || (newWarning && warnings.length > 0);
  }

  /** @param {Json[]} sequels */
  #offer(sequels) {
    const oneOf = sequels.map(({ label }, at) => ({ const: at, title: label }));
    const fields = fieldsOf({ properties: { at: { title: "And then", oneOf } }, required: ["at"] });
    this.#choice.replaceChildren(...(sequels.length ? [fields.node] : []));
    this.sequel = () => sequels[fields.read().at]?.changes ?? [];
  }
}

/** Open the form for a ruling on a value that is picked from a list.
 * @param {Table} table @param {string} title @param {Draft} draft */
export function openRuling(table, title, draft) {
  const place = el("div");
  const groups = valuesAtHand(table).map(({ name, values }) =>
    el(
      "optgroup",
      { label: name },
      values.map(({ path, label }) => el("option", { value: path }, `${name}'s ${label}`)),
    ),
  );
  const close = () => dialog.close();
  const onchange = () =>
    place.replaceChildren(picker.value && rulingForm(table, picker.value, close, draft));
  const picker = el("select", { onchange }, el("option", { value: "" }, "Choose…"), groups);
  const dialog = openDialog(title, labelled("Value to change", picker), place);
}

/** What is on each character's sheet and each foe's card. @param {Table} table */
function valuesAtHand({ view, sheets }) {
  /** @param {Json} body @param {Json[]} lines @param {Json} fate */
  const listing = ({ name }, lines, fate) => ({
    name,
    // A value can be on a sheet twice.
    values: [
      ...new Map(lines.filter(({ path }) => path).map((it) => [it.path, it])).values(),
      fate,
    ],
  });
  const characters = Object.values(view.characters).map((each) =>
    listing(
      each,
      sheets?.sheets[each.id]?.sections.flatMap((/** @type {Json} */ it) => it.lines) ?? [],
      {
        label: "status",
        path: pointer("characters", each.id, "status"),
      },
    ),
  );
  const foes = Object.values(view.combat.foes).map((each) => {
    const at = (/** @type {string} */ field) => pointer("combat", "foes", each.id, field);
    const dice = each.row ? [{ label: "dice", path: at("row") }] : [];
    const lines = [...dice, ...(sheets?.foes?.[each.id] ?? [])];
    return listing(each, lines, { label: "fate", path: at("dead") });
  });
  return [...characters, ...foes];
}
