/** Has the server load the rules before "How deadly is this?" is asked, so that it answers at once. */

/** @import { Json } from "../../connection.js" @import { Table } from "../../panel.js" */

/** Well within the time for which the server keeps them loaded. */
const REMIND_EVERY_MS = 120_000;
let asked = -Infinity;

/** @param {Table["connection"]} connection */
export function prepare(connection) {
  asked = performance.now();
  // If this is lost, the first estimate only comes later.
  connection.query("prepare_simulation").catch(() => {});
}

/** @param {Table} table @param {Json} group */
export function prepareIfFoesAreAbout({ connection, view }, group) {
  if (performance.now() - asked < REMIND_EVERY_MS) return;
  const about =
    view.combat.fights[group.id] ||
    view.dungeon.encounters?.[group.id] ||
    Object.values(view.dungeon.areas).some(({ foes }) => foes?.length);
  if (about) prepare(connection);
}
