// A canvas that shows part of a grid, and the gestures that pan, zoom, tap and paint on it.

import { blankPen } from "./draw.js";
import { distance, layoutOf } from "./layout.js";

/** @import { Layout, Point } from "./layout.js" */

/**
 * @typedef {object} Content
 * @property {(pen: CanvasRenderingContext2D) => void} draw
 * @property {(pen: CanvasRenderingContext2D) => void} [drawOver] what changes far more often than the grid, such as a cursor
 * @property {(cell: number) => void} tap
 * @property {(cell: number | null) => void} hover
 * @property {(cells: number[], first: boolean) => void} [stroke] gets the cells under a drag while `painting` is set.
 *   A finger paints by taps alone, since its drag scrolls
 * @property {() => void} [strokeEnded]
 */

const LARGEST_CELL = 120;
const TAP_SLACK = 6;

export class Viewport {
  layout = layoutOf({ rows: 1, cols: 1 });
  /** The side of a cell, and the place of the grid's top left corner. */
  scale = 1;
  left = 0;
  top = 0;
  width = 0;
  height = 0;
  /** Whether a drag paints rather than pans. */
  painting = false;

  #canvas;
  #content;
  #zoom = 1; // 1 shows the whole grid
  #frame = 0;
  /** What `draw` last drew. */
  #layer = document.createElement("canvas");
  #layerIsStale = true;
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {"tap" | "pan" | "paint"} */
  #gesture = "tap";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Content} content
   */
  constructor(canvas, content) {
    this.#canvas = canvas;
    this.#content = content;
    new ResizeObserver(() => this.#measure()).observe(canvas);
    canvas.onpointerdown = (event) => this.#down(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#up(event);
    canvas.onpointerleave = () => content.hover(null);
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** Whether the cells are small enough for zooming to help. */
  get zoomable() {
    return this.#zoom > 1 || Math.max(this.layout.width, this.layout.height) > 12;
  }

  /** @param {Layout} layout */
  setLayout(layout) {
    if (layout.width !== this.layout.width || layout.height !== this.layout.height) this.#zoom = 1;
    this.layout = layout;
    this.#clamp();
  }

  /** @param {number} factor 0 shows the whole grid */
  zoomBy(factor, { x, y } = { x: this.width / 2, y: this.height / 2 }) {
    const fit = this.#fit();
    this.#zoom = Math.max(1, Math.min(this.#zoom * factor, LARGEST_CELL / fit));
    const growth = (fit * this.#zoom) / this.scale;
    this.panBy((x - this.left) * (1 - growth), (y - this.top) * (1 - growth));
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  panBy(right, down) {
    this.left += right;
    this.top += down;
    this.#clamp();
  }

  /**
   * Pans as little as will bring a cell and its neighbours into view.
   * @param {number} cell
   */
  reveal(cell) {
    const { x, y } = this.centerOf(cell);
    const margin = 2 * this.scale;
    const shift = (/** @type {number} */ at, /** @type {number} */ end) =>
      Math.min(Math.max(at, margin), end - margin) - at;
    this.panBy(shift(x, this.width), shift(y, this.height));
  }

  /**
   * Puts a cell in the middle, with about `span` cells across the canvas.
   * @param {number} cell
   * @param {number} span
   */
  closeIn(cell, span) {
    this.zoomBy(Math.min(this.width, this.height) / span / this.scale);
    const { x, y } = this.centerOf(cell);
    this.panBy(this.width / 2 - x, this.height / 2 - y);
  }

  /** @param {number} cell */
  centerOf(cell) {
    const { x, y } = this.layout.centerOf(cell);
    return { x: this.left + x * this.scale, y: this.top + y * this.scale };
  }

  redraw() {
    this.#layerIsStale = true;
    this.redrawOver();
  }

  redrawOver() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    if (!this.width) return;
    if (this.#layerIsStale) this.#content.draw(blankPen(this.#layer, this.width, this.height));
    this.#layerIsStale = false;
    const pen = blankPen(this.#canvas, this.width, this.height);
    pen.drawImage(this.#layer, 0, 0, this.width, this.height);
    this.#content.drawOver?.(pen);
  }

  #measure() {
    if (!this.#canvas.clientWidth) return; // its view is hidden
    this.width = this.#canvas.clientWidth;
    this.height = this.#canvas.clientHeight;
    this.#clamp();
    this.#draw(); // waiting for the next frame would show the old picture stretched
  }

  #fit() {
    return Math.min(this.width / this.layout.width, this.height / this.layout.height, LARGEST_CELL) || 1;
  }

  /** Centres a side that fits, and keeps one that doesn't from leaving the canvas. */
  #clamp() {
    this.scale = this.#fit() * this.#zoom;
    const place = (/** @type {number} */ at, /** @type {number} */ spare) =>
      spare >= 0 ? spare / 2 : Math.min(0, Math.max(at, spare));
    this.left = place(this.left, this.width - this.layout.width * this.scale);
    this.top = place(this.top, this.height - this.layout.height * this.scale);
    // A finger on a grid that has no use for drags should scroll the page.
    this.#canvas.style.touchAction = this.#zoom > 1 ? "none" : "pan-y";
    this.redraw();
  }

  /** @param {Point} point */
  #cellAt({ x, y }) {
    return this.layout.cellAt({ x: (x - this.left) / this.scale, y: (y - this.top) / this.scale });
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button > 1) return;
    const point = this.#pointOf(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    const cell = this.#cellAt(point);
    if (this.#pointers.size > 1 || event.button === 1 || cell === null) this.#gesture = "pan";
    else this.#gesture = this.painting && event.pointerType !== "touch" ? "paint" : "tap";
    if (this.#gesture === "paint" && cell !== null) this.#content.stroke?.([cell], true);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const to = this.#pointOf(event);
    const from = this.#pointers.get(event.pointerId);
    if (event.pointerType !== "touch") this.#content.hover(this.#cellAt(to));
    if (!from || (this.#gesture === "tap" && distance(from, to) < TAP_SLACK)) return;
    this.#pointers.set(event.pointerId, to);
    if (this.#gesture === "paint") return this.#paintLine(from, to);
    this.#gesture = "pan";
    const other = [...this.#pointers.values()].find((point) => point !== to);
    if (other)
      this.zoomBy(distance(to, other) / (distance(from, other) || 1), {
        x: (to.x + other.x) / 2,
        y: (to.y + other.y) / 2,
      });
    this.panBy((to.x - from.x) / this.#pointers.size, (to.y - from.y) / this.#pointers.size);
  }

  /**
   * A fast drag reports few points, so this fills in the cells between them.
   * @param {Point} from
   * @param {Point} to
   */
  #paintLine(from, to) {
    const steps = Math.ceil((2 * distance(from, to)) / this.scale);
    const along = (/** @type {number} */ share) =>
      this.#cellAt({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    const crossed = new Set(Array.from({ length: steps }, (_, step) => along((step + 1) / steps)));
    crossed.delete(along(0));
    const cells = [...crossed].filter((cell) => cell !== null);
    if (cells.length > 0) this.#content.stroke?.(cells, false);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    this.#pointers.delete(event.pointerId);
    const cell = this.#cellAt(from);
    if (this.#gesture === "tap" && event.type === "pointerup" && cell !== null) this.#content.tap(cell);
    if (this.painting) this.#content.strokeEnded?.();
  }

  /** @param {WheelEvent} event a pinch on a touchpad arrives as a wheel with Ctrl */
  #wheel(event) {
    if (event.ctrlKey || event.metaKey)
      this.zoomBy(2 ** (-Math.max(-50, Math.min(event.deltaY, 50)) / 100), this.#pointOf(event));
    else if (this.#zoom > 1) this.panBy(-event.deltaX, -event.deltaY);
    else return;
    event.preventDefault();
  }
}
