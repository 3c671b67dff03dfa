/** The notebook: every page that this viewer may read, by topic, with a search. */

import { el, redraw } from "../dom.js";
import { icon } from "../icons.js";
import { prose } from "../markdown.js";
import { openDialog, submitting } from "../overlays.js";
import { errorLine, section } from "../parts.js";
import { openEditor } from "./editor.js";
import { authorOf, pagesOf, placesOf, readersTag, TOPICS } from "./pages.js";
import { rulingsOf, standingRulings } from "./rulings.js";

/** @import { Json } from "../connection.js" @import { Panel, Table } from "../panel.js" */

/** A notebook of more pages than this shows only their titles, until one is opened. */
const FEW = 4;

/** Text as it is compared: case and accents do not count. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {Table} table @returns {Panel} */
export function notebookPanel(table) {
  const label = "Search the notebook";
  const search = el("input", { type: "search", "aria-label": label, placeholder: label });
  const write = el(
    "button",
    { class: "primary", onclick: () => openEditor(table) },
    icon("plus"),
    "Write a page",
  );
  const list = el("div", { class: "stack loose" });
  const tools = el("div", { class: "notebook-tools" }, search, write);
  /** The pages that were opened or shut by hand. @type {Map<string, boolean>} */
  const unfolded = new Map();
  search.oninput = () => {
    unfolded.clear();
    draw();
  };

  /** Someone who only looks on has no offers. */
  const mayWrite = () => table.offers.length > 0;

  /** @param {Json} page */
  function matches(page) {
    const places = placesOf(table.view, page).map(({ name }) => name);
    return hasWords([page.name, page.text, TOPICS[page.topic], ...places].join(" "));
  }

  /** @param {string} text */
  function hasWords(text) {
    const words = plain(text);
    return plain(search.value)
      .split(/\s+/)
      .every((word) => words.includes(word));
  }

  /** @param {Json} page @param {boolean} few */
  function card(page, few) {
    const open = unfolded.get(page.id) ?? few;
    const onclick = () => {
      unfolded.set(page.id, !open);
      draw();
    };
    const title = el("button", { class: "quiet", "aria-expanded": open, onclick }, page.name);
    return el(
      "article",
      { class: "notebook-page card stack", key: page.id, "aria-label": page.name },
      el("div", { class: "row apart" }, el("h3", {}, title), readersTag(table.view, page)),
      open && [page.text && prose(page.text), footer(page)],
    );
  }

  /** @param {Json} page */
  function footer(page) {
    const { view, me } = table;
    const places = placesOf(view, page).map(({ id, name }) =>
      el("span", { class: "tag", key: id }, icon("map"), name),
    );
    const small = (/** @type {string} */ words, /** @type {() => void} */ onclick) =>
      el("button", { class: "small", key: words, onclick }, words);
    const theirs = me.role === "referee" || page.author === me.seat;
    return el(
      "div",
      { class: "row apart" },
      el("span", { class: "row" }, el("small", {}, `By ${authorOf(view, page).name}`), places),
      mayWrite() &&
        el(
          "span",
          { class: "row" },
          small("Edit", () => openEditor(table, page)),
          theirs && small("Remove", () => confirmRemoval(table, page)),
        ),
    );
  }

  function draw() {
    const all = pagesOf(table.view);
    const found = all.filter(matches);
    const standing = rulingsOf(table.view);
    const rulings = standing.filter(({ text }) => hasWords(`${text} standing rulings`));
    const nothing =
      all.length || standing.length
        ? "No page has those words."
        : "The notebook is empty. It is for people, factions, rumours and plans.";
    write.hidden = !mayWrite();
    redraw(
      list,
      Object.entries(TOPICS).map(([topic, [, title]]) =>
        section(
          title,
          found.filter((page) => page.topic === topic).map((it) => card(it, found.length <= FEW)),
        ),
      ),
      !found.length && !rulings.length && el("p", { class: "empty" }, nothing),
      standingRulings(table, rulings),
    );
  }
  return { node: el("div", { class: "stack loose" }, tools, list), draw };
}

/** @param {Table} table @param {Json} page */
function confirmRemoval(table, page) {
  const onsubmit = submitting(async () => {
    await table.play("remove_page", { page: page.id });
    dialog.close();
  });
  const dialog = openDialog(
    `Remove “${page.name}”?`,
    el(
      "form",
      { class: "stack", onsubmit },
      el("p", {}, "The log keeps what it said, and the referee can undo this."),
      errorLine(),
      el("button", { class: "primary" }, "Remove the page"),
    ),
  );
}
