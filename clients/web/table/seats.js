/** The table itself: who sits at it, the links that lead to it, and its settings. */

import { el, redraw } from "../dom.js";
import { openMoveForm } from "../forms/move-form.js";
import { icon } from "../icons.js";
import { forget, remember, seatOf } from "../memory.js";
import { complain, openDialog, submitting } from "../overlays.js";
import { credit } from "../pages/frame.js";
import { errorLine, fold, labelled, section } from "../parts.js";
import { linkCard, openLink } from "./links.js";
import { keyOf, offered } from "./offers.js";
import { PANELS } from "./panels.js";

/** @import { Json } from "../connection.js" @import { Panel, Table } from "../panel.js" */

/** The address bar holds the token that leads back to this seat. */
export const ownToken = () => location.hash.slice(1);

const INVITES = {
  player: {
    title: "Invite players",
    note: "Everyone who opens this link gets a seat of their own.",
  },
  spectator: {
    title: "Put it on a screen",
    note: "For a TV or a stream. It shows no secrets and takes no seat.",
  },
  referee: { title: "Invite a referee", note: "Whoever opens this link sees every secret." },
};
const SEAT_NOTE = "It leads straight to the seat, so show it to nobody else.";

/** Show the link that a move has made. @param {Table} table @param {string} move
 * @param {Json} args @param {string} token */
export function tokenIssued(table, move, args, token) {
  const { connection } = table;
  if (move === "new_invite") {
    const { title, note } = INVITES[/** @type {keyof typeof INVITES} */ (args.role)];
    remember(ownToken(), { invites: { ...seatOf(ownToken())?.invites, [args.role]: token } });
    return openLink(connection, title, token, note);
  }
  const seat = args.seat ?? connection.seat;
  if (args.revoke && seat === connection.seat) {
    // This seat's old link has just stopped working, so a reload must find the new one.
    remember(ownToken(), { token });
    history.replaceState(null, "", `#${token}`);
  }
  openLink(connection, `New link for ${connection.view.seats[seat].name}`, token, SEAT_NOTE);
}

/** Until play begins, the way in for players comes before all else. @param {Table} table */
export function invitation({ view, me, connection }) {
  const token = seatOf(ownToken())?.invites?.player;
  const begun = Object.values(view.dungeon.groups).some(
    ({ id, turn }) => turn || view.combat.fights[id],
  );
  if (me.role !== "referee" || !token || begun) return null;
  const players = Object.values(view.seats).filter(({ role }) => role === "player");
  const seated =
    players.length > 0 && `Seated so far: ${players.map(({ name }) => name).join(", ")}.`;
  return el(
    "section",
    { class: "invitation framed stack", "aria-label": INVITES.player.title },
    el("h2", {}, INVITES.player.title),
    linkCard(connection, token, seated || INVITES.player.note),
  );
}

/** @param {Table} table @returns {Panel} */
export function seatsPanel(table) {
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
  function seatLine({ id, name, role }) {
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
      offer &&
        (id === table.me.seat || table.me.role === "referee") &&
        el(
          "button",
          { class: "small", "aria-label": `New link for ${name}`, onclick },
          icon("key"),
          "New link",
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
    const minor = PANELS.filter((each) => each.minor && each.roles.includes(me.role));
    const housekeeping = ["end_session", "house_rules"].flatMap(
      (move) => offered(table, move) ?? [],
    );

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
        housekeeping.length > 0 &&
          el(
            "div",
            { class: "row" },
            ...housekeeping.map((offer) =>
              el(
                "button",
                { key: keyOf(offer), onclick: () => openMoveForm(table, offer) },
                offer.label,
              ),
            ),
          ),
        preset &&
          fold(
            `Rules: ${preset.title}`,
            el("p", {}, preset.summary),
            el("ul", { class: "seats plain" }, preset.options.map(optionLine)),
          ),
      ),
      me.role === "referee" &&
        el(
          "div",
          {},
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
