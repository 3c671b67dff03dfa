/** Small things that every part of the page draws the same way. */

import { el, svg } from "./dom.js";

/** @import { Attributes, Child, Children } from "./dom.js" */

/** A titled part of a panel. With nothing in it, it is left out.
 * @param {string} title @param {Children} children */
export function section(title, ...children) {
  const body = el("div", { class: "stack" }, children);
  const heading = el("h2", { class: "rubric" }, title);
  return body.hasChildNodes() && el("section", { key: title, "aria-label": title }, heading, body);
}

/** A part that is folded away until it is wanted. @param {Child} title @param {Children} children */
export function fold(title, ...children) {
  const key = typeof title === "string" ? title : null;
  const body = el("div", { class: "stack" }, children);
  return el("details", { class: "fold", key }, el("summary", {}, title), body);
}

/** @param {string} label @param {HTMLElement} input @param {Child} [hint] */
export function labelled(label, input, hint) {
  const name = el("span", {}, label);
  return el("label", { class: "field", key: label }, name, input, hint && el("small", {}, hint));
}

/** @param {Child} label @param {Attributes} attributes The checkbox's. @param {Child} [hint] */
export function checkbox(label, attributes, hint) {
  const words = el("span", {}, label, hint && el("small", {}, hint));
  return el("label", { class: "check" }, el("input", { type: "checkbox", ...attributes }), words);
}

/** Where `submitting` puts a form's failure. */
export const errorLine = () => el("p", { class: "error", role: "alert" });

/**
 * A value of the view, which a click explains. With no path it is plain text.
 * @param {string | null | undefined} path
 * @param {string} name What it is called, such as "Mira's HP".
 * @param {Children} shown
 */
export function value(path, name, ...shown) {
  if (!path) return el("span", {}, shown);
  const attributes = { type: "button", class: "value", "data-path": path, title: name };
  return el("button", attributes, el("span", { class: "unseen" }, `${name}: `), shown);
}

/** For each face of a d6, its pips' places on a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SQUARE = "M7 2h18q5 0 5 5v18q0 5-5 5H7q-5 0-5-5V7q0-5 5-5z";
/** @type {Record<number, string>} */
const OUTLINES = {
  4: "M16 1.5 31 28H1z",
  8: "M16 1 31 16 16 31 1 16z",
  10: "M16 1 31 14v5L16 31 1 19v-5z",
  12: "M16 1.5 31 12.5 25.5 30h-19L1 12.5z",
  20: "M16 1 29.5 8.5v15L16 31 2.5 23.5v-15z",
};

/**
 * A die, as high as its line of text. Without a face it shows its number of sides.
 * @param {number} sides
 * @param {number} [face]
 */
export function die(sides, face) {
  const pips = sides === 6 && face && PIPS[face - 1];
  const number = String(face ?? sides);
  const marks = pips
    ? pips.map((at) =>
        svg("circle", { cx: 9 + 7 * (at % 3), cy: 9 + 7 * Math.floor(at / 3), r: 2.6 }),
      )
    : svg(
        "text",
        { x: 16, y: sides === 4 ? 24.5 : 21.5, "font-size": Math.min(15, 36 / number.length) },
        number,
      );
  const label = face ? `${face} on a d${sides}` : `d${sides}`;
  const attributes = { class: "die", viewBox: "0 0 32 32", role: "img", "aria-label": label };
  return svg("svg", attributes, svg("path", { d: OUTLINES[sides] ?? SQUARE }), marks);
}

/** An exact chance such as "7/10", as a number. @param {string} chance */
function shareOf(chance) {
  const [part = 0n, whole = 1n] = chance.split("/").map(BigInt);
  return Number((part * 1_000_000n) / whole) / 1_000_000;
}

/** A chance as a percentage. Rounding never makes a thing look certain or impossible when it is
 * not.
 * @param {string} chance */
function percent(chance) {
  const rounded = Math.round(100 * shareOf(chance));
  if (rounded === 0 && chance !== "0") return "<1%";
  return rounded === 100 && chance !== "1" ? ">99%" : `${rounded}%`;
}

/** Each outcome with its chance, as a bar and in words.
 * @param {{outcome: string, chance: string}[]} outcomes */
export function odds(outcomes) {
  const lines = outcomes.map(({ outcome, chance }) =>
    el(
      "span",
      { class: "chance", style: { "--share": shareOf(chance) } },
      el("b", {}, percent(chance)),
      ` ${outcome} `,
    ),
  );
  return lines.length > 0 && el("span", { class: "odds" }, lines);
}
