/** The replay player: the entry at one row, what led up to it, and the table as it then stood. */

import { el, redraw } from "../dom.js";
import { openDialog } from "../overlays.js";
import { die, fold, section } from "../parts.js";
import { contents } from "./chapters.js";
import { replayControls, shortcutsOf } from "./controls.js";
import { disputes } from "./disputes.js";
import { byline, notes, telling, workings } from "./entries.js";
import { Playhead } from "./playhead.js";
import { coalesced } from "./reader.js";
import { showRule } from "./rules.js";
import { scene } from "./scene.js";
import { whyOf } from "./why.js";

/** @import { Json } from "../connection.js" */
/** @import { Chapter } from "./chapters.js" */
/** @import { Moment } from "./playhead.js" */
/** @import { Page, Viewer } from "./reader.js" */

const MOST_DICE = 24;

/** @param {Viewer} viewer @returns {Page} */
export function playerPage(viewer) {
  const bar = el("div", { class: "replay-controls" });
  const tale = el("div", { class: "tale framed" });
  const before = el("div", { class: "before" });
  const stage = el("div", { class: "stage stack loose", onclick: explain });
  const index = el("nav", { class: "index", "aria-label": "Chapters" });
  const node = el(
    "div",
    { class: "replay-player", tabindex: -1, onkeydown },
    bar,
    tale,
    stage,
    before,
    index,
  );
  const hint = el("small", {}, "Press any number to ask why.");
  const playhead = new Playhead(viewer, show);
  /** @type {Chapter[]} */
  let chapters = [];
  /** @type {Moment | null} */
  let shown = null;
  /** The log's end when it was last looked at. */
  let knownEnd = 0;

  const loadChapters = coalesced(async () => {
    ({ chapters } = await viewer.ask("chapters"));
    show();
  });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const pressable = event.target instanceof Element && event.target.matches("button, summary");
    if (event.altKey || event.ctrlKey || event.metaKey || (event.key === " " && pressable)) return;
    const action = Reflect.get(shortcutsOf(viewer, playhead, chapters), event.key);
    if (action) event.preventDefault();
    action?.();
  }

  /** Explain the value that was clicked. These values are of the past, so the live table must
   * not hear of the click.
   * @param {Event} event */
  function explain(event) {
    const value =
      event.target instanceof Element && event.target.closest("[data-path], [data-rule]");
    if (!value) return;
    event.stopPropagation();
    playhead.pause();
    const path = value.getAttribute("data-path");
    if (!path) return void showRule(viewer.ask, value.getAttribute("data-rule") ?? "");
    /** @param {number} seq */
    const turnTo = (seq) => {
      dialog.close();
      viewer.turnTo(seq);
    };
    const why = whyOf(viewer.ask, path, { at: viewer.at, turnTo });
    const dialog = openDialog(value.getAttribute("title") ?? "Why?", why);
  }

  function show() {
    if (playhead.playing && !node.offsetParent) return playhead.pause();
    redraw(bar, replayControls(viewer, playhead, chapters, show));
    for (const slider of bar.querySelectorAll("input")) slider.valueAsNumber = viewer.at;
    redraw(
      index,
      el("h2", { class: "rubric" }, "Contents"),
      contents(chapters, viewer.at, viewer.turnTo),
    );
    keepInSight(index.querySelector("[aria-current=true]"));
    const { moment } = playhead;
    if (!moment) return;
    const [entry, ...earlier] = moment.entries;
    redraw(tale, entry && taleOf(viewer, entry, moment.throws));
    redraw(before, section("Just before", earlier.length > 0 && linksTo(viewer, earlier)));
    if (moment !== shown) markingChanges(stage, () => redraw(stage, scene(moment), hint));
    hint.hidden = !stage.querySelector("[data-path]");
    shown = moment;
  }

  function draw() {
    const grown = viewer.end.seq !== knownEnd;
    // A reader at the very end stays there as play goes on.
    if (viewer.at === knownEnd) viewer.at = viewer.end.seq;
    knownEnd = viewer.end.seq;
    if (grown) loadChapters();
    // New rows may be notes on the entry in sight.
    if (viewer.at !== playhead.moment?.at || (grown && !playhead.playing)) playhead.load();
    show();
  }

  return { node, draw, leave: () => playhead.pause(), play: () => playhead.play() };
}

/** @param {Viewer} viewer @param {Json} entry @param {Json[]} rows */
function taleOf(viewer, entry, rows) {
  return el(
    "article",
    { class: "account stack" },
    byline(entry),
    diceOf(rows),
    el("div", { "aria-live": "polite" }, telling(entry)),
    notes(entry),
    fold("Dice and rules", workings(viewer.ask, entry.lines), disputes(viewer, entry)),
  );
}

/** @param {Viewer} viewer @param {Json[]} entries */
function linksTo(viewer, entries) {
  /** @param {Json} entry */
  function link(entry) {
    const attributes = { class: "earlier", onclick: () => viewer.turnTo(entry.seq) };
    const button = el("button", attributes, el("small", {}, entry.seq), telling(entry));
    return el("li", { key: entry.seq }, button);
  }
  return el("ol", { class: "plain" }, entries.map(link));
}

/** @param {Json[]} rows */
function diceOf(rows) {
  const dice = rows.flatMap(({ seq, event }) =>
    event.faces.map((/** @type {number} */ face, /** @type {number} */ i) => ({
      key: `${seq} ${i}`,
      sides: event.sides[i],
      face,
    })),
  );
  return (
    dice.length > 0 &&
    el(
      "div",
      { class: "cast row" },
      dice.slice(0, MOST_DICE).map(({ key, sides, face }) => el("span", { key }, die(sides, face))),
      dice.length > MOST_DICE && el("small", {}, `and ${dice.length - MOST_DICE} more`),
    )
  );
}

/** Draw the eye to each value that `change` alters. @param {HTMLElement} stage @param {() => void} change */
function markingChanges(stage, change) {
  const values = () => [...stage.querySelectorAll("[data-path]")];
  const before = new Map(
    values().map((each) => [each.getAttribute("data-path"), each.textContent]),
  );
  change();
  for (const each of values()) {
    const old = before.get(each.getAttribute("data-path")) ?? each.textContent;
    each.classList.toggle("changed", old !== each.textContent);
  }
}

/** Scrolls the list alone: `scrollIntoView` would drag the page along. @param {Element | null} item */
function keepInSight(item) {
  const list = item?.closest("ol");
  if (!item || !list || list.matches(":hover")) return;
  const [inner, outer] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}
