/** Line drawings on a grid of 24, in the colour of the text around them. */

import { svg } from "./dom.js";

const PATHS = {
  bell: "M5 18c2-2 2-4 2-8a5 5 0 0 1 10 0c0 4 0 6 2 8zm5 3h4M3 8c0-2 1-4 2-5m16 5c0-2-1-4-2-5",
  book: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zv14",
  check: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  d20: "M12 2l9 5v10l-9 5-9-5V7zM12 7l5.5 9h-11zM12 2v5L3 7l3.5 9L3 17m18-10-9 0m9 0-3.5 9L21 17M6.5 16 12 22l5.5-6",
  down: "M12 4v15m-6-6 6 6 6-6",
  eye: "M2 12c3-5 6-7 10-7s7 2 10 7c-3 5-6 7-10 7s-7-2-10-7zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  helm: "M5 21V11a7 8 0 0 1 14 0v10l-5-2v-6l3-1v-2H7v2l3 1v6z",
  hourglass: "M5 3h14M5 21h14M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  key: "M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zm3.2 1.3L20 3.5M16.5 7l3 3M14 9.5l2 2",
  lamp: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zv18M12 7h7.5M12 11h9M12 15h8.5M12 18.5h6",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  more: "M5 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2zm7 0a1 1 0 1 0 0 2 1 1 0 0 0 0-2z",
  page: "M6 3h9l4 4v14H6zM15 3v4h4M9 11h7M9 14.5h7M9 18h4",
  plus: "M12 5v14M5 12h14",
  quill: "M4 21C7 12 11 4 21 3c-1 7-5 13-14 13m5-6-5 6",
  scales: "M12 3v17M7 20h10M4 7h16M6 7l-3 7a3 2.5 0 0 0 6 0zm12 0-3 7a3 2.5 0 0 0 6 0z",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21",
  seats:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM2 20c0-8 14-8 14 0M16 4.5c4 1 4 5.5 0 6.5m3 4c2 1 3 3 3 5",
  send: "M4 12h15m-6-6 6 6-6 6",
  shield: "M12 3l8 2v7c0 4-3 7-8 9-5-2-8-5-8-9V5z",
  silence: "M5 18c2-2 2-4 2-8a5 5 0 0 1 10 0c0 4 0 6 2 8zm5 3h4M4 3l16 18",
  skull: "M8 21v-4c-3-1-4-3-4-6a8 8 0 0 1 16 0c0 3-1 5-4 6v4zm4-3v3M9 10.5v2m6-2v2",
  swords:
    "M4 3l12 12M4 3v3l10.5 10.5M13 18l5-5m-2 3 4.5 4.5M20 3v3l-5 5m5-8-6.5 6.5M11 18l-5-5m2 3-4.5 4.5M8 15l1.5-1.5",
  torch:
    "M12 2c1 3 4 4 4 7a4 3.5 0 0 1-8 0c0-2 1-3 2-4 0 1 .5 2 1 2 1-1 1-3 1-5zM8 14h8l-3 2-1 6-1-6z",
  undo: "M9 4 4 9l5 5M4 9h10a6 6 0 0 1 0 12h-4",
  upload: "M12 16V4M7 9l5-5 5 5M4 15v5h16v-5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** An icon. It is decoration: the button or heading around it needs words or a label.
 * @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
