/** The replay and audit viewer: a row of tabs over its pages. */

import { el, redraw, useStyles } from "../dom.js";
import { dicePage } from "./dice.js";
import { downloadsPage } from "./downloads.js";
import { playerPage } from "./player.js";
import { proofPage } from "./proof.js";
import { recapPage } from "./recap.js";
import { rulingsPage, searchPage } from "./search.js";

/** @import { Page, Reader, Viewer } from "./reader.js" */

useStyles(new URL("replay.css", import.meta.url));

/** @type {Record<string, (viewer: Viewer) => Page>} */
const PAGES = {
  Timeline: playerPage,
  Recap: recapPage,
  Search: searchPage,
  Rulings: rulingsPage,
  Dice: dicePage,
  Verify: proofPage,
  Keep: downloadsPage,
};

/** @param {Reader} reader @param {number} [at] The row at which the replay starts. */
export function viewerOf(reader, at = reader.end.seq) {
  const tabs = el("nav", { class: "audit-tabs", "aria-label": "Replay and audit" });
  const node = el("div", { class: "audit" }, tabs);
  /** @type {Map<string, Page>} */
  const made = new Map();
  let current = "Timeline";
  /** @type {Viewer} */
  const viewer = Object.assign(reader, {
    at,
    /** @param {number} seq */
    turnTo(seq) {
      viewer.at = seq;
      turn("Timeline");
      if (node.getBoundingClientRect().top < 0) node.scrollIntoView();
      made.get(current)?.node.focus({ preventScroll: true });
    },
  });

  const leave = () => made.get(current)?.leave?.();

  /** @param {string} title */
  function turn(title) {
    leave();
    current = title;
    draw();
  }

  function draw() {
    if (!made.has(current)) {
      const page = PAGES[current](viewer);
      made.set(current, page);
      node.append(page.node);
    }
    /** @param {string} title */
    const tab = (title) =>
      el("button", { "aria-current": title === current, onclick: () => turn(title) }, title);
    redraw(tabs, Object.keys(PAGES).map(tab));
    for (const [title, page] of made) page.node.hidden = title !== current;
    made.get(current)?.draw();
  }

  return { node, draw, leave, play: () => made.get(current)?.play?.() };
}
