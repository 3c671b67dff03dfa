/** Markdown's paragraphs, lists, headings, quotations and emphasis, as elements built from text.
 * Tags, links and pictures stay as they were typed. A line break is kept, as plain notes need. */

import { el } from "./dom.js";

/** @import { Attributes, Child, Children } from "./dom.js" */

const ITEM = /^( *)(?:[-*+•]|(\d{1,4})[.)]) +(?=\S)/;
const HEADING = /^#{1,6} +(.*)/;
const QUOTED = /^> ?/;
const RULE = /^([-*_])(?: ?\1){2,} *$/;
const DEEPEST = 8;
/** A mark inside a word or a sum, as in `max_hp` or `1d6*10`, is no emphasis. */
const MARKED =
  /\\([!-/:-@[-`{-~])|`([^`\n]{1,200})`|(^|[^\p{L}\p{N}*_\\])(\*{1,3}|_{1,3})(?=[^\s])([^\n]{0,500}?(?!\4)[^\s\\])\4(?![\p{L}\p{N}*_])/gu;

/** A text of any length. @param {string} text @param {Attributes} [attributes] */
export function prose(text, attributes = {}) {
  const lines = text.replaceAll("\t", "    ").split(/\r?\n/);
  const classes = [attributes.class, "markdown"].flat();
  return el("div", { ...attributes, class: classes }, blocks(lines, 0));
}

/** The words of one line, with their emphasis. @param {string} text @returns {Children} */
export function emphasised(text) {
  /** @type {Children} */
  const parts = [];
  let at = 0;
  for (const found of text.matchAll(MARKED)) {
    const [whole, escaped, code, before, mark, inner] = found;
    parts.push(text.slice(at, found.index));
    if (mark && inner && /[^*_]/.test(inner)) parts.push(before, stressed(mark.length, inner));
    else parts.push(escaped ?? (code ? el("code", {}, code) : whole));
    at = found.index + whole.length;
  }
  return [...parts, text.slice(at)];
}

/** @param {number} marks @param {string} text */
function stressed(marks, text) {
  const words = marks > 1 ? el("strong", {}, emphasised(text)) : emphasised(text);
  return marks === 2 ? words : el("em", {}, words);
}

/** @param {string[]} lines @param {number} depth @returns {Children} */
function blocks(lines, depth) {
  if (depth > DEEPEST) return [el("p", {}, lines.join("\n"))];
  /** @type {Children} */
  const made = [];
  for (let at = 0; at < lines.length; ) {
    const [block, end] = blockAt(lines, at, depth);
    made.push(block);
    at = end;
  }
  return made;
}

/** The block that begins at a line, and the line after it.
 * @param {string[]} lines @param {number} at @param {number} depth @returns {[Child, number]} */
function blockAt(lines, at, depth) {
  const line = lines[at] ?? "";
  if (!line.trim()) return [null, at + 1];
  if (RULE.test(line)) return [el("hr"), at + 1];
  const heading = HEADING.exec(line)?.[1];
  // A real heading would break the outline of the page that the text stands in.
  if (heading) return [el("p", { class: "subhead" }, emphasised(heading)), at + 1];
  if (ITEM.test(line)) return listAt(lines, at, depth);
  if (QUOTED.test(line)) {
    const end = endOf(lines, at, (each) => QUOTED.test(each));
    const inside = lines.slice(at, end).map((each) => each.replace(QUOTED, ""));
    return [el("blockquote", {}, blocks(inside, depth + 1)), end];
  }
  const end = endOf(lines, at, isRunningText);
  return [el("p", {}, emphasised(lines.slice(at, end).join("\n"))), end];
}

/** @param {string} line */
const isRunningText = (line) =>
  line.trim() !== "" && ![ITEM, HEADING, QUOTED, RULE].some((form) => form.test(line));

/** @param {string[]} lines @param {number} at @param {(line: string) => boolean} goesOn */
function endOf(lines, at, goesOn) {
  let end = at + 1;
  while (end < lines.length && goesOn(lines[end] ?? "")) end++;
  return end;
}

/** @param {string[]} lines @param {number} start @param {number} depth @returns {[Child, number]} */
function listAt(lines, start, depth) {
  const numbered = Boolean(ITEM.exec(lines[start] ?? "")?.[2]);
  const items = [];
  let at = start;
  while (at < lines.length) {
    const item = ITEM.exec(lines[at] ?? "");
    if (!item || Boolean(item[2]) !== numbered) break;
    const [opening, indent = "", number] = item;
    const end = endOf(lines, at, (each) => !each.trim() || each.startsWith(`${indent}  `));
    const margin = new RegExp(`^ {0,${opening.length}}`);
    const below = lines.slice(at + 1, end).map((each) => each.replace(margin, ""));
    const inside = [item.input.slice(opening.length), ...below];
    // Each keeps its own number, which may be a room's or a roll's.
    items.push(el("li", { value: number }, blocks(inside, depth + 1)));
    at = end;
  }
  return [el(numbered ? "ol" : "ul", {}, items), at];
}
