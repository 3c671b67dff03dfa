/** The map's panel: one level at a time, and beside it the area that is chosen or occupied. */

import { el, redraw } from "../dom.js";
import { offerGrid } from "../table/moves/offers.js";
import { turnPlate } from "../table/play/place.js";
import { awaited, promptCards } from "../table/play/prompts.js";
import { beyond, cropped, endsOf, levelsOf } from "./chart.js";
import { drawing, unknown } from "./drawing.js";
import { addArea, areaKey, passageKey, tool } from "./editing.js";
import { backdrop, sheetOf } from "./pictured.js";
import { fightNotice, heading, nextMoves, nextTurn, offersByPassage, waysOut } from "./sidebar.js";
import { Viewport } from "./viewport.js";

/**
 * @import { Json } from "../connection.js"
 * @import { Panel, Table } from "../panel.js"
 * @import { Chart } from "./chart.js"
 * @import { Pen } from "./editing.js"
 */

/** @param {Table} table @returns {Panel} */
export function mapPanel(table) {
  const panel = new MapPanel(table);
  return { node: panel.node, draw: () => panel.draw() };
}

/** Runs an action only when what it depends on differs from the last time. */
function onChange() {
  /** @type {unknown[] | undefined} */
  let last;
  return (/** @type {unknown[]} */ from, /** @type {() => void} */ act) => {
    if (from.some((each, index) => each !== last?.[index])) act();
    last = from;
  };
}

class MapPanel {
  #table;
  #viewport = new Viewport(
    (id) => this.#tap(id),
    () => this.#ink(),
  );
  #bar = el("div", { class: "map-bar row" });
  #over = el("div", { class: "map-over" });
  #tools = el("div", { class: "map-tools" });
  #side = el("div", { class: "map-side stack" });
  node = el(
    "div",
    { class: "map" },
    this.#bar,
    el("div", { class: "map-frame" }, this.#viewport.node, this.#over),
    this.#tools,
    this.#side,
  );
  #level = "";
  /** The area or passage that was tapped. @type {string | undefined} */
  #chosen;
  /** The area that a chosen passage is looked at from. @type {string | undefined} */
  #from;
  /** @type {string | undefined} */
  #followed;
  /** @type {Pen | null} */
  #pen = null;
  #inked = onChange();
  #moved = onChange();
  #framed = onChange();
  #listed = onChange();
  /** @type {HTMLElement | false} */
  #finder = false;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @returns {Json} */
  get #dungeon() {
    return this.#table.view.dungeon;
  }

  get #editing() {
    return this.#table.me.role === "referee";
  }

  /** The group that is followed: by default that of the viewer's own character. @returns {Json} */
  get #group() {
    const { view, me } = this.#table;
    const own = Object.values(view.characters).find(
      ({ owner, lent_to, status }) => [owner, lent_to].includes(me.seat) && status !== "dead",
    );
    const { groups } = this.#dungeon;
    return groups[this.#followed ?? ""] ?? groups[own?.group] ?? Object.values(groups)[0];
  }

  /** The area that the side describes. @returns {Json | undefined} */
  get #area() {
    const { areas } = this.#dungeon;
    return areas[this.#chosen ?? ""] ?? areas[this.#from ?? ""] ?? areas[this.#group.area];
  }

  get #sheet() {
    return sheetOf(this.#dungeon, this.#level);
  }

  get #chart() {
    return this.#sheet.chart;
  }

  draw() {
    const { areas } = this.#dungeon;
    const [group, levels] = [this.#group, levelsOf(this.#dungeon)];
    const here = areas[group.area];
    this.#moved([group.id, group.area, this.#table.me.seat], () => {
      this.#chosen = this.#from = undefined;
      this.#level = here?.level ?? this.#level;
    });
    if (!levels.includes(this.#level)) this.#level = here?.level ?? levels[0] ?? "";
    const chart = this.#chart;
    const unsurveyed = [...chart.rooms.values()].some(({ surveyed }) => !surveyed);
    // A referee who is drawing does not want the sheet to slide about.
    const extent =
      this.#editing && !unsurveyed && !this.#sheet.images.length ? "" : `${chart.bounds}`;
    this.#framed([this.#level, group.area, this.#table.me.seat, extent], () => this.#frame());
    this.#ink();
    redraw(this.#bar, this.#choosers(levels), this.#editing && this.#builders());
    redraw(this.#over, !this.#pen && this.#blank(chart));
    redraw(this.#tools, this.#hint() || this.#zoomers());
    redraw(this.#side, this.#account());
  }

  #ink() {
    const [{ groups }, { loot }, { around, ink }] = [
      this.#dungeon,
      this.#table.view,
      this.#viewport,
    ];
    const [chart, chosen] = [this.#chart, this.#chosen];
    const open = new Set(offersByPassage(this.#table, this.#group).keys());
    const whereabouts = Object.values(groups).map(({ name, area }) => [name, area]);
    this.#inked([chart, around, loot, chosen, `${whereabouts} ${[...open]}`], () =>
      redraw(
        ink,
        drawing(cropped(chart, around), {
          groups,
          loot,
          chosen,
          open,
          under: backdrop(this.#sheet),
          sheet: "map-panel",
        }),
      ),
    );
  }

  #frame() {
    const { bounds, rooms } = this.#chart;
    this.#viewport.frame(bounds, rooms.get(this.#area?.id)?.body);
  }

  /** A player's tap on a way out, or on what lies beyond it, takes it. @param {string} [id] */
  #tap(id) {
    const group = this.#group;
    const offers = this.#editing ? [] : [...offersByPassage(this.#table, group)];
    const leads = (/** @type {string} */ way) =>
      id && (way === id || beyond(this.#dungeon.passages[way], group.area) === id);
    const going = offers.find(([way]) => leads(way))?.[1];
    if (going) this.#table.begin(going);
    else this.#choose(id);
  }

  /** @param {string} [id] */
  #choose(id) {
    const { areas, passages } = this.#dungeon;
    const [area, passage, pen] = [areas[id ?? ""], passages[id ?? ""], this.#pen];
    if (pen?.picked && area) {
      this.#take(null);
      pen.picked(area);
      return;
    }
    const ends = passage ? endsOf(passage) : [];
    const onSheet = ends.find((end) => areas[end].level === this.#level);
    this.#from = [this.#area?.id, this.#group.area, onSheet].find((each) => ends.includes(each));
    this.#chosen = id;
    this.#level = area?.level ?? this.#level;
    this.draw();
  }

  /** @param {Pen | null} pen */
  #take(pen) {
    const sketched = pen?.sketched;
    this.#pen = pen;
    this.#viewport.sketch(
      sketched
        ? (box) => {
            this.#take(null);
            sketched(box);
          }
        : null,
    );
    this.draw();
    if (pen) this.#viewport.node.scrollIntoView({ block: "nearest" });
  }

  /** @param {string[]} levels */
  #choosers(levels) {
    const groups = Object.values(this.#dungeon.groups);
    return [
      levels.length > 1 &&
        chooser(
          "Level",
          levels.map((each) => [each, each || "Unnamed level"]),
          this.#level,
          (level) => {
            this.#level = level;
            this.draw();
          },
        ),
      groups.length > 1 &&
        chooser(
          "Group",
          groups.map(({ id, name }) => [id, name]),
          this.#group.id,
          (id) => {
            this.#followed = id;
            this.draw();
          },
        ),
      this.#areaFinder(),
    ];
  }

  /** The list for finding an area. A level may have a thousand areas, so their list is made
   * again only when it changes. */
  #areaFinder() {
    const titles = [...this.#chart.rooms.values()].map(({ area: { id, key, name } }) => [
      id,
      key && !name.includes(key) ? `${key}. ${name}` : name,
    ]);
    this.#listed([`${titles}`], () => {
      // Or `redraw` would keep the old list, and copy the new one into it every time.
      if (this.#finder) this.#finder.remove();
      this.#finder =
        titles.length > 1 &&
        chooser("Area", [["", "Find an area…"], ...titles], "", (id) => {
          this.#choose(id);
          this.#frame();
        });
    });
    return this.#finder;
  }

  #builders() {
    const table = this.#table;
    /** @type {Pen} */
    const pen = {
      hint: "Drag over the squares of the new room. Leave one square between rooms, for a door.",
      sketched: (box) => addArea(table, this.#level, undefined, box),
    };
    return [
      tool("Add an area…", () => addArea(table, this.#level)),
      !this.#sheet.images.length && tool("Draw a room", () => this.#take(pen)),
      tool("Pictures…", async () => (await import("../pictures/album.js")).openAlbum(table)),
    ];
  }

  #hint() {
    const cancel = tool("Cancel", () => this.#take(null));
    const attributes = { class: "map-hint notice row apart", role: "status" };
    return this.#pen && el("p", attributes, this.#pen.hint, cancel);
  }

  /** @param {Chart} chart */
  #blank({ rooms }) {
    const blank = this.#editing
      ? "Draw a room, import a dungeon or its picture, or just explore: each area that you name goes on the map."
      : "The map fills in as the party explores.";
    return !rooms.size && el("p", { class: "map-blank empty" }, blank);
  }

  #zoomers() {
    const viewport = this.#viewport;
    const home = () => {
      this.#choose(this.#group.area ?? undefined);
      this.#choose();
      this.#frame();
    };
    return el(
      "div",
      { class: "map-zoom" },
      this.#group.area && nextTurn(this.#table, this.#group),
      tool("+", () => viewport.zoom(1.4), "Zoom in"),
      tool("−", () => viewport.zoom(1 / 1.4), "Zoom out"),
      tool("All", () => viewport.frame(this.#chart.bounds), "All of this level"),
      this.#group.area && tool("Here", home, "Here, where the party is"),
    );
  }

  #account() {
    const [table, group, area] = [this.#table, this.#group, this.#area];
    const passage = this.#dungeon.passages[this.#chosen ?? ""];
    const starts = table.offers.filter(
      ({ move, args }) =>
        move === "load_starter" ||
        (move === "place_party" && args.area && args.group === group.id && !group.area),
    );
    const here = !area || area.id === group.area;
    const choose = (/** @type {string} */ id) => this.#choose(id);
    return [
      promptCards(table),
      awaited(table),
      fightNotice(table, group),
      offerGrid(table, starts),
      area && heading(table.view, area, here ? group : area),
      area && unknown(area) && el("p", { class: "faint" }, "Players do not know of this area."),
      area && waysOut(table, area, group, this.#chosen, choose),
      here && [turnPlate(group), nextMoves(table, group)],
      this.#editing &&
        (passage
          ? passageKey(table, passage)
          : area && areaKey(table, area, group, (pen) => this.#take(pen))),
      this.#editing && area && el("small", {}, LEGEND),
    ];
  }
}

const LEGEND =
  "On the map, violet is unknown to players. M: foes. $: treasure. T: trap. S: secret.";

/** @param {string} label @param {string[][]} choices Each a value and its words.
 * @param {string} chosen @param {(value: string) => void} pick */
function chooser(label, choices, chosen, pick) {
  const options = choices.map(([value, words]) =>
    el("option", { value, selected: value === chosen }, words),
  );
  /** @param {Event} event */
  function onchange({ currentTarget }) {
    const select = /** @type {HTMLSelectElement} */ (currentTarget);
    const { value } = select;
    // What is shown is the panel's to say, and a choice made by hand would outrank it.
    for (const option of select.options) option.selected = option.defaultSelected;
    pick(value);
  }
  return el("select", { key: `${label} ${chosen}`, "aria-label": label, onchange }, options);
}
