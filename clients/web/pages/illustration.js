/** The picture on the home page: a stair that goes down under an arch, drawn as a woodcut. */

import { svg } from "../dom.js";

/** The middle of the arch's curve, and the floor. */
const [X, SPRING, FLOOR] = [200, 128, 250];
/** What the stair runs towards. */
const VANISHING = 226;
const [INNER, OUTER] = [74, 102];

/** @param {string} className @param {string[]} strokes */
const path = (className, ...strokes) => svg("path", { class: className, d: strokes.join("") });
/** @template T @param {number} count @param {(index: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** The same irregularity at every visit, from 0 to 1. @param {number} n */
const wobble = (n) => Math.abs((Math.sin(n * 12.9898) * 43758.5453) % 1);
/** @param {number} radius @param {number} angle */
const onArch = (radius, angle) =>
  `${X - radius * Math.cos(angle)} ${SPRING - radius * Math.sin(angle)}`;

/** The doorway, as it looks from `scale` times as near. @param {number} scale */
function doorway(scale) {
  const radius = INNER * scale;
  const [spring, floor] = [SPRING, FLOOR].map((y) => VANISHING + (y - VANISHING) * scale);
  return `M${X - radius} ${floor}V${spring}a${radius} ${radius} 0 0 1 ${2 * radius} 0V${floor}z`;
}

function archStones() {
  const count = 11;
  const wedges = times(count, (at) => {
    const [from, to] = [(Math.PI * at) / count, (Math.PI * (at + 1)) / count];
    const reach = OUTER + (at === 5 ? 16 : (at % 2) * 5);
    const shading = times(4, (line) => {
      const angle = to - 0.025 * (line + 1);
      return `M${onArch(INNER, angle)}L${onArch(INNER + 17 - 4 * line, angle)}`;
    });
    const outline = `M${onArch(INNER, from)}L${onArch(reach, from)}L${onArch(reach, to)}L${onArch(INNER, to)}z`;
    return [path("stone", outline), path("hatch", ...shading)];
  });
  const course = (FLOOR - SPRING) / 5;
  const jambs = times(10, (at) => {
    const [side, y] = [at < 5 ? -1 : 1, SPRING + course * (at % 5)];
    const x = X + side * INNER;
    const width = side * ((at % 5) % 2 ? 27 : 37);
    const shading = times(
      4,
      (line) => `M${x} ${y + course - 3 * (line + 1)}h${side * (17 - 4 * line)}`,
    );
    return [path("stone", `M${x} ${y}h${width}v${course}h${-width}z`), path("hatch", ...shading)];
  });
  return [wedges, jambs];
}

/** Courses of masonry that thin out away from the arch. */
function wall() {
  return times(13 * 12, (at) => {
    const [course, place] = [Math.floor(at / 12), at % 12];
    const [x, y] = [place * 34 - (course % 2) * 17 + 6, FLOOR - 18 * course];
    const far = Math.hypot(x + 17 - X, (y - 190) * 1.1) / 215;
    if (far + 0.35 * wobble(at) > 1.08) return "";
    return `M${x + 2} ${y}h${26 + 6 * wobble(at + 1)}M${x} ${y - 2}v${-9 - 6 * wobble(at + 2)}`;
  });
}

/** @param {number} x */
function torch(x) {
  const rays = times(13, (at) => {
    const angle = (Math.PI * (at - 1)) / 10;
    const [dx, dy] = [Math.cos(angle), -Math.sin(angle)];
    const length = at % 2 ? 5 : 11;
    return `M${x + 21 * dx} ${122 + 25 * dy}l${length * dx} ${length * dy}`;
  });
  return [
    svg("circle", { class: "glow", cx: x, cy: 120, r: 38 }),
    path("rays", ...rays),
    path(
      "flame",
      `M${x} 100c3 10 11 15 11 25a11 11 0 0 1-22 0c0-6 3-8 4-13 2 2 2 4 4 5 2-5 0-11 3-17z`,
    ),
    path("iron", `M${x - 10} 138h20l-6 10-2.5 36h-3l-2.5-36zM${x - 7} 160h14v4h-14z`),
  ];
}

export function illustration() {
  const flags = times(
    9,
    (at) => `M${X + (at - 4) * 36} ${FLOOR}l${(at - 4) * 11} ${10 + 12 * wobble(at)}`,
  );
  return svg(
    "svg",
    { class: "illustration", viewBox: "0 0 400 280", "aria-hidden": true },
    path("hatch", ...wall()),
    path("dark", doorway(1)),
    times(7, (at) =>
      svg("path", { class: "depth", d: doorway(0.82 ** (at + 1)), opacity: 1 - at / 8 }),
    ),
    path("flame", doorway(0.82 ** 8)),
    torch(54),
    torch(346),
    archStones(),
    path("hatch", ...flags, `M48 ${FLOOR + 11}h304M92 ${FLOOR + 24}h216`),
    path("ground", `M14 ${FLOOR}h372`),
  );
}
