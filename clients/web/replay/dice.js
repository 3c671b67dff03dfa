/** How each seat's dice have fallen, against how fair dice would. */

import { counted, el, redraw } from "../dom.js";
import { die, section } from "../parts.js";
import { coalesced } from "./reader.js";
import { sessionChoice } from "./sessions.js";

/** @import { Json } from "../connection.js" */
/** @import { Page, Viewer } from "./reader.js" */

const HANDFUL = 4;

/** @param {Viewer} viewer @returns {Page} */
export function dicePage(viewer) {
  const node = el("div", { class: "tallies stack loose" });
  /** @type {number | undefined} */
  let session;

  const draw = coalesced(async () => {
    /** @type {{dice: Json[], reading: string}} */
    const { dice, reading } = await viewer.ask("dice", { session });
    const onchange = (/** @type {any} */ event) => {
      session = Number(event.currentTarget.value) || undefined;
      draw();
    };
    const tone = dice.some(({ unusual }) => unusual) ? "warm" : "good";
    const seats = [...Map.groupBy(dice, ({ seat }) => seat).values()];
    redraw(
      node,
      el(
        "div",
        { class: "reading" },
        el("p", { class: ["notice", tone], role: "status" }, reading),
        sessionChoice(viewer, "All of them", { onchange }),
      ),
      section("The whole table", charts(together(dice))),
      el(
        "div",
        { class: "charts by-seat" },
        seats.map((records) => section(records[0].name, charts(records), handfuls(records))),
      ),
      dice.length > 0 &&
        el(
          "small",
          {},
          "Each bar counts one face. The dashed line is what fair dice give on average. " +
            "A die counts for the seat whose move rolled it, even if the move was undone.",
        ),
    );
  });

  return { node, draw };
}

/** Every seat's drawn dice of each size, where more than one seat has rolled it. @param {Json[]} dice */
function together(dice) {
  const drawn = dice.filter(({ typed, counts }) => !typed && counts);
  const sizes = [...Map.groupBy(drawn, ({ sides }) => sides).values()];
  return sizes
    .filter((records) => records.length > 1)
    .map((records) => {
      const [{ sides, expected, counts }] = records;
      /** @param {(record: Json) => number} of */
      const sum = (of) => records.reduce((total, record) => total + of(record), 0);
      const rolls = sum((record) => record.rolls);
      const mean = sum((record) => record.mean * record.rolls) / rolls;
      const all = Object.keys(counts).map((face) => sum((record) => record.counts[face]));
      return { sides, expected, rolls, mean, counts: all };
    })
    .sort((one, other) => one.sides - other.sides);
}

/** Whether to list the dice and draw no chart. A chart of so few dice would say less than the
 * dice themselves.
 * @param {Json} record */
const isHandful = ({ rolls, counts, unusual }) => rolls <= HANDFUL && counts && !unusual;

/** @param {Json[]} records */
function charts(records) {
  const drawn = records.filter((record) => !isHandful(record)).map(chart);
  return drawn.length > 0 && el("div", { class: "charts" }, drawn);
}

/** @param {Json[]} records */
function handfuls(records) {
  const rows = records.filter(isHandful).map(({ sides, typed, counts }) => {
    /** @type {number[]} */
    const faces = counts.flatMap((/** @type {number} */ n, /** @type {number} */ i) =>
      Array(n).fill(i + 1),
    );
    const name = el("small", {}, typed ? `real d${sides}` : `d${sides}`);
    return el(
      "span",
      { class: "row" },
      name,
      faces.map((face) => die(sides, face)),
    );
  });
  return rows.length > 0 && el("p", { class: "few" }, rows);
}

/** @param {Json} record */
function chart({ sides, typed, rolls, mean, expected, counts, unusual, reading }) {
  return el(
    "figure",
    { class: ["chart card", unusual && "unusual"], key: `${sides} ${typed}` },
    el(
      "figcaption",
      {},
      die(sides),
      el("h3", {}, `d${sides} `, el("small", {}, counted(rolls, "roll"))),
      typed && el("span", { class: "tag warm" }, "real dice"),
      unusual && el("span", { class: "tag bad" }, "unusual"),
    ),
    counts && bars(counts, rolls / sides),
    el("p", {}, "Mean ", el("b", {}, mean.toFixed(1)), el("small", {}, ` against ${expected}`)),
    reading && el("small", {}, reading),
  );
}

/** @param {number[]} counts @param {number} fair How often each face would come on average. */
function bars(counts, fair) {
  const tallest = Math.max(...counts, 1.5 * fair);
  const every = counts.length <= 12 ? 1 : counts.length <= 20 ? 5 : 20;
  /** @param {number} count @param {number} index */
  function bar(count, index) {
    const face = index + 1;
    return el(
      "span",
      {
        class: "bar",
        style: { "--share": count / tallest },
        title: `${face}: ${counted(count, "time")}`,
      },
      el("i", {}, count > 0 && count < 1000 && counts.length <= 12 && el("b", {}, count)),
      (face === 1 || face % every === 0) && el("small", {}, face),
    );
  }
  const label = counts.flatMap((count, i) => (count ? `${i + 1}: ${counted(count, "time")}` : []));
  return el(
    "div",
    {
      class: "bars",
      role: "img",
      "aria-label": label.join(", "),
      style: { "--fair": fair / tallest },
    },
    counts.map(bar),
  );
}
