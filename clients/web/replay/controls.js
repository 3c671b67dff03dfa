/** The replay's controls: its buttons, and the timeline with its chapters. */

import { el, svg } from "../dom.js";
import { placeOf, ribbon } from "./chapters.js";

/** @import { Chapter } from "./chapters.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Viewer } from "./reader.js" */

const SPEEDS = [1, 2, 4, 8];
const SHAPES = {
  "Previous chapter": "M4 5h2.5v14H4zM13.5 6v12L7 12zM21 6v12l-6.5-6z",
  "Step back": "m14.5 5 1.8 1.8-5.2 5.2 5.2 5.2-1.8 1.8-7-7z",
  Play: "M8 4.5v15L20 12z",
  Pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  "Step forward": "m9.5 5-1.8 1.8 5.2 5.2-5.2 5.2L9.5 19l7-7z",
  "Next chapter": "M17.5 5H20v14h-2.5zM10.5 6v12l6.5-6zM3 6v12l6.5-6z",
};

/** @param {keyof typeof SHAPES} label @param {() => void} onclick @param {string} [look] */
function control(label, onclick, look = "quiet") {
  const shape = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: SHAPES[label] }));
  return el(
    "button",
    { class: ["control", look], "aria-label": label, title: label, onclick },
    shape,
  );
}

/**
 * What each key does while the replay has the focus.
 * @param {Viewer} viewer @param {Playhead} playhead @param {Chapter[]} chapters
 */
export function shortcutsOf(viewer, playhead, chapters) {
  const start = playhead.moment?.entries[0]?.seq ?? viewer.at;
  /** @param {() => void} move */
  const paused = (move) => () => {
    playhead.pause();
    move();
  };
  const previous = () => chapters.findLast(({ seq }) => seq < start)?.seq ?? 1;
  const next = () => chapters.find(({ seq }) => seq > viewer.at)?.seq ?? viewer.end.seq;
  return {
    ArrowLeft: paused(() => playhead.step(-1)),
    ArrowRight: paused(() => playhead.step(1)),
    PageUp: () => playhead.seek(previous()),
    PageDown: () => playhead.seek(next()),
    " ": () => (playhead.playing ? playhead.pause() : playhead.play()),
  };
}

/** @param {Viewer} viewer @param {Playhead} playhead @param {Chapter[]} chapters @param {() => void} draw */
export function replayControls(viewer, playhead, chapters, draw) {
  const keys = shortcutsOf(viewer, playhead, chapters);
  const [at, end] = [viewer.at, viewer.end.seq];
  const titles = placeOf(chapters, at).map(({ title }) => title);
  const faster = () => {
    playhead.speed = SPEEDS[(SPEEDS.indexOf(playhead.speed) + 1) % SPEEDS.length];
    draw();
  };
  const slider = el("input", {
    type: "range",
    min: 1,
    max: end,
    "aria-label": "Timeline",
    "aria-valuetext": [`Row ${at} of ${end}`, ...titles].join(", "),
    oninput: (/** @type {any} */ event) => {
      playhead.seek(event.currentTarget.valueAsNumber);
      draw();
    },
  });
  return [
    el(
      "div",
      { class: "whereabouts" },
      el("h2", {}, titles.at(-1) ?? "The beginning"),
      el("small", {}, [...titles.slice(0, -1), `row ${at} of ${end}`].join(" · ")),
    ),
    el(
      "div",
      { class: "controls" },
      control("Previous chapter", keys.PageUp),
      control("Step back", keys.ArrowLeft),
      control(playhead.playing ? "Pause" : "Play", keys[" "], "primary"),
      control("Step forward", keys.ArrowRight),
      control("Next chapter", keys.PageDown),
      el(
        "button",
        { class: "speed quiet", "aria-label": `Speed ${playhead.speed}×`, onclick: faster },
        `${playhead.speed}×`,
      ),
    ),
    el("div", { class: "timeline", style: { "--at": at / end } }, ribbon(chapters, end), slider),
  ];
}
