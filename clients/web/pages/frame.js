/** What every page shares: its place in the document, the theme switch, and the credit. */

import { el } from "../dom.js";
import { icon } from "../icons.js";
import { messageOf } from "../overlays.js";
import { readStored, writeStored } from "../storage.js";

/** @import { Children } from "../dom.js" */

const root = document.documentElement;
if (readStored("theme")) root.dataset.theme = readStored("theme");

/** @param {string} name Its class. @param {Children} children */
export function showPage(name, ...children) {
  document.getElementById("page")?.replaceWith(el("div", { id: "page", class: name }, children));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  scrollTo(0, 0);
}

/** A page away from any table. @param {string} name Its main part's class. @param {Children} children */
export function showSimplePage(name, ...children) {
  const head = el("header", { class: "row apart" }, brand(), themeSwitch());
  showPage("cover", head, el("main", { class: name }, children), el("footer", {}, credit()));
}

/** @param {unknown} error */
export function showTrouble(error) {
  const again = el("button", { onclick: () => location.reload() }, "Try again");
  showSimplePage(
    "door framed stack",
    el("h1", {}, "The way is shut"),
    el("p", { role: "alert" }, messageOf(error)),
    el("div", { class: "row" }, again, el("a", { class: "button", href: "/" }, "Home")),
  );
}

export function brand() {
  const mark = el("img", { src: "/web/icon.svg", alt: "", width: 26, height: 26 });
  return el(
    "a",
    { class: "brand", href: "/", "aria-label": "Rollbook" },
    mark,
    el("span", {}, "Rollbook"),
  );
}

/** Switches between light and dark. Switching back to the device's own choice follows it again. */
export function themeSwitch() {
  function onclick() {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? usual) === "dark" ? "light" : "dark";
    if (root.dataset.theme === usual) delete root.dataset.theme;
    writeStored("theme", root.dataset.theme ?? null);
  }
  const label = "Light or dark";
  return el("button", { class: "quiet", "aria-label": label, title: label, onclick }, icon("lamp"));
}

export function credit() {
  const link = (/** @type {string} */ href, text = href) => el("a", { href }, text);
  return el(
    "p",
    { class: "credit" },
    "Necropraxis Productions Hazard System v0.3 (2017), ",
    link("http://www.necropraxis.com/hazard-system/"),
    ", ",
    link("https://creativecommons.org/licenses/by/3.0/", "CC\u00a0BY\u00a03.0"),
    ", adapted here.",
  );
}
