/** Previews of random tables and dungeons, and the forms that load them. */

import { counted, el } from "../dom.js";
import { planPicture } from "../map/preview.js";
import { submitting } from "../overlays.js";
import { checkbox, errorLine, fold, labelled } from "../parts.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Table } from "../panel.js"
 * @import { Finish } from "./preview.js"
 */

/** A preview is for a glance, and a page of thousands of rows is slow to draw. */
const MOST_SHOWN = 300;

/** @param {Table} table @param {Json} reading @param {Finish} finish */
export function tablesForm(table, { material, fitting_dice: fitting = {} }, finish) {
  /** @type {Json[]} */
  const plans = material.tables;
  const lone = plans.length === 1;
  const onsubmit = submitting(async (form) => {
    const data = new FormData(form);
    const tables = plans.map((plan, at) => ({ ...plan, dice: data.get(`dice-${at}`) }));
    const named = { ...material, tables };
    if (lone) {
      Object.assign(named, { name: data.get("name"), encounters: undefined });
      Object.assign(tables[0] ?? {}, { name: data.get("name") });
    }
    await table.play("load_material", { material: named, encounters: data.has("encounters") });
    finish(`Loaded ${lone ? named.name : counted(plans.length, "table")}.`, "tables");
  });
  const parts = plans.map((plan, at) => {
    const dice = diceField(at, plan.dice, fitting[plan.name]);
    if (!lone) return fold(`${plan.name} (${counted(plan.rows.length, "row")})`, dice, rows(plan));
    return [el("div", { class: "import-fields" }, nameField(plan.name), dice), rows(plan)];
  });
  return el(
    "form",
    { class: "stack", key: "tables", onsubmit },
    parts,
    lone &&
      checkbox(
        "Roll it for wandering monsters",
        { name: "encounters" },
        "Where no zone has its own",
      ),
    errorLine(),
    el("button", { class: "primary" }, lone ? "Load the table" : `Load ${plans.length} tables`),
  );
}

/** @param {string} value */
function nameField(value) {
  return labelled("Name", el("input", { name: "name", value, required: true, maxlength: 80 }));
}

/** @param {number} at @param {string} value @param {string | undefined} fitting */
function diceField(at, value, fitting) {
  const name = `dice-${at}`;
  /** @param {MouseEvent} event */
  const onclick = ({ currentTarget }) => {
    const input = /** @type {HTMLButtonElement} */ (currentTarget).form?.elements.namedItem(name);
    if (input instanceof HTMLInputElement) input.value = fitting ?? value;
  };
  return el(
    "div",
    { class: "import-dice" },
    labelled("Dice", el("input", { name, value, required: true, autocapitalize: "none" })),
    typeof fitting === "string" && el("button", { type: "button", onclick }, `Use ${fitting}`),
  );
}

/** @param {Json} plan */
function rows(plan) {
  const cells = (/** @type {Json} */ { low, high, text }) => [
    low === high ? String(low) : `${low}–${high}`,
    text,
  ];
  return listing(plan.name, ["Roll", "Result"], plan.rows, cells);
}

/**
 * @param {string} name
 * @param {string[]} headings
 * @param {Json[]} things
 * @param {(thing: Json) => import("../dom.js").Children} cells
 */
function listing(name, headings, things, cells) {
  const more = things.length - MOST_SHOWN;
  const line = (/** @type {Json} */ thing) =>
    el(
      "tr",
      {},
      cells(thing).map((cell) => el("td", {}, cell)),
    );
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  return el(
    "div",
    { class: "import-listing", tabindex: 0, role: "group", "aria-label": name },
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, head)),
      el("tbody", {}, things.slice(0, MOST_SHOWN).map(line)),
    ),
    more > 0 && el("p", { class: "empty" }, `and ${more.toLocaleString("en")} more`),
  );
}

/** @param {Table} table @param {Json} reading @param {Finish} finish */
export function dungeonForm(table, { material }, finish) {
  const dungeon = () => table.connection.view.dungeon;
  const onsubmit = submitting(async (form) => {
    const data = new FormData(form);
    const name = data.get("name");
    const before = new Set(Object.keys(dungeon().zones));
    await table.play("load_material", { material: { ...material, name } });
    // From here on the form must go whatever happens, or a second try would load it twice.
    const zone = Object.values(dungeon().zones).find((it) => it.entrance && !before.has(it.id));
    let outcome = "Players see none of it yet.";
    if (data.has("enter") && zone) {
      outcome = await table.play("place_party", { area: zone.entrance }).then(
        () => "The party stands at its start.",
        (error) => `The party stays where it is: ${error.message}`,
      );
    }
    finish(`Loaded ${name}. ${outcome}`, "map");
  });
  const nowhere = Object.values(dungeon().groups).every((group) => !group.area);
  return el(
    "form",
    { class: "stack", key: "dungeon", onsubmit },
    nameField(material.name),
    el("p", {}, tally(material)),
    planPicture(material),
    material.notes && fold("Background", el("p", { class: "prose" }, material.notes)),
    key(material),
    (material.tables ?? []).map((/** @type {Json} */ plan) => fold(plan.name, rows(plan))),
    el(
      "div",
      { class: "import-load row apart" },
      errorLine(),
      checkbox("Put the party at its start", { name: "enter", checked: nowhere }),
      el("button", { class: "primary" }, "Load the dungeon"),
    ),
  );
}

/** @param {Json} material */
function tally({ areas, passages = [], tables = [] }) {
  /** @param {Json[]} things @param {string} kind */
  const of = (things, kind) => things.filter((each) => each.kind === kind).length;
  const corridors = of(areas, "corridor");
  return Object.entries({
    room: areas.length - corridors,
    corridor: corridors,
    passage: passages.length,
    "secret door": passages.filter((/** @type {Json} */ it) => it.secret || it.kind === "secret")
      .length,
    table: tables.length,
  })
    .filter(([, count]) => count)
    .map(([thing, count]) => counted(count, thing))
    .join(" · ");
}

/** Every area, with what players will read set apart from what they will not. @param {Json} material */
function key({ areas, passages = [] }) {
  /** @type {Map<string, string[]>} */
  const ways = new Map(areas.map((/** @type {Json} */ area) => [area.id, []]));
  for (const { from, to, kind, secret, one_way: oneWay } of passages) {
    const marks = new Set([secret && "secret", kind].filter(Boolean));
    const how = marks.size ? ` (${[...marks].join(", ")})` : "";
    ways.get(from)?.push(`${to ?? "outside"}${how}`);
    if (!oneWay) ways.get(to)?.push(`${from}${how}`);
  }
  return listing("The key", ["Key", "Area"], areas, ({ id, name, description, notes }) => [
    id,
    [
      el("b", {}, name),
      description && el("p", { class: "prose" }, description),
      notes && el("p", { class: "prose secret" }, el("i", {}, "For you: "), notes),
      ways.get(id)?.length ? el("p", { class: "faint" }, `To ${ways.get(id)?.join(", ")}`) : null,
    ],
  ]);
}
