/** The downloads page: the journal, the export, and a fork of the game. */

import { download, el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { submitting } from "../overlays.js";
import { errorLine } from "../parts.js";
import { forkForm } from "./fork.js";
import { sessionChoice } from "./sessions.js";

/** @import { Json } from "../connection.js" */
/** @import { Attributes, Children } from "../dom.js" */
/** @import { Page, Viewer } from "./reader.js" */

/** @param {Viewer} viewer @returns {Page} */
export function downloadsPage(viewer) {
  const node = el("div", { class: "downloads" });
  const { table } = viewer;
  const fork = table?.me.role === "referee" && forkForm(table, () => viewer.at, draw);

  /** @param {string} what @param {Json} args */
  async function save(what, args) {
    const pages = [await viewer.ask(what, args)];
    while (pages.at(-1).next) pages.push(await viewer.ask(what, { ...args, ...pages.at(-1).next }));
    download(
      pages[0].name,
      pages.map(({ text }) => text),
    );
  }

  const saveJournal = submitting((form, button) => {
    const session = Number(new FormData(form).get("session")) || undefined;
    return save("journal", { session, format: button?.getAttribute("value") ?? "html" });
  });

  function draw() {
    redraw(
      node,
      card(
        "quill",
        "Journal",
        { onsubmit: saveJournal },
        el("p", {}, "One game session as a tale to read, print or post."),
        sessionChoice(viewer, "The latest", { name: "session" }),
        el(
          "div",
          { class: "row" },
          el("button", { value: "html" }, icon("down"), "Web page"),
          el("button", { value: "markdown" }, icon("down"), "Markdown"),
        ),
      ),
      card(
        "book",
        "Export",
        { onsubmit: submitting(() => save("export", {})) },
        el("p", {}, "The whole log, as far as you may read it. Anyone can replay and verify it."),
        table?.me.role === "referee" &&
          el(
            "p",
            { class: "secret" },
            "Yours holds every secret, and can restore the table on another server.",
          ),
        el("div", { class: "row" }, el("button", {}, icon("down"), "Download the export")),
      ),
      fork && card("map", "Fork", { onsubmit: fork.onsubmit }, fork.fields()),
    );
  }

  return { node, draw };
}

/** @param {Parameters<typeof icon>[0]} sign @param {string} title @param {Attributes} attributes @param {Children} children */
function card(sign, title, attributes, ...children) {
  const heading = el("h2", {}, icon(sign), " ", title);
  const form = { class: "card stack", key: title, "aria-label": title, ...attributes };
  return el("form", form, heading, children, errorLine());
}
