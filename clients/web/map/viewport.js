/** A window on the map, moved by dragging, pinching, the wheel or the keys. */

import { el, svg } from "../dom.js";
import { boundsOf, grown, middleOf, outline, spanned } from "./geometry.js";

/** @import { Box, Point } from "./geometry.js" */

/** In pixels to the square. Names are left out below `legible`. */
const SCALE = { least: 1, legible: 13, easy: 26, roomy: 42, most: 90 };
/** A finger that moves less than this many pixels has tapped. */
const SLACK = 6;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Viewport {
  ink = svg("g");
  #outline = svg("path", { class: "map-sketch" });
  #svg = svg("svg", { class: "map-ink", "aria-hidden": true }, this.ink, this.#outline);
  node = el(
    "div",
    { class: "map-viewport", role: "group", tabindex: 0, "aria-label": "Map. Arrow keys move it." },
    this.#svg,
  );
  /** While it is set, a drag draws a rectangle and gives it here. @type {((box: Box) => void) | null} */
  #sketched = null;
  /** @type {Point} */
  #middle = [0, 0];
  #scale = SCALE.easy;
  /** What is kept in the frame, until the map is moved by hand. @type {(() => void) | null} */
  #framing = null;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {{at: Point, place: string | undefined, dragged: boolean} | null} */
  #press = null;

  /** What needs drawing: the part in sight, and a margin. @type {Box} */
  around = [0, 0, 0, 0];
  #strayed;

  /** @param {(place: string | undefined) => void} tapped
   * @param {() => void} strayed Hears that `around` has changed. */
  constructor(tapped, strayed) {
    this.#strayed = strayed;
    const { node } = this;
    new ResizeObserver(() => (this.#framing ? this.#framing() : this.#show())).observe(node);
    node.onpointerdown = (event) => this.#down(event);
    node.onpointermove = (event) => this.#move(event);
    node.onpointerup = (event) => this.#up(event);
    node.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    // On the click and not before, or it would land on whatever the tap has opened.
    node.onclick = () => {
      const press = this.#press;
      this.#press = null;
      if (press && !press.dragged) tapped(press.place);
    };
    node.onwheel = (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, [event.clientX, event.clientY]);
    };
    node.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      this.#pan([-60 * arrow[0], -60 * arrow[1]]);
    };
  }

  /** @param {((box: Box) => void) | null} sketched */
  sketch(sketched) {
    this.#sketched = sketched;
    this.node.classList.toggle("map-sketching", Boolean(sketched));
  }

  /** Show all of `bounds`, unless that makes it too small to read and there is a `focus`.
   * @param {Box} bounds @param {Box} [focus] */
  frame(bounds, focus) {
    this.#framing = () => {
      const all = grown(bounds, 1.5);
      const { clientWidth, clientHeight } = this.node;
      const fitting = Math.min(clientWidth / all[2], clientHeight / all[3], SCALE.roomy);
      const whole = !focus || fitting >= SCALE.legible + 4;
      this.#middle = middleOf(whole ? all : focus);
      this.#scale = whole ? Math.max(fitting, SCALE.least) : SCALE.easy;
      this.#show();
    };
    this.#framing();
  }

  /** @param {number} factor @param {Point} [pixel] What stays where it is. */
  zoom(factor, pixel) {
    const [x, y] = pixel ? this.#squareAt(pixel) : this.#middle;
    const scale = Math.min(SCALE.most, Math.max(SCALE.least, this.#scale * factor));
    const shrink = this.#scale / scale;
    this.#middle = [x + (this.#middle[0] - x) * shrink, y + (this.#middle[1] - y) * shrink];
    this.#scale = scale;
    this.#pan([0, 0]);
  }

  /** @param {Point} pixels */
  #pan([across, down]) {
    const [x, y] = this.#middle;
    this.#middle = [x - across / this.#scale, y - down / this.#scale];
    this.#framing = null;
    this.#show();
  }

  #show() {
    const [width, height] = [this.node.clientWidth, this.node.clientHeight];
    const [x, y] = this.#middle;
    const scale = this.#scale;
    const [left, top] = [x - width / scale / 2, y - height / scale / 2];
    /** @type {Box} */
    const sight = [left, top, width / scale, height / scale];
    this.#svg.setAttribute("viewBox", sight.join(" "));
    this.#svg.classList.toggle("map-distant", scale < SCALE.legible);
    this.node.style.setProperty("--square", `${scale}px`);
    this.node.style.setProperty("--origin", `${-left * scale}px ${-top * scale}px`);
    const [, , across, down] = boundsOf([sight, this.around]);
    const outside = across > this.around[2] + 0.01 || down > this.around[3] + 0.01;
    if (outside || across > 5 * Math.max(sight[2], sight[3])) {
      // A wide margin keeps dragging smooth, but is four times as much to draw at each step.
      this.around = grown(sight, this.#framing ? 1 : Math.max(sight[2], sight[3]) / 2);
      this.#strayed();
    }
  }

  /** @param {Point} pixel @returns {Point} */
  #squareAt([across, down]) {
    const { left, top, width, height } = this.node.getBoundingClientRect();
    const [x, y] = this.#middle;
    return [
      x + (across - left - width / 2) / this.#scale,
      y + (down - top - height / 2) / this.#scale,
    ];
  }

  /** @param {PointerEvent} event */
  #down({ pointerId, clientX, clientY, target, button }) {
    if (button) return;
    this.#fingers.set(pointerId, [clientX, clientY]);
    const drawn = target instanceof Element ? target.closest("[data-place]") : null;
    const place = drawn?.getAttribute("data-place") ?? undefined;
    this.#press = { at: [clientX, clientY], place, dragged: this.#fingers.size > 1 };
    this.node.setPointerCapture(pointerId);
  }

  /** @param {PointerEvent} event */
  #move({ pointerId, clientX, clientY }) {
    const [before, press] = [this.#fingers.get(pointerId), this.#press];
    if (!before || !press) return;
    /** @type {Point} */
    const now = [clientX, clientY];
    const gap = (/** @type {Point} */ [x, y], /** @type {Point} */ [left, top]) =>
      Math.hypot(x - left, y - top);
    press.dragged ||= gap(now, press.at) > SLACK;
    if (!press.dragged) return;
    this.#fingers.set(pointerId, now);
    const other = [...this.#fingers].find(([id]) => id !== pointerId)?.[1];
    if (other) this.zoom(gap(now, other) / (gap(before, other) || 1), other);
    else if (this.#sketched) this.#outline.setAttribute("d", outline([this.#span(press.at, now)]));
    else this.#pan([now[0] - before[0], now[1] - before[1]]);
  }

  /** @param {PointerEvent} event */
  #up({ pointerId, clientX, clientY }) {
    this.#fingers.delete(pointerId);
    if (!this.#press || !this.#outline.hasAttribute("d")) return;
    this.#outline.removeAttribute("d");
    const box = this.#span(this.#press.at, [clientX, clientY]);
    // Not at once, or this same release would dismiss the dialog that it opens.
    setTimeout(() => this.#sketched?.(box));
  }

  /** @param {Point} from @param {Point} to */
  #span(from, to) {
    return spanned(this.#squareAt(from), this.#squareAt(to));
  }
}
