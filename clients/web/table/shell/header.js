/** The strip along the top: the table, the state of the connection, and the referee's tools. */

import { el } from "../../dom.js";
import { icon } from "../../icons.js";
import { brand, themeSwitch } from "../../pages/frame.js";
import { offered } from "../moves/offers.js";
import { openUndo } from "../rulings/undo.js";

/** @import { TableState } from "../state.js" */

/** @param {TableState} table */
export function tableHeader(table) {
  const { view, seat, role, status } = table.connection;
  const who = seat ? view.seats[seat].name : "Watching";
  const live = status === "joined";
  const undo = offered(table, "undo");
  const tools = [
    role === "referee" && lookAs(table),
    undo &&
      el(
        "button",
        { class: "quiet", "aria-label": "Undo", onclick: () => openUndo(table) },
        icon("undo"),
        el("span", { class: "roomy" }, "Undo"),
      ),
    el(
      "p",
      { class: ["line-state", live ? "good" : "bad"], role: "status", "aria-label": "Connection" },
      live ? [el("span", { class: "unseen" }, "Connected: "), who] : "Reconnecting…",
    ),
    themeSwitch(),
  ];
  return [
    el("div", { class: "title" }, brand(), el("h1", {}, view.table.name)),
    el("div", { class: "tools" }, tools),
  ];
}

/** @param {TableState} table */
function lookAs(table) {
  const { view, seat } = table.connection;
  const players = Object.values(view.seats).filter(({ role }) => role === "player");
  const onchange = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) =>
    table.lookAs(currentTarget.value);
  return (
    players.length > 0 &&
    el(
      "label",
      { class: ["look-as", table.lookingOn && "on"] },
      icon("eye"),
      el(
        "select",
        { "aria-label": "View as", onchange },
        el("option", { value: seat }, "My view"),
        players.map(({ id, name }) => el("option", { value: id, key: id }, `As ${name} sees it`)),
      ),
    )
  );
}
