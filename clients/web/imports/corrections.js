/** What can be corrected of a room, a table, a row and a monster, and what else must then change. */

/**
 * @import { Json } from "../connection.js"
 * @import { Correction, Field } from "./correcting.js"
 * @typedef {{ material: Json, changed: () => void }} Draft Material that is not loaded yet.
 */

const required = { required: true };

/** @param {string} key @param {string} label @param {Json} [input] @returns {Field} */
const line = (key, label, input) => ({ key, label, type: "line", input });
/** @param {string} key @param {string} label @returns {Field} */
const text = (key, label) => ({ key, label, type: "text" });
/** @param {string} key @param {string} label @returns {Field} */
const tick = (key, label) => ({ key, label, type: "tick" });
/** @param {string} key @param {string} label @param {Json} input @returns {Field} */
const number = (key, label, input) => ({ key, label, type: "number", input });
/** @param {string} key @param {string} label @param {[string, string][]} choices @returns {Field} */
const choice = (key, label, choices) => ({ key, label, type: "choice", choices });
/** @param {string} key @param {string} label @param {string} one @param {Field[]} fields
 * @param {Json} [fresh] @returns {Field} */
const list = (key, label, one, fields, fresh) => ({ key, label, type: "list", one, fields, fresh });

const NAME = line("name", "Name", required);
const AMOUNT = {
  pattern: "[\\d\\sdDkKhHlL+*\\(\\)\\-]+",
  title: "A number, or dice such as 2d6+1",
};
const ROW = [number("low", "From", required), number("high", "To", {}), text("text", "Result")];
const FOES = [
  line("count", "How many", { ...AMOUNT, ...required }),
  line("monster", "Monster, or its stat line", { ...required, maxlength: 1_000 }),
];
/** @type {Field[]} */
const TREASURE = [
  NAME,
  number("coins", "Coins", { min: 0 }),
  { key: "items", label: "Items, one to a line", type: "lines" },
  tick("hidden", "Hidden"),
];
const MONSTER = [
  NAME,
  number("hit_dice", "Hit dice", { min: 0, max: 100, placeholder: 1 }),
  line("hp", "Hit points", AMOUNT),
  number("ac", "Ascending AC", { min: -20, max: 50, placeholder: 10 }),
  number("protection", "Armour, off damage", { min: 0, max: 100 }),
  number("attack_bonus", "To hit", { min: -100, max: 100 }),
  number("save", "Saves on or over", { min: 0, max: 100 }),
  number("save_under", "Saves on or under", { min: 0, max: 100 }),
  number("morale", "Morale", { min: 2, max: 12 }),
  line("appearing", "How many appear", AMOUNT),
  list("attacks", "Attacks", "an attack", [
    line("name", "Attack"),
    number("count", "Times a round", { min: 1, max: 20, placeholder: 1 }),
    line("damage", "Damage", AMOUNT),
  ]),
  text("description", "Description"),
  list("powers", "Powers", "a power", [line("name", "Power", required), text("text", "It does")]),
];
/** @type {[string, string][]} */
const WAYS = [
  ["open", "Open"],
  ["closed", "Closed"],
  ["stuck", "Stuck"],
  ["locked", "Locked"],
  ["secret", "Secret"],
  ["climb", "A climb"],
  ["blocked", "Blocked"],
];

/** A part of a list. One that is not in the list yet joins it when it is saved.
 * @param {Draft} draft @param {Json[]} things @param {Json} thing @param {Field[]} fields
 * @returns {Correction} */
function ofPart({ changed }, things, thing, fields) {
  const save = (/** @type {Json} */ values) => {
    if (!things.includes(Object.assign(thing, values))) things.push(thing);
    changed();
  };
  const remove = () => {
    things.splice(things.indexOf(thing), 1);
    changed();
  };
  return { fields, values: thing, save, remove: things.includes(thing) ? remove : undefined };
}

/** @param {Json[]} things @param {Json} thing @param {string} name */
const isTaken = (things, thing, name) =>
  things.some((each) => each !== thing && each.name.toLowerCase() === name.toLowerCase());

/** @param {Draft} draft @param {Json} table @param {Json} row @returns {Correction} */
export function rowCorrection(draft, table, row) {
  const part = ofPart(draft, table.rows, row, ROW);
  const save = (/** @type {Json} */ { low, high = low, ...rest }) =>
    high < low ? "The range runs backwards." : part.save({ ...rest, low, high });
  return { ...part, save, remove: table.rows.length > 1 ? part.remove : undefined };
}

/** @param {Draft} draft @param {Json} table @returns {Correction} */
export function tableCorrection(draft, table) {
  const { material } = draft;
  const part = ofPart(draft, material.tables, table, [NAME, line("dice", "Dice", required)]);
  /** @param {string | undefined} name */
  const rename = (name) => {
    for (const user of [material, ...(material.zones ?? [])])
      if (user.encounters === table.name) user.encounters = name;
    if (!name) return;
    for (const row of material.tables.flatMap((/** @type {Json} */ each) => each.rows))
      row.text = row.text.split(`[${table.name}]`).join(`[${name}]`);
  };
  const save = (/** @type {Json} */ values) => {
    if (isTaken(material.tables, table, values.name)) return "Another table has that name.";
    rename(values.name);
    return part.save(values);
  };
  const remove = () => {
    rename(undefined);
    part.remove?.();
  };
  const last = material.tables.length === 1 && !material.areas && !material.monsters;
  return { ...part, save, remove: last ? undefined : remove };
}

/** @param {Draft} draft @param {Json} monster @returns {Correction} */
export function monsterCorrection(draft, monster) {
  const { monsters, areas = [] } = draft.material;
  const part = ofPart(draft, monsters, monster, MONSTER);
  const save = (/** @type {Json} */ values) => {
    if (values.name !== monster.name && isTaken(monsters, monster, values.name))
      return "Another monster has that name.";
    for (const foes of areas.flatMap((/** @type {Json} */ area) => area.foes ?? []))
      if (foes.monster === monster.name) foes.monster = values.name;
    return part.save(values);
  };
  const remove = () => {
    for (const area of areas)
      area.foes = area.foes?.filter((/** @type {Json} */ foes) => foes.monster !== monster.name);
    part.remove?.();
  };
  return { ...part, save, remove: areas.length || monsters.length > 1 ? remove : undefined };
}

/** @param {Json[]} areas @returns {[string, string][]} */
const areaChoices = (areas) => areas.map(({ id, name }) => [id, `${id}: ${name}`]);

/** A room is corrected together with its passages.
 * @param {Draft} draft @param {Json} area @returns {Correction} */
export function areaCorrection(draft, area) {
  const { material } = draft;
  const ends = areaChoices(
    material.areas.includes(area) ? material.areas : [...material.areas, area],
  );
  const way = [
    choice("from", "From", ends),
    choice("to", "To", [...ends, ["", "Outside"]]),
    choice("kind", "It is", WAYS),
    line("name", "Called", { placeholder: "north door" }),
    line("back", "From the other side"),
    line("trap", "Its trap", { maxlength: 10_000 }),
    tick("secret", "Must be found"),
    tick("one_way", "One way"),
  ];
  const part = ofPart(draft, material.areas, area, [
    NAME,
    line("level", "Level"),
    text("description", "What players read"),
    text("notes", "For you"),
    text("trap", "Trap"),
    list("foes", "Foes", "foes", FOES, { count: "1" }),
    list("treasure", "Treasure", "treasure", TREASURE),
    list("ways", "Passages", "a passage", way, { from: area.id, to: "" }),
  ]);
  const touches = (/** @type {Json} */ { from, to }) => from === area.id || to === area.id;
  /** @type {Json[]} */
  const passages = material.passages ?? [];
  const others = passages.filter((each) => !touches(each));
  const save = (/** @type {Json} */ { ways, ...values }) => {
    if (ways.some((/** @type {Json} */ { from, to }) => from === to))
      return "A passage cannot lead from a room to itself.";
    material.passages = [...others, ...ways];
    return part.save(values);
  };
  const remove = () => {
    material.passages = others;
    if (material.start === area.id) material.start = undefined;
    part.remove?.();
  };
  const ways = passages.filter(touches).map((each) => ({ ...each, to: each.to ?? "" }));
  const foes = area.foes?.map((/** @type {Json} */ each) => ({ count: "1", ...each }));
  const removable = part.remove && material.areas.length > 1;
  return { ...part, values: { ...area, foes, ways }, save, remove: removable ? remove : undefined };
}

/** @param {Draft} draft @returns {Correction} */
export function dungeonCorrection({ material, changed }) {
  /** @type {[string, string][]} */
  const tables = (material.tables ?? []).map((/** @type {Json} */ { name }) => [name, name]);
  const fields = [
    choice("start", "The party starts in", areaChoices(material.areas)),
    choice("encounters", "Wandering monsters", [["", "No table"], ...tables]),
    text("notes", "Background"),
  ];
  const save = (/** @type {Json} */ values) => {
    Object.assign(material, values);
    changed();
  };
  return { fields, values: material, save };
}
