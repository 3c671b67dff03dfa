/** What this browser keeps: the seats that it has taken, and its owner's preferences. */

/**
 * @typedef {object} Seat
 * @property {string} table
 * @property {string} token
 * @property {string} title The table's name.
 * @property {string} role
 * @property {string} [name]
 * @property {string} [origin] The table on which its log began, which a copy shares.
 * @property {string} [invite] The invite that made it, so that opening it twice makes one seat.
 * @property {Record<string, string>} [invites] A referee's, by role.
 * @property {import("./connection.js").Pin} [pin]
 * @property {{at: number, seq: number}} [seen] When the table was last in sight, and its last row.
 */

/** Stands in when storage is off or full. The seat's link in the address bar still works.
 * @type {Map<string, any>} */
const unsaved = new Map();

/** @param {string} name @returns {any} */
export function readStored(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(`rollbook.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function writeStored(name, value) {
  try {
    localStorage.setItem(`rollbook.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** The latest first. @returns {Seat[]} */
export const seats = () => readStored("seats") ?? [];

/** @param {string} token */
export const seatOf = (token) => seats().find((seat) => seat.token === token);

/** Add a seat, or change what is known of one. @param {string} token @param {Partial<Seat>} news */
export function remember(token, news) {
  const others = seats().filter((seat) => seat.token !== token);
  writeStored("seats", [{ token, ...seatOf(token), ...news }, ...others]);
}

/** @param {string} token */
export function forget(token) {
  writeStored(
    "seats",
    seats().filter((seat) => seat.token !== token),
  );
}
