/**
 * The contract between the table's page and its panels. table/panels.js lists them.
 *
 * A panel is a function that takes the `Table` and gives back its node and its `draw`. It is made
 * when it is first shown. `draw` is called then, and after every change for as long as the panel
 * is in sight; it should `redraw` its node from the table. A panel with a stylesheet of its own
 * loads it with `useStyles`, and takes its colours from styles/theme.css.
 *
 * An element with `data-path` is a value of the view. A click on it asks why it is so, and lets
 * the referee rule on it: see `value` in parts.js.
 *
 * @typedef {{node: HTMLElement, draw: () => void}} Panel
 *
 * @typedef {object} Table
 * @property {Connection} connection For queries and events.
 * @property {Json} view The view to draw. While the referee looks on as a player, it is theirs.
 * @property {Json | null} sheets The `sheets` query's answer for that view.
 * @property {{line: string, yours: boolean, waits: Wait[]}} awaited Whose move it is in that view.
 * @property {{seat: string | null, role: string}} me Whose view that is.
 * @property {Offer[]} offers What can be done now, as far as it is kept at hand: see `wanted` in
 *   table/moves/offers.js. Empty for those who only look on.
 * @property {import("./connection.js").Row[]} recent The latest rows.
 * @property {Unavailable[]} unavailable What this seat's characters cannot do now, and why.
 * @property {() => Promise<Offer[]>} everyOffer All that can be done now, for when someone asks.
 * @property {Pin | undefined} earlierPin What this browser last saw on its previous visit.
 * @property {(move: string, args?: Json, extras?: Extras) => Promise<Ack>} play Makes a move.
 *   It rejects with a `Refusal`, for the caller to show.
 * @property {(offer: Offer, args?: Json, extras?: Extras) => Promise<Ack | null>} make The same for
 *   an offer, but it first asks for real dice if this person rolls them. Null if they back out.
 * @property {(offer: Offer, args?: Json) => void} begin What a move's button does: `make` it, or
 *   open its form if it needs more than `args`. It shows a refusal itself.
 * @property {(panel: string) => void} show Turns to another panel.
 *
 * @typedef {object} Wait One of the `awaited` query's: see docs/protocol.md.
 * @property {"answer" | "move" | "foes" | "turn" | "character" | "merge" | "end_fight"} what
 * @property {string | null} group
 * @property {string[]} seats
 * @property {string[]} ids
 * @property {string} line
 *
 * @typedef {object} Unavailable One of the `moves` query's: see docs/protocol.md.
 * @property {string | null} move Null if the character can do nothing at all.
 * @property {string} label
 * @property {string | null} about
 * @property {boolean} main
 * @property {string} subject
 * @property {string | null} prompt
 * @property {string} reason
 * @property {string} remedy
 * @property {Offer[]} remedies
 *
 * @typedef {object} Offer One of the `moves` query's: see docs/protocol.md.
 * @property {string} move
 * @property {string} label
 * @property {string} rule
 * @property {string | null} object The path of the thing that it is done to or with.
 * @property {string | null} about A line that helps to choose between offers.
 * @property {Json} args
 * @property {Json} schema
 * @property {boolean} rolls
 * @property {{count: number, sides: number, purpose: string} | null} first_roll
 * @property {{outcome: string, chance: string}[]} odds
 * @property {string} section
 * @property {boolean} main Whether it belongs in sight.
 * @property {string | null} subject The character who would make it.
 * @property {string} [refusal] Why the move needs the referee's override.
 */

/** @import { Ack, Connection, Extras, Json, Pin } from "./connection.js" */

export {};
