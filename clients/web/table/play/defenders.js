/** The referee's matching of foes to defenders, which holds from one drawing to the next. */

import { el } from "../../dom.js";
import { choicesOf } from "../../forms/fields.js";
import { submitting } from "../../overlays.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/**
 * @typedef {object} Match
 * @property {string} defender A character's id, or "" for nobody.
 * @property {string} suggested The defender before the referee chose.
 * @property {{round: number, standing: boolean}} [chosen] When the referee chose, and how the
 *   defender then was.
 */

/** By the foe's id. @type {Map<string, Match>} */
const matches = new Map();

/**
 * Whom a foe goes for: the one that it is fighting, or its last defender, or the next in line.
 * @param {Json} view @param {Json} foe @param {string[]} defenders
 */
function suggestion(view, foe, defenders) {
  if (foe.attitude !== "hostile") return "";
  const standing = defenders.filter((id) => view.characters[id].status === "standing");
  const { melee } = view.combat.fights[foe.group];
  const facing = standing.filter((id) => melee[id]?.includes(foe.id));
  const likely = facing.length ? facing : standing;
  const last = matches.get(foe.id)?.defender;
  if (last && likely.includes(last)) return last;
  // The dead keep their places in the line, so that a death moves nobody else.
  const line = Object.values(view.combat.foes).filter(({ group }) => group === foe.group);
  return likely[line.findIndex(({ id }) => id === foe.id) % likely.length] ?? "";
}

/** The referee's choice stands for the round, unless its defender falls or leaves.
 * @param {Json} view @param {Json} foe @param {string[]} defenders @returns {Match} */
function matchOf(view, foe, defenders) {
  const old = matches.get(foe.id);
  if (old?.chosen && old.chosen.round === view.combat.fights[foe.group].round) {
    const fell = old.chosen.standing && view.characters[old.defender]?.status !== "standing";
    if (!old.defender || (defenders.includes(old.defender) && !fell)) return old;
  }
  const defender = suggestion(view, foe, defenders);
  return { defender, suggested: defender };
}

/**
 * The parts of a fight's form: each foe's list of defenders, the bar that sends them, and its handler.
 * @param {Table} table @param {Json[]} foes One group's.
 */
export function matching(table, foes) {
  const { view } = table;
  for (const id of matches.keys()) if (!view.combat.foes[id]) matches.delete(id);
  const attacks = table.offers.filter(({ move, refusal }) => move === "foes_attack" && !refusal);
  /** @param {Json} foe @returns {string[]} */
  const defendersOf = (foe) =>
    attacks
      .filter(({ schema }) =>
        choicesOf(schema.properties.foes.items)?.some((choice) => choice.const === foe.id),
      )
      .map(({ args }) => args.target)
      .filter((id) => view.characters[id]);
  const ready = foes.filter((foe) => defendersOf(foe).length);
  for (const foe of ready) matches.set(foe.id, matchOf(view, foe, defendersOf(foe)));

  /** @param {Json} foe */
  function list(foe) {
    const match = matches.get(foe.id);
    if (!match || !ready.includes(foe)) return null;
    const { round } = view.combat.fights[foe.group];
    /** @param {{currentTarget: HTMLSelectElement}} event */
    const onchange = ({ currentTarget: { value: defender } }) => {
      const standing = view.characters[defender]?.status === "standing";
      matches.set(foe.id, { ...match, defender, chosen: { round, standing } });
      table.show("play");
    };
    /** @param {string} id */
    const option = (id) => {
      const { name = "Nobody yet", status = "standing" } = view.characters[id] ?? {};
      const words = status === "standing" ? name : `${name} (${status})`;
      return el("option", { key: id, value: id, selected: id === match.defender }, words);
    };
    // A browser ignores `selected` in a list that was used by hand, so a new suggestion needs a new list.
    const key = [round, match.suggested, fallen(view)].join();
    const attributes = { key, name: foe.id, "aria-label": `${foe.name} attacks`, onchange };
    const select = el("select", attributes, [...defendersOf(foe), ""].map(option));
    return el("label", { class: "matching" }, "Attacks", select);
  }

  const sent = Map.groupBy(ready, ({ id }) => matches.get(id)?.defender);
  const plan = attacks.flatMap((offer) => {
    const ids = sent.get(offer.args.target)?.map(({ id }) => id);
    return ids ? [{ offer, ids }] : [];
  });
  const onsubmit = submitting(async (form) => {
    const pane = form.closest(".pane");
    for (const { offer, ids } of plan) if (!(await table.make(offer, { foes: ids }))) return;
    // The questions that the attack raises are at the top.
    pane?.scrollTo(0, 0);
  });
  const summary = plan.map(
    ({ offer, ids }) => `${ids.length} on ${view.characters[offer.args.target].name}`,
  );
  const bar =
    plan.length > 0 &&
    el(
      "div",
      { class: "onslaught" },
      el("button", { class: "primary" }, "The foes attack"),
      el("small", {}, summary.join(", ")),
    );
  return { list, bar, onsubmit };
}

/** @param {Json} view */
const fallen = (view) =>
  Object.values(view.characters).filter(({ status, away }) => status !== "standing" || away).length;
