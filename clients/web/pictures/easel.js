/** A picture to point at and draw on. Lengths are in the picture's pixels. */

import { el, svg } from "../dom.js";
import { pictureAt } from "./files.js";

/** @import { Json } from "../connection.js" @import { Point } from "../map/geometry.js" */

/** A finger that moves less than this many of the screen's pixels has tapped. */
const SLACK = 6;
const MOST_ZOOM = 12;

export class Easel {
  ink = svg("g");
  #sketch = svg("polygon", { class: "easel-sketch" });
  #svg;
  node;
  #picture;
  #zoom = 1;
  /** Where the finger has been since it came down. @type {Point[]} */
  #stroke = [];

  /**
   * @param {Json} picture
   * @param {(stroke: Point[]) => Point[]} shapeOf What to show of a stroke while it is drawn.
   * @param {(stroke: Point[]) => void} stroked A tap is a stroke of one point.
   */
  constructor(picture, shapeOf, stroked) {
    const { file, width, height } = picture;
    this.#picture = picture;
    const whole = pictureAt(file, [0, 0, width, height]);
    const frame = { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true };
    this.#svg = svg("svg", frame, whole, this.ink, this.#sketch);
    const named = { role: "group", tabindex: 0, "aria-label": picture.name };
    this.node = el("div", { class: "easel", ...named }, this.#svg);
    new ResizeObserver(() => this.zoom(1)).observe(this.node, { box: "border-box" });

    const end = () => {
      this.#stroke = [];
      this.#sketch.removeAttribute("points");
    };
    this.#svg.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return end();
      this.#stroke = [this.#pointOf(event)];
      this.#svg.setPointerCapture(event.pointerId);
    };
    this.#svg.onpointermove = (event) => {
      const [last, [x, y]] = [this.#stroke.at(-1), this.#pointOf(event)];
      if (!last || Math.hypot(x - last[0], y - last[1]) * this.scale < SLACK) return;
      this.#stroke.push([x, y]);
      this.#sketch.setAttribute("points", shapeOf(this.#stroke).join(" "));
    };
    this.#svg.onpointerup = () => {
      const stroke = this.#stroke;
      end();
      if (stroke.length) stroked(stroke);
    };
    this.#svg.onpointercancel = end;
  }

  /** The screen's pixels to one of the picture's. */
  get scale() {
    return this.#svg.getBoundingClientRect().width / this.#picture.width;
  }

  /** Zoom about the middle of what is in sight. At the least, it all fits. @param {number} factor */
  zoom(factor) {
    const { node } = this;
    const { width, height } = this.#picture;
    const before = this.#zoom;
    this.#zoom = Math.min(MOST_ZOOM, Math.max(1, before * factor));
    const [across, down] = [node.offsetWidth, node.offsetHeight];
    const [x, y] = [node.scrollLeft + across / 2, node.scrollTop + down / 2];
    const scale = this.#zoom * Math.min(across / width, down / height);
    this.#svg.setAttribute("width", String(Math.floor(width * scale)));
    this.#svg.setAttribute("height", String(Math.floor(height * scale)));
    this.#svg.style.setProperty("--pixel", `${1 / (scale || 1)}px`);
    const growth = this.#zoom / before;
    node.scrollTo(x * growth - across / 2, y * growth - down / 2);
  }

  /** @param {PointerEvent} event @returns {Point} */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#svg.getBoundingClientRect();
    return within(this.#picture, [(clientX - left) / this.scale, (clientY - top) / this.scale]);
  }
}

/** The nearest whole pixel of a picture. @param {Json} picture @param {Point} point
 * @returns {Point} */
export function within({ width, height }, [x, y]) {
  const held = (/** @type {number} */ at, /** @type {number} */ most) =>
    Math.round(Math.min(most, Math.max(0, at)));
  return [held(x, width), held(y, height)];
}
