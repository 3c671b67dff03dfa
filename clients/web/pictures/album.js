/** The referee's list of pictures, and the form that shows one to players. */

import { el, redraw } from "../dom.js";
import { act, tool } from "../map/editing.js";
import { openDialog, submitting } from "../overlays.js";
import { checkbox, errorLine, labelled } from "../parts.js";
import { openEditor, whileOpen } from "./editor.js";
import { picture } from "./files.js";

/** @import { Json } from "../connection.js" @import { Table } from "../panel.js" */

/** @param {Table} table */
export function openAlbum(table) {
  const list = el("div", { class: "stack" });
  const bring = tool("Bring in a picture", () => {
    dialog.close();
    table.show("imports");
  });
  const dialog = openDialog("Pictures", list, el("div", { class: "row" }, bring));
  whileOpen(table, dialog, () => {
    const all = Object.values(table.connection.view.dungeon.pictures ?? {});
    const none = el("p", { class: "empty" }, "A picture can be a map, a handout or a portrait.");
    redraw(list, all.length ? all.map((each) => entry(table, each)) : none);
  });
}

/** @param {Table} table @param {Json} kept */
function entry(table, kept) {
  const { view } = table.connection;
  const uses = (/** @type {Json} */ all = {}) =>
    Object.values(all).some((each) => each.picture === kept.id);
  const [isMap, of] = [uses(view.dungeon.outlines), { picture: kept.id }];
  const buttons = [
    tool(isMap ? "Mark rooms" : "Use as a map", () => openEditor(table, kept.id)),
    tool("Paint out", () => openEditor(table, kept.id, "Paint out")),
    !isMap && tool("Show…", () => openShowing(table, kept)),
    uses(view.dungeon.handouts) && act(table, "Put away", "put_away", of),
    act(table, "Remove", "remove_picture", of),
  ];
  return el(
    "article",
    { class: "album-entry", key: kept.id, "aria-label": kept.name },
    picture(kept.file, ""),
    el("div", { class: "stack" }, el("b", {}, kept.name), el("div", { class: "row" }, buttons)),
  );
}

/** @param {Table} table @param {Json} kept */
export function openShowing(table, kept) {
  const { seats, characters, combat } = table.connection.view;
  const onsubmit = submitting(async (form) => {
    const data = new FormData(form);
    const to = data.getAll("to");
    await table.play("show_picture", {
      picture: kept.id,
      caption: data.get("caption"),
      to: to.length ? to : undefined,
      portrait_of: data.get("portrait_of") || undefined,
    });
    dialog.close();
  });
  const players = Object.values(seats).filter(({ role }) => role === "player");
  const sitters = [...Object.values(characters), ...Object.values(combat.foes)]
    .filter(({ status }) => status !== "dead")
    .map(({ id, name }) => el("option", { value: id }, `A portrait of ${name}`));
  const caption = { name: "caption", value: kept.name, required: true, maxlength: 80 };
  const handout = el("option", { value: "" }, "A handout");
  const dialog = openDialog(
    `Show ${kept.name}`,
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("Caption", el("input", caption), "Players read this."),
      labelled("Show it as", el("select", { name: "portrait_of" }, handout, sitters)),
      players.length > 0 && el("p", { class: "faint" }, "Everyone sees it, unless you tick seats."),
      players.map(({ id, name }) => checkbox(name, { name: "to", value: id })),
      errorLine(),
      el("button", { class: "primary" }, "Show it"),
    ),
  );
}
