/** A foe, with the numbers that the server lists for it. */

import { el, pointer } from "../../dom.js";
import { icon } from "../../icons.js";
import { monsterNotes } from "../../monsters/notes.js";
import { die, fold, value } from "../../parts.js";
import { portrait } from "../../pictures/handouts.js";
import { conditionTags, explained, gauge } from "../party/sheet.js";

/** @import { Json } from "../../connection.js" @import { Child } from "../../dom.js"
 * @import { Line } from "../party/sheet.js" */

/** @param {Json} view @param {string} group @returns {Json[]} */
export const foesOf = (view, group) =>
  Object.values(view.combat.foes).filter((foe) => foe.group === group);

/**
 * @param {Json} view
 * @param {Json | null} sheets
 * @param {Json} foe
 * @param {{tool?: Child, foot?: Child}} [extras] A button beside the name, and what goes below.
 */
export function foeCard(view, sheets, foe, { tool, foot } = {}) {
  const { id, name, dead, gone, hurt, row, hp, max_hp: most } = foe;
  /** @param {string} key @param {string} label @param {Child} shown */
  const figure = (key, label, shown) =>
    value(pointer("combat", "foes", id, key), `${name}'s ${label}`, shown);
  const melee = Object.entries(view.combat.fights[foe.group]?.melee ?? {});
  const facing = melee
    .filter(([, foes]) => foes.includes(id))
    .map(([each]) => view.characters[each])
    .filter((each) => each && each.status !== "dead" && !each.away)
    .map((each) => each.name);
  const out = dead || gone;
  /** @type {Line[]} */
  const lines = sheets?.foes?.[id] ?? [];
  const numbers = lines.map((line) =>
    explained(line, `${name}'s ${line.label}`, [
      `${line.label} `,
      el("b", {}, line.value),
      line.note && ` ${line.note}`,
    ]),
  );
  const fate = el(
    "span",
    { class: ["tag", !out && hurt && "bad"] },
    dead ? "dead" : (gone ?? (hurt ? "hurt" : "unhurt")),
  );
  return el(
    "article",
    { class: ["foe card stack", out && "fallen"], key: id, "aria-label": name },
    el(
      "div",
      { class: "nameplate" },
      el("h3", {}, dead && [icon("skull"), " "], name),
      figure(gone && !dead ? "gone" : "dead", "fate", fate),
      tool,
    ),
    !out && [
      portrait(view, id),
      hp !== undefined && gauge(hp, most),
      row?.length > 0 && figure("row", "dice", diceRow(row)),
      numbers.length > 0 && el("p", { class: "numbers" }, numbers),
      el(
        "div",
        { class: "row" },
        foe.attitude &&
          foe.attitude !== "hostile" &&
          el("span", { class: "tag good" }, foe.attitude),
        conditionTags(foe),
      ),
      facing.length > 0 && el("small", {}, `In melee with ${facing.join(", ")}`),
      foe.notes && fold(notesTitle(foe.notes), monsterNotes(foe.notes)),
      foot,
    ],
  );
}

/** A power is easily forgotten in a fight, so their names stay in sight. @param {Json} notes */
function notesTitle({ powers = [] }) {
  return powers.map((/** @type {Json} */ power) => power.name).join(", ") || "Notes";
}

/** Each die shows its health on top, and below it the attack on its front. @param {number[][]} row */
function diceRow(row) {
  const dice = row.map(([health, attack]) =>
    el(
      "span",
      { class: "row-die" },
      die(6, health),
      el("small", {}, icon("swords"), el("span", { class: "unseen" }, "attack"), ` ${attack} `),
    ),
  );
  return el("span", { class: "dice-row" }, dice);
}
