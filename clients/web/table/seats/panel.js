/** The table itself: who sits at it, the links that lead to it, and its settings. */

import { el, redraw } from "../../dom.js";
import { openMoveForm } from "../../forms/move-form.js";
import { icon } from "../../icons.js";
import { complain, openDialog, submitting } from "../../overlays.js";
import { credit } from "../../pages/frame.js";
import { errorLine, fold, labelled, section } from "../../parts.js";
import { openFork } from "../../replay/fork.js";
import { forget, seatOf } from "../../storage.js";
import { offered } from "../moves/offers.js";
import { houseRules } from "./house-rules.js";
import { INVITES, ownToken } from "./invites.js";
import { openLink } from "./link-card.js";
import { openRemoval } from "./removal.js";

/** @import { Json } from "../../connection.js" @import { Panel, Table } from "../../panel.js" */

/** @param {Table} table @returns {Panel}
 * @param {import("../panels.js").Listing[]} minorPanels Those that a phone reaches from here. */
export function seatsPanel(table, minorPanels) {
  const { connection } = table;
  const node = el("div", { class: "stack loose" });

  /** @param {[string, {title: string, note: string}]} invite */
  function inviteButton([role, { title, note }]) {
    function onclick() {
      const token = seatOf(ownToken())?.invites?.[role];
      if (token) openLink(connection, title, token, note);
      else table.play("new_invite", { role }).catch(complain);
    }
    return el("button", { class: role === "player" && "primary", key: role, onclick }, title);
  }

  /** @param {Json} seat */
  function seatLine(seat) {
    const { id, name, role } = seat;
    const offer = offered(table, "new_link");
    const here = connection.online.includes(id);
    const onclick = () =>
      offer &&
      openMoveForm(table, offer, { settled: { seat: id }, title: `Another link for ${name}` });
    return el(
      "li",
      { key: id },
      el(
        "span",
        { class: ["line-state", here && "good"] },
        el("b", {}, name),
        el("small", {}, `${role}${here ? "" : ", offline"}`),
      ),
      el(
        "span",
        { class: "row" },
        offer &&
          (id === table.me.seat || table.me.role === "referee") &&
          el(
            "button",
            { class: "small", "aria-label": `New link for ${name}`, onclick },
            icon("key"),
            "New link",
          ),
        offered(table, "remove_seat") &&
          id !== table.me.seat &&
          el(
            "button",
            {
              class: "small",
              "aria-label": `Remove ${name}`,
              onclick: () => openRemoval(table, seat),
            },
            "Remove",
          ),
      ),
    );
  }

  /** @type {Json | undefined} */
  let preset;
  connection.query("presets").then((answer) => {
    preset = answer.presets.find(
      (/** @type {Json} */ { name }) => name === table.view.table.preset,
    );
    draw();
  }, complain);

  /** @param {Json} option */
  function optionLine({ name, title, default: usual, values }) {
    const offer = table.offers.find(
      ({ move, args }) => move === "set_option" && args.name === name,
    );
    const chosen = table.view.table.options[name] ?? usual;
    const meaning = values.find((/** @type {Json} */ { value }) => value === chosen)?.text;
    const onclick = () => offer && openMoveForm(table, offer);
    return el(
      "li",
      { key: name },
      el("div", {}, el("b", {}, title), el("p", { class: "faint" }, meaning)),
      offer && el("button", { class: "small", "aria-label": `Change ${title}`, onclick }, "Change"),
    );
  }

  function draw() {
    const { view, me } = table;
    const invite = offered(table, "new_invite");
    const minor = minorPanels.filter((each) => each.roles.includes(me.role));
    const ending = offered(table, "end_session");

    redraw(
      node,
      minor.length > 0 &&
        el(
          "div",
          { class: "offers other-panels" },
          ...minor.map((each) =>
            el("button", { onclick: () => table.show(each.name) }, icon(each.icon), each.title),
          ),
        ),
      invite &&
        section(
          "Invites",
          el(
            "div",
            { class: "row" },
            Object.entries(INVITES).map(inviteButton),
            el(
              "button",
              {
                class: "quiet",
                onclick: () =>
                  openMoveForm(table, invite, { initial: { role: "player", revoke: true } }),
              },
              "Replace an invite…",
            ),
          ),
        ),
      section("Seats", el("ul", { class: "seats plain" }, Object.values(view.seats).map(seatLine))),
      section(
        `Game session ${view.table.session}`,
        ending &&
          el(
            "div",
            { class: "row" },
            el("button", { onclick: () => openMoveForm(table, ending) }, ending.label),
          ),
        preset &&
          fold(
            `Rules: ${preset.title}`,
            el("p", {}, preset.summary),
            el("ul", { class: "seats plain" }, preset.options.map(optionLine)),
          ),
      ),
      houseRules(table),
      me.role === "referee" &&
        el(
          "div",
          { class: "row" },
          el("button", { onclick: () => openFork(table) }, "Fork this table…"),
          el(
            "button",
            { class: "quiet", onclick: () => openDeletion(table) },
            "Delete this table…",
          ),
        ),
      credit(),
    );
  }
  return { node, draw };
}

/** @param {Table} table */
function openDeletion({ connection, view }) {
  const name = el("input", { required: true, autocomplete: "off" });
  const onsubmit = submitting(async () => {
    await connection.request({ type: "delete", confirm: name.value });
    forget(ownToken());
    location.assign("/");
  });
  openDialog(
    "Delete this table",
    el(
      "p",
      {},
      "Its log and all its links go for good. To keep the game, download an export from Replay first.",
    ),
    el(
      "form",
      { class: "stack", onsubmit },
      labelled("The table's name", name, `Type ${view.table.name} to confirm.`),
      errorLine(),
      el("button", { class: "primary" }, "Delete it for good"),
    ),
  );
}
