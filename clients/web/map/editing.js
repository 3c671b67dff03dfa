/** The referee's key to an area or a passage, and the forms that change it. */

import { el } from "../dom.js";
import { openMoveForm } from "../forms/move-form.js";
import { complain } from "../overlays.js";
import { fold, section } from "../parts.js";
import { fetchOffer } from "../table/moves/offers.js";
import { band } from "./bands.js";
import { endsOf } from "./chart.js";
import { unknown } from "./drawing.js";
import { doorwayBetween } from "./geometry.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Table } from "../panel.js"
 * @import { Box } from "./geometry.js"
 *
 * @typedef {object} Pen What the next touch of the map does, in place of choosing.
 * @property {string} hint
 * @property {(box: Box) => void} [sketched]
 * @property {(area: Json) => void} [picked]
 */

/** @param {string} label @param {() => void} onclick @param {string} [name] For a screen reader. */
export function tool(label, onclick, name) {
  return el("button", { class: "small", key: name ?? label, "aria-label": name, onclick }, label);
}

/** An offer lists only the places at hand, but its move takes any.
 * @param {Table} table @param {string} move @param {string} title
 * @param {Json} settled @param {Json} [initial] */
async function openForm(table, move, title, settled, initial = {}) {
  const offer = await fetchOffer(table, move);
  if (!offer) return;
  const schema = "secret" in initial ? withoutSecretKind(offer.schema) : offer.schema;
  openMoveForm(table, { ...offer, schema, label: "Save" }, { title, settled, initial });
}

/** Where a passage has a tick for being secret, that is not one of its kinds too.
 * @param {Json} schema */
function withoutSecretKind(schema) {
  const { anyOf, ...own } = schema.properties.kind;
  const kind = { ...anyOf?.[0], ...own };
  kind.enum = kind.enum.filter((/** @type {string} */ each) => each !== "secret");
  return { ...schema, properties: { ...schema.properties, kind } };
}

/** The zone of the nearest area on the level that has one.
 * @param {Json} dungeon @param {string} level @param {Box} box @returns {string | undefined} */
function zoneNear({ areas, zones }, level, [x, y, width, height]) {
  const gap = (/** @type {Box} */ [left, top, across, down]) =>
    Math.hypot(
      Math.max(0, left - x - width, x - left - across),
      Math.max(0, top - y - height, y - top - down),
    );
  const [nearest] = Object.values(areas)
    .filter((area) => area.level === level && area.zone && area.shape.length)
    .map((area) => ({ zone: area.zone, distance: Math.min(...area.shape.map(gap)) }))
    .sort((one, other) => one.distance - other.distance);
  return zones[nearest?.zone]?.name;
}

/** @param {Table} table @param {string} label @param {string} move @param {Json} args
 * @param {string} [name] */
export function act(table, label, move, args, name) {
  return tool(label, () => table.play(move, args).catch(complain), name);
}

/** @param {Table} table @param {string} level @param {Json} [beside] @param {Box} [box] */
export function addArea(table, level, beside, box) {
  const joined = beside ? { beside: beside.id } : { beside: undefined, passage: undefined };
  const settled = { ...joined, shape: box && [box], ...(box && { level: level || undefined }) };
  const zone = box && zoneNear(table.view.dungeon, level, box);
  const near = { ...(beside && { passage: "closed" }), ...(zone && { zone }) };
  const initial = { description: "", notes: "", ...near };
  const title = beside ? `A new area beside ${beside.name}` : "A new area";
  openForm(table, "add_area", title, settled, { ...initial, ...(level && !box && { level }) });
}

/** @param {Table} table @param {Json} start @param {Json} [end] */
function addPassage(table, start, end) {
  const at = end?.level === start.level ? doorwayBetween(start.shape, end?.shape) : undefined;
  const title = end ? `From ${start.name} to ${end.name}` : `A way out of ${start.name}`;
  const settled = { start: start.id, end: end?.id, at, share_zone: true };
  openForm(table, "add_passage", title, settled, { kind: "closed", secret: false, name: "" });
}

/** @param {Table} table @param {Json} place */
function fogButton(table, place) {
  return unknown(place)
    ? act(table, "Reveal", "reveal", { place: place.id })
    : act(table, "Hide", "hide", { place: place.id });
}

/** @param {string} label @param {string | undefined} text */
const secret = (label, text) =>
  text && el("p", { class: "prose secret", key: label }, el("b", {}, `${label}. `), text);

/** @param {Table} table @param {Json} area @param {Json} group @param {(pen: Pen) => void} take */
export function areaKey(table, area, group, take) {
  const zone = table.view.dungeon.zones[area.zone];
  const of = { area: area.id };
  const form = (/** @type {string} */ label, /** @type {string} */ move, initial = {}) =>
    tool(`${label}…`, () => openForm(table, move, `${area.name}: ${label}`, of, initial));
  function edit() {
    const { name, description, notes, trap, kind, round } = area;
    const level = area.level || undefined;
    const initial = { name, description, notes, trap, kind, round, level, zone: zone?.name };
    openForm(table, "edit_area", area.name, { ...of, shape: undefined }, initial);
  }
  /** @param {string} label @param {Box[]} kept */
  const reshape = (label, kept) =>
    tool(label, () =>
      take({
        hint: `Drag over the squares of ${area.name}.`,
        sketched: (box) =>
          table.play("edit_area", { ...of, shape: [...kept, box] }).catch(complain),
      }),
    );
  const join = () =>
    take({
      hint: `Choose the area that ${area.name} leads to.`,
      picked: (end) => addPassage(table, area, end),
    });
  return [
    secret("Trap", area.trap),
    section("Placed here", stock(table, area)),
    section(
      zone ? `Zone: ${zone.name}` : "Build",
      el(
        "div",
        { class: "row" },
        tool("Edit…", edit),
        tool("Add an area beside it…", () => addArea(table, area.level, area)),
        tool("Join it to…", join),
        group.area !== area.id && [
          fogButton(table, area),
          act(table, `Put ${group.name.replace(/^The /, "the ")} here`, "place_party", {
            ...of,
            group: group.id,
          }),
        ],
        form("Place foes", "place_foes"),
        form("Place treasure", "place_treasure"),
      ),
      fold(
        "More",
        el(
          "div",
          { class: "row" },
          form("Add a switch", "add_switch", { states: ["shut", "open"] }),
          form("Add a countdown", "add_countdown"),
          tool("Add a way off the map…", () => addPassage(table, area)),
          reshape("Draw its shape", []),
          area.shape.length > 0 && reshape("Extend its shape", area.shape),
          act(table, "Remove it", "remove_area", of),
        ),
      ),
    ),
  ];
}

/** @type {Record<string, (placed: Json) => string>} */
const STOCK = {
  foes: band,
  treasure: ({ name, coins, items, hidden }) =>
    [`${name}${hidden ? " (hidden)" : ""}`, coins && `${coins} coins`, ...items]
      .filter(Boolean)
      .join(", "),
  features: ({ name, states, countdown, then }) =>
    `${name}: ${states[0] ?? `${countdown} to go${then && `, then ${then}`}`}`,
};

/** @param {Table} table @param {Json} area */
function stock(table, area) {
  return Object.entries(STOCK).flatMap(([what, words]) =>
    area[what].map((/** @type {Json} */ placed, /** @type {number} */ index) => {
      const name = placed.name ?? placed.monster;
      const turn = { area: area.id, name };
      return el(
        "div",
        { class: "map-exit row" },
        el("span", { class: "secret" }, words(placed)),
        what === "features" && act(table, "Advance", "turn_feature", turn, `Advance ${name}`),
        act(table, "Remove", "clear_area", { area: area.id, what, index }, `Remove ${name}`),
      );
    }),
  );
}

/** @param {Table} table @param {Json} passage */
export function passageKey(table, passage) {
  const { name, one_way, trap, notes } = passage;
  const kind = passage.fastening ?? passage.state;
  const ends = endsOf(passage).map((id) => table.view.dungeon.areas[id].name);
  const title = `The ${name}: ${ends.join(" to ")}`;
  const of = { passage: passage.id };
  const initial = { kind, secret: passage.secret, name, one_way, trap, notes };
  return section(
    title,
    secret("Notes", notes),
    secret("Trap", trap),
    el(
      "div",
      { class: "row" },
      tool("Edit…", () =>
        openForm(table, "edit_passage", title, { ...of, at: undefined }, initial),
      ),
      fogButton(table, passage),
      act(table, "Remove it", "remove_passage", of),
    ),
  );
}
