/** The panels of the table's page, in the order of their tabs. panel.js says what a panel is. */

import { dicePanel } from "./chronicle/dice-box.js";
import { chroniclePanel } from "./chronicle/panel.js";
import { partyPanel } from "./party/panel.js";
import { playPanel } from "./play/panel.js";
import { seatsPanel } from "./seats/panel.js";

/**
 * @typedef {(table: import("./state.js").TableState) => import("../panel.js").Panel} Make
 *
 * @typedef {object} Listing
 * @property {string} name
 * @property {string} title
 * @property {import("../icons.js").IconName} icon
 * @property {string[]} roles Who has it.
 * @property {Make} [make]
 * @property {() => Promise<Make>} [load] Instead of `make`, for a large panel that many never open.
 * @property {string} [docks] When the screen matches this, it stands beside the others with no tab.
 * @property {string[]} [displaces] The docked panels whose room it takes.
 * @property {boolean} [everyOffer] While it is in sight, every offer is kept at hand.
 * @property {boolean} [minor] A phone has no tab for it, and reaches it from the table's panel.
 */

const SEATED = ["referee", "player"];
const ALL = [...SEATED, "spectator"];
const [TWO_COLUMNS, THREE_COLUMNS] = ["(width >= 48rem)", "(width >= 72rem)"];

/** @type {Listing[]} */
export const PANELS = [
  { name: "play", title: "Play", icon: "swords", roles: ALL, make: playPanel },
  {
    name: "party",
    title: "Party",
    icon: "helm",
    roles: ALL,
    make: partyPanel,
    docks: THREE_COLUMNS,
  },
  {
    name: "map",
    title: "Map",
    icon: "map",
    roles: ALL,
    load: async () => (await import("../map/panel.js")).mapPanel,
    displaces: ["party"],
    everyOffer: true,
  },
  {
    name: "chronicle",
    title: "Chronicle",
    icon: "quill",
    roles: ALL,
    make: chroniclePanel,
    docks: TWO_COLUMNS,
  },
  { name: "dice", title: "Dice", icon: "d20", roles: SEATED, make: dicePanel },
  {
    name: "notebook",
    title: "Notebook",
    icon: "page",
    roles: ALL,
    load: async () => (await import("../notebook/panel.js")).notebookPanel,
    minor: true,
  },
  {
    name: "tables",
    title: "Random",
    icon: "book",
    roles: ["referee"],
    load: async () => (await import("../map/random-tables.js")).tablesPanel,
    minor: true,
  },
  {
    name: "monsters",
    title: "Monsters",
    icon: "skull",
    roles: ["referee"],
    load: async () => (await import("../monsters/panel.js")).monstersPanel,
    minor: true,
  },
  {
    name: "imports",
    title: "Import",
    icon: "upload",
    roles: ["referee"],
    load: async () => (await import("../imports/panel.js")).importsPanel,
    minor: true,
  },
  {
    name: "replay",
    title: "Replay",
    icon: "hourglass",
    roles: ALL,
    load: async () => (await import("../replay/panel.js")).replayPanel,
    displaces: ["party", "chronicle"],
    minor: true,
  },
  {
    name: "table",
    title: "Table",
    icon: "seats",
    roles: ALL,
    make: (table) =>
      seatsPanel(
        table,
        PANELS.filter(({ minor }) => minor),
      ),
    everyOffer: true,
  },
];
