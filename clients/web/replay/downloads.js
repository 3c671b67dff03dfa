/** The downloads page: the journal, the export, and a fork of the game. */

import { download, el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { submitting } from "../overlays.js";
import { takeSeat } from "../pages/take-seat.js";
import { errorLine, labelled } from "../parts.js";
import { remember } from "../storage.js";
import { Refusal, randomId } from "../wire.js";
import { sessionChoice } from "./sessions.js";

/** @import { Json } from "../connection.js" */
/** @import { Attributes, Children } from "../dom.js" */
/** @import { Table } from "../panel.js" */
/** @import { Page, Viewer } from "./reader.js" */

/** @param {Viewer} viewer @returns {Page} */
export function downloadsPage(viewer) {
  const node = el("div", { class: "downloads" });
  const { table } = viewer;
  const fork = table?.me.role === "referee" ? forkForm(viewer, table, draw) : () => null;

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
      fork(),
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

/** @param {Viewer} viewer @param {Table} table @param {() => void} draw */
function forkForm(viewer, { connection }, draw) {
  // The same key for every try, so that a lost reply makes no second table.
  let key = randomId();
  let locked = false;
  /** @type {{name: string, link: string}[]} */
  const forks = [];

  const onsubmit = submitting(async (form) => {
    const fields = Object.fromEntries(new FormData(form));
    const name = String(fields.name).trim() || viewer.view.table.name;
    const frame = { type: "fork", at: viewer.at, name, key, host_key: fields.host_key || null };
    try {
      const { table, tokens } = await connection.request(frame);
      const { referee, ...invites } = tokens;
      const token = await takeSeat({ table, token: referee, key });
      remember(token, { invites });
      forks.push({ name, link: `/t/${table}#${token}` });
      key = randomId();
    } catch (error) {
      locked ||= error instanceof Refusal && error.code === "unauthorized";
      throw error;
    } finally {
      draw();
    }
  });

  return () =>
    card(
      "map",
      "Fork",
      { onsubmit },
      el(
        "p",
        {},
        `A new table that goes on from row ${viewer.at}, where the timeline stands. ` +
          "This one is left as it is. Everyone keeps their seat: send the players its new invite.",
      ),
      labelled(
        "Name of the fork",
        el("input", { name: "name", maxlength: 80, placeholder: viewer.view.table.name }),
      ),
      locked && labelled("Host key", el("input", { name: "host_key", autocomplete: "off" })),
      el("div", { class: "row" }, el("button", {}, `Fork at row ${viewer.at}`)),
      forks.map(({ name, link }) =>
        el("p", { class: "notice good", role: "status" }, el("a", { href: link }, `Open ${name}`)),
      ),
    );
}
