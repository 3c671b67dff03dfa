/** The part of an import's card that takes a picture, or a page of a PDF as one. */

import { counted, el } from "../dom.js";
import { submitting } from "../overlays.js";
import { errorLine, labelled } from "../parts.js";
import { openShowing } from "./album.js";
import { openEditor } from "./editor.js";
import { picture } from "./files.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Table } from "../panel.js"
 * @import { Import, Inbox } from "../imports/inbox.js"
 */

const MOST_MIB = 30;

/** @param {File | string} source */
export const isPicture = (source) =>
  source instanceof File &&
  (source.type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(source.name));

/** @param {Table} table @param {File} file @param {number} page
 * @param {(sent: number, all: number) => void} onprogress */
export async function uploadPicture(table, file, page, onprogress) {
  if (file.size > MOST_MIB * 2 ** 20)
    throw new Error(`A picture's file may be at most ${MOST_MIB} MiB.`);
  return table.connection.query("upload_picture", { page }, { file, onprogress });
}

/** @param {Table} table @param {Inbox} inbox @param {Import} item */
export function pictureForms(table, inbox, item) {
  const { source, picture: uploaded } = item;
  if (!(source instanceof File)) return null;
  const isBook = /\.pdf$/i.test(source.name);
  const stem = source.name.replace(/\.\w+$/, "").replace(/[-_\s]+/g, " ");
  const name = `${stem.slice(0, 60).trim() || "Picture"}${isBook ? `, page ${uploaded?.page}` : ""}`;
  return [
    isBook && pageForm(table, inbox, item, source),
    uploaded && useForm(table, inbox, item, name),
  ];
}

/** @param {Table} table @param {Inbox} inbox @param {Import} item @param {File} book */
function pageForm(table, inbox, item, book) {
  const onsubmit = submitting(async (form) => {
    const page = Number(new FormData(form).get("page"));
    item.picture = { ...(await uploadPicture(table, book, page, () => {})), page };
    inbox.changed();
  });
  const pages = item.picture?.pages;
  const number = { name: "page", type: "number", min: 1, max: pages, required: true };
  return el(
    "form",
    { class: "stack", key: "page", onsubmit },
    labelled(
      "A page with a map or a handout on it",
      el("input", number),
      pages && `It has ${counted(pages, "page")}.`,
    ),
    errorLine(),
    el("div", { class: "row" }, el("button", {}, "Take it as a picture")),
  );
}

/** @param {Table} table @param {Inbox} inbox @param {Import} item @param {string} name */
function useForm(table, inbox, item, name) {
  const { file, width, height } = item.picture;
  /** @returns {Json} */
  const added = () =>
    Object.values(table.connection.view.dungeon.pictures ?? {}).findLast((it) => it.file === file);
  const onsubmit = submitting(async (form, button) => {
    const args = { name: new FormData(form).get("name"), file, width, height };
    if (!added()) await table.play("add_picture", args);
    const use = button?.getAttribute("value");
    if (use === "map") openEditor(table, added().id);
    if (use === "handout") openShowing(table, added());
    item.picture = undefined;
    if (isPicture(item.source))
      Object.assign(item, { done: `Kept ${added().name}, under Pictures.`, shownIn: "map" });
    inbox.changed();
  });
  return el(
    "form",
    { class: "stack", key: file, onsubmit },
    picture(file, "The picture", "picture picture-preview"),
    labelled("Name", el("input", { name: "name", value: name, required: true, maxlength: 80 })),
    errorLine(),
    el(
      "div",
      { class: "row" },
      el("button", { class: "primary", value: "map" }, "Use as a map"),
      el("button", { value: "handout" }, "Show to players…"),
      el("button", {}, "Keep for later"),
    ),
  );
}
