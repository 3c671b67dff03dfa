/** The chapters of a game, drawn as a ribbon under the timeline and as a table of contents. */

import { el } from "../dom.js";

/** @typedef {{kind: string, title: string, seq: number, last: number, session: number, retracted: boolean}} Chapter */

/** With more turns than this their ticks would run together. */
const MOST_TICKS = 150;

/** @param {Chapter} chapter @param {number} at */
const holds = (chapter, at) => chapter.seq <= at && at <= chapter.last;

/** The game session, fight and turn that a row lies in. @param {Chapter[]} chapters @param {number} at */
export const placeOf = (chapters, at) =>
  ["session", "fight", "turn"].flatMap(
    (kind) => chapters.findLast((each) => each.kind === kind && holds(each, at)) ?? [],
  );

/** @param {Chapter[]} chapters @param {number} end The log's last row. */
export function ribbon(chapters, end) {
  const turns = chapters.filter(({ kind }) => kind === "turn").length;
  const marks = chapters
    .filter(({ kind, retracted }) => !retracted && (kind !== "turn" || turns <= MOST_TICKS))
    .map(({ kind, seq, last }) =>
      el("span", { class: `mark-${kind}`, style: { "--from": seq / end, "--to": last / end } }),
    );
  return el("div", { class: "ribbon", "aria-hidden": true }, marks);
}

/**
 * Every game session, with the fights and turns of the one that is being read.
 * @param {Chapter[]} chapters @param {number} at @param {(seq: number) => void} turnTo
 */
export function contents(chapters, at, turnTo) {
  const place = placeOf(chapters, at);
  const fights = chapters.filter(({ kind }) => kind === "fight");
  /** @param {Chapter} chapter */
  function item(chapter) {
    const { kind, title, seq, retracted } = chapter;
    const inFight = kind === "turn" && fights.some((fight) => holds(fight, seq));
    const attributes = {
      class: ["chapter", `of-${kind}`, inFight && "in-fight", retracted && "retracted"],
      "aria-current": chapter === place.at(-1),
      onclick: () => turnTo(seq),
    };
    const button = el("button", attributes, el("span", {}, title), el("small", {}, seq));
    return el("li", { key: `${kind} ${seq}` }, button);
  }
  const listed = chapters.filter(
    ({ kind, session }) => kind === "session" || session === place[0]?.session,
  );
  return el("ol", { class: "contents plain" }, listed.map(item));
}
