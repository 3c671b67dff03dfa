/** The words for foes that wait in an area. */

/** A stat line as a key has it may begin with how many there are. */
const COUNTED =
  /^(?:\d*d\d+(?:[-+]\d+)?|\d+(?:-\d+)?|two|three|four|five|six|seven|eight|nine|ten) /i;

/** @param {import("../connection.js").Json} foes */
export const band = ({ monster, count = "1" }) =>
  `${count} × ${count === "1" ? monster : monster.replace(COUNTED, "")}`;
