/** The dialog in which a page of the notebook is written or changed. */

import { el, redraw } from "../dom.js";
import { fieldsOf } from "../forms/fields.js";
import { icon } from "../icons.js";
import { prose } from "../markdown.js";
import { openDialog, submitting } from "../overlays.js";
import { errorLine, labelled } from "../parts.js";
import { placesOf, TOPICS } from "./pages.js";

/** @import { Json } from "../connection.js" @import { Table } from "../panel.js" */

/** What was typed into a dialog that closed unsaved, by the page's id. A stray tap must not cost a
 * page of writing. @type {Map<string, Json>} */
const drafts = new Map();

/** @param {Table} table @param {Json} [page] */
export function openEditor(table, page) {
  const key = page?.id ?? "";
  const start = drafts.get(key) ?? {
    title: page?.name,
    text: page?.text,
    topic: page?.topic ?? "other",
    shared: page?.sharing === "shared",
    revision: page?.revision,
  };
  let { revision } = start;
  const title = el("input", {
    required: true,
    maxlength: 80,
    autocomplete: "off",
    value: start.title,
  });
  const text = el("textarea", { rows: 7 }, start.text);
  const choices = choiceFields(table, page, start);
  const places = placePicker(table.view, page ? placesOf(table.view, page) : []);
  const clash = el("div", { class: "stack" });

  /** Show what someone else saved meanwhile, after which saving may replace it. */
  function showClash() {
    const latest = table.view.notebook?.[key];
    if (!latest || latest.revision === revision) return;
    revision = latest.revision;
    const advice = "This is how it stands. Take what you want from it, and save again.";
    redraw(
      clash,
      el("div", { class: "notice warm stack" }, el("b", {}, advice), prose(latest.text)),
    );
  }
  const onsubmit = submitting(async () => {
    const args = { title: title.value, text: text.value, places: places.read(), ...choices.read() };
    try {
      if (page) await table.play("edit_page", { ...args, page: page.id, revision });
      else await table.play("write_page", args);
    } catch (error) {
      showClash();
      throw error;
    }
    drafts.delete(key);
    dialog.close();
  });
  const oninput = () =>
    drafts.set(key, {
      ...start,
      title: title.value,
      text: text.value,
      ...choices.read(),
      revision,
    });
  function discard() {
    drafts.delete(key);
    dialog.close();
    openEditor(table, page);
  }

  const dialog = openDialog(
    page ? "Edit the page" : "Write a page",
    el(
      "form",
      { class: "stack", onsubmit, oninput },
      drafts.has(key) &&
        el(
          "p",
          { class: "notice row apart" },
          "You had not saved this.",
          el("button", { type: "button", class: "small", onclick: discard }, "Discard it"),
        ),
      labelled("Title", title),
      labelled("Text", text, "Begin a line with - for a list, and put *stars* round emphasis."),
      choices.node,
      places.node,
      clash,
      errorLine(),
      el("button", { class: "primary" }, "Save the page"),
    ),
  );
}

/** @param {Table} table @param {Json | undefined} page @param {Json} initial */
function choiceFields({ me }, page, initial) {
  const referee = me.role === "referee";
  const mine = !page || page.author === me.seat;
  const few = !mine ? "Its author and you" : referee ? "Only you" : "You and the referee";
  const topics = Object.entries(TOPICS).map(([key, [title]]) => ({ const: key, title }));
  const readers = [
    { const: false, title: few },
    { const: true, title: "Everyone" },
  ];
  const properties = {
    topic: { title: "About", oneOf: topics },
    ...((mine || referee) && { shared: { title: "Who reads it", oneOf: readers } }),
  };
  return fieldsOf({ properties, required: Object.keys(properties) }, { initial });
}

/** @param {Json} view @param {Json[]} linked */
function placePicker(view, linked) {
  const areas = Object.values(view.dungeon.areas);
  const chosen = new Set(linked);
  const row = el("div", { class: "row" });
  function draw() {
    const buttons = [...chosen].map((area) => {
      const onclick = () => chosen.delete(area) && draw();
      const attributes = { type: "button", class: "small", "aria-label": `Unlink ${area.name}` };
      return el("button", { ...attributes, onclick }, area.name, icon("close"));
    });
    row.replaceChildren(...buttons);
  }
  function onchange() {
    const area = areas[select.selectedIndex - 1];
    if (area) chosen.add(area);
    select.selectedIndex = 0;
    draw();
  }
  const options = areas.map(({ name, known }) =>
    el("option", {}, known ? name : `${name} (not yet found)`),
  );
  const select = el("select", { onchange }, el("option", {}, "Choose…"), options);
  draw();
  return {
    node:
      areas.length > 0 && el("div", { class: "stack" }, labelled("Link to a place", select), row),
    read: () => [...chosen].map(({ id }) => id),
  };
}
