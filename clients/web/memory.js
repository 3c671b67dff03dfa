/** The seats that this browser has taken, kept so that an invite opened twice makes one seat. */

const KEY = "rollbook.seats";

/**
 * @typedef {{table: string, token: string, title: string, name: string, invite?: string,
 *   invites?: Record<string, string>}} Seat
 * @returns {Seat[]}
 */
export function seats() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

/** @param {Partial<Seat> & {token: string}} seat */
export function remember(seat) {
  const known = seats();
  const merged = { ...known.find(({ token }) => token === seat.token), ...seat };
  keep([merged, ...known.filter(({ token }) => token !== seat.token)]);
}

/** @param {string} old @param {string} token */
export function replaceToken(old, token) {
  keep(seats().map((seat) => (seat.token === old ? { ...seat, token } : seat)));
}

/** @param {Seat[]} all */
function keep(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // Storage may be off. The seat's link in the address bar still works.
  }
}
