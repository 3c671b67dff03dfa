/** A link to hand to someone: as a QR code, and as text to copy. */

import { el, svg } from "../../dom.js";
import { icon } from "../../icons.js";
import { complain, openDialog } from "../../overlays.js";

/** @import { Connection } from "../../connection.js" */

/** @param {Connection} connection @param {string} title @param {string} token @param {string} note */
export function openLink(connection, title, token, note) {
  openDialog(title, linkCard(connection, token, note));
}

/** @param {Connection} connection @param {string} token @param {string} note */
export function linkCard(connection, token, note) {
  const link = connection.linkTo(token);
  const local = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  const onfocus = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget }) =>
    currentTarget.select();
  return el(
    "div",
    { class: "link-card", key: token },
    qrCode(connection, link),
    el(
      "div",
      { class: "stack" },
      el("p", {}, note),
      el(
        "div",
        { class: "joined" },
        el("input", { readonly: true, value: link, "aria-label": "Link", onfocus }),
        el("button", { onclick: copy }, icon("copy"), el("span", { role: "status" }, "Copy")),
      ),
      local &&
        el(
          "small",
          {},
          "This address works only on this computer. For the phones in the room, start the server with ",
          el("code", {}, "--lan"),
          ".",
        ),
    ),
  );
}

/** @param {{currentTarget: HTMLElement}} event */
async function copy({ currentTarget: button }) {
  const input = button.parentElement?.querySelector("input");
  input?.select();
  // A plain http address has no clipboard API.
  const copied = await navigator.clipboard?.writeText(input?.value ?? "").then(
    () => true,
    () => false,
  );
  button.lastElementChild?.replaceChildren(
    copied || document.execCommand("copy") ? "Copied" : "Selected",
  );
}

/** The light squares that a QR code needs around it. */
const QUIET = 4;
/** Each link's rows of squares. None until they have come. @type {Map<string, string[]>} */
const codes = new Map();

/** @param {Connection} connection @param {string} link */
function qrCode(connection, link) {
  if (!codes.has(link)) {
    codes.set(link, []);
    connection.query("qr", { text: link }).then(({ rows }) => {
      codes.set(link, rows);
      for (const card of document.querySelectorAll(".link-card")) {
        if (card.querySelector("input")?.value === link)
          card.firstChild?.replaceWith(qrCode(connection, link));
      }
    }, complain);
  }
  const rows = codes.get(link) ?? [];
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const side = rows.length + 2 * QUIET;
  const attributes = { class: "qr", role: "img", "aria-label": "QR code of the link" };
  return svg(
    "svg",
    { ...attributes, viewBox: `${-QUIET} ${-QUIET} ${side} ${side}` },
    svg("path", { d: runs.join("") }),
  );
}
