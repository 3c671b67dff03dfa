/** "How deadly is this?": the server plays a fight many times over, and only the referee sees it. */

import { counted, el, redraw, useStyles } from "../../dom.js";
import { messageOf, openDialog } from "../../overlays.js";
import { fold, labelled, section } from "../../parts.js";
import { prepare } from "./deadliness-ahead.js";

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

useStyles(new URL("deadliness.css", import.meta.url));

const RUNS = 1000;
const ASK_EVERY_MS = 200;
const ASK_AT_FIRST_EVERY_MS = 80;
const NAMED = "named";
/** @type {[name: string, title: string, values: Record<string, string>][]} */
const TACTICS = [
  ["targets", "The party attacks", { focus: "One foe at a time", spread: "A foe each" }],
  [
    "foes",
    "The foes attack",
    { random: "At random", front: "The first two", weakest: "The weakest" },
  ],
  [
    "defence",
    "Defenders, where they can choose",
    {
      best: "Do what seems best",
      dodge: "Dodge",
      block: "Block",
      fight_off: "Fight off",
      none: "Trust to armour",
    },
  ],
  ["spells", "Spells", { use: "Are cast", save: "Are saved" }],
  ["healing", "Healing", { use: "Is used", save: "Is saved" }],
  ["morale", "The foes' morale", { test: "Is tested", ignore: "Never breaks" }],
];

/** @typedef {{key: string, label: string, args: Json, near: boolean}} Source */

/** The foes that could be tried against a group, the nearest first.
 * @param {Json} view @param {Json} group @returns {Source[]} */
function sourcesFor(view, group) {
  const present = Object.values(view.combat.foes).filter(
    (foe) => foe.group === group.id && !foe.dead && !foe.gone,
  );
  const kinds = [...Map.groupBy(present, ({ kind }) => kind)];
  const here = listed(kinds.map(([monster, foes]) => ({ monster, count: `${foes.length}` })));
  const coming = view.dungeon.encounters?.[group.id];
  const placed = Object.values(view.dungeon.areas)
    .filter(({ foes }) => foes?.length)
    .map(({ id, name, foes }) => ({
      key: id,
      label: `${name}: ${listed(foes)}`,
      args: { foes: "placed", area: id },
      near: id === group.area,
    }));
  /** @param {string} foes @param {string} label */
  const near = (foes, label) => ({ key: foes, label, args: { foes }, near: true });
  return [
    ...(here ? [near("present", `This fight: ${here}`)] : []),
    ...(coming ? [near("rolled", `The encounter: ${coming.text.slice(0, 80)}`)] : []),
    ...placed.filter((each) => each.near),
    { key: NAMED, label: "A monster that I name", args: { foes: NAMED }, near: false },
    ...placed.filter((each) => !each.near),
  ];
}

/** A stat line is cut down to its name. @param {Json[]} bands */
function listed(bands) {
  const name = (/** @type {string} */ monster) => monster.split(/:|,| \(?AC\b/)[0]?.slice(0, 40);
  return bands
    .map(({ monster, count = "1" }) => `${count === "1" ? "" : `${count} × `}${name(monster)}`)
    .join(" and ");
}

/** @param {number} share */
function percent(share) {
  const rounded = Math.round(100 * share);
  if (rounded === 0 && share > 0) return "<1%";
  return rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

/** A share as a bar, with a bracket for where the truth may lie.
 * @param {string} label @param {number} share @param {number[]} interval @param {string} [tone] */
function bar(label, share, [low = 0, high = 1], tone = "") {
  const range = `${Math.floor(100 * low)} to ${Math.ceil(100 * high)}%`;
  const style = { "--share": share, "--low": low, "--high": high };
  return el(
    "li",
    { class: ["estimate", tone], style },
    el("span", {}, label),
    el("span", {}, el("b", {}, percent(share)), " ", el("small", {}, range)),
    el("span", { class: "bar", "aria-hidden": "true" }),
  );
}

/** @param {Json} report */
function figures(report) {
  const { intervals } = report;
  const leftOut = report.left_out.map((/** @type {string} */ line) => el("li", {}, line));
  return [
    el(
      "ul",
      { class: "plain stack", "aria-label": "How it ends" },
      bar("The party wins", report.party_wins, intervals.party_wins, "hoped-for"),
      bar("Someone dies", report.any_death, intervals.any_death),
      bar("Nobody is left standing", report.wipe, intervals.wipe),
      report.undecided > 0 && bar("It never ends", report.undecided, intervals.undecided),
    ),
    el("p", {}, `It lasts ${report.rounds.toFixed(1)} rounds, on average.`),
    section(
      "Who dies",
      el(
        "ul",
        { class: "plain stack" },
        report.characters.map((/** @type {Json} */ each) =>
          bar(each.name, each.dies, each.intervals.dies),
        ),
      ),
    ),
    section("Left out, or assumed", el("ul", { class: "faint" }, leftOut)),
  ];
}

/** @param {string} name @param {[string, string][]} choices */
const select = (name, choices) =>
  el(
    "select",
    { name },
    choices.map(([value, label]) => el("option", { value }, label)),
  );

/** @param {Table} table @param {Json} group */
export function openDeadliness({ connection, view }, group) {
  const sources = sourcesFor(view, group);
  const source = select(
    "source",
    sources.map(({ key, label }) => [key, label]),
  );
  const monster = el("input", { placeholder: "Zombie (2), or a stat line", maxlength: 1000 });
  const count = el("input", { type: "number", min: 1, max: 50, value: 1, required: true });
  const named = el(
    "div",
    { class: "named" },
    labelled("Monster", monster),
    labelled("How many", count),
  );
  const tactics = TACTICS.map(([name, title, values]) => ({
    title,
    input: select(name, Object.entries(values)),
  }));
  const status = el("div", { class: "row apart" });
  const results = el("div", { class: "stack" });
  /** Goes up with every start, so that an earlier one's answers are dropped. */
  let started = 0;
  /** @type {string | null} */
  let running = null;

  function stop() {
    // If this is lost, the server stops by itself once nobody asks.
    if (running) connection.query("simulation", { id: running, stop: true }).catch(() => {});
  }

  /** @param {Json} answer */
  function show({ id, done, report }) {
    running = done ? null : id;
    const fights = counted(report?.runs ?? 0, "fight");
    const words = done ? `From ${fights}.` : report ? `From ${fights} so far…` : "Rolling…";
    redraw(
      status,
      el("span", { key: "words", role: done && "status" }, words),
      !done && el("progress", { max: RUNS, value: report?.runs ?? 0, "aria-label": "Fights" }),
      done
        ? el("button", { key: "again" }, "Try again")
        : el("button", { key: "stop", type: "button", onclick: stop }, "Stop"),
    );
    redraw(results, report && figures(report));
  }

  async function start() {
    const mine = ++started;
    const isNamed = source.value === NAMED;
    stop();
    running = null;
    named.hidden = !isNamed;
    monster.required = isNamed;
    count.disabled = !isNamed;
    redraw(results);
    redraw(status, el("button", { class: "primary" }, "Try it"));
    if (!form.checkValidity()) return prepare(connection);
    try {
      let answer = await connection.query("simulate", {
        ...sources.find(({ key }) => key === source.value)?.args,
        ...(isNamed && { monster: monster.value, count: count.valueAsNumber }),
        group: group.id,
        tactics: Object.fromEntries(tactics.map(({ input }) => [input.name, input.value])),
        runs: RUNS,
      });
      while (mine === started) {
        show(answer);
        if (answer.done) return;
        const early = !answer.report;
        const wait = early ? ASK_AT_FIRST_EVERY_MS : ASK_EVERY_MS;
        await new Promise((resolve) => setTimeout(resolve, wait));
        answer = await connection.query("simulation", { id: answer.id, stop: !dialog.open });
        // For the next question. Any sooner, it would hold up the answer to this one.
        if (early && answer.report) prepare(connection);
      }
    } catch (error) {
      if (mine !== started) return;
      running = null;
      redraw(status, el("button", {}, "Try again"));
      redraw(results, el("p", { class: "error", role: "alert" }, messageOf(error)));
    }
  }

  const form = el(
    "form",
    {
      class: "deadliness stack",
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        start();
      },
      onchange: (/** @type {Event} */ event) => {
        if (event.target instanceof HTMLSelectElement) start();
      },
    },
    el("p", { class: "faint" }, "Against the party as it stands. Players see nothing of this."),
    labelled("Foes", source),
    named,
    status,
    results,
    fold(
      "Tactics",
      tactics.map(({ title, input }) => labelled(title, input)),
    ),
  );
  const dialog = openDialog("How deadly is this?", form);
  start();
}
