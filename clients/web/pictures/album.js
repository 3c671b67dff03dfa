/** The referee's list of pictures. */

import { el, redraw } from "../dom.js";
import { act, tool } from "../map/editing.js";
import { openDialog } from "../overlays.js";
import { openEditor, whileOpen } from "./editor.js";
import { picture } from "./files.js";
import { PictureTray } from "./intake.js";
import { openShowing } from "./showing.js";

/** @import { Json } from "../connection.js" @import { Table } from "../panel.js" */

/** @param {Table} table */
export function openAlbum(table) {
  const list = el("div", { class: "stack" });
  const tray = new PictureTray(table);
  const picker = el("input", {
    type: "file",
    accept: "image/*,.pdf",
    multiple: true,
    hidden: true,
  });
  picker.onchange = () => {
    tray.add([...(picker.files ?? [])]);
    picker.value = "";
  };
  const bring = tool("Choose a picture or a PDF", () => picker.click());
  const dialog = openDialog(
    "Pictures",
    el("div", { class: "row" }, bring, picker),
    tray.node,
    list,
  );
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
