// A picture with a frame on it, which the user drags over the game's grid.

import { ARROWS } from "../board/board.js";
import { distance } from "../board/layout.js";
import { make } from "../lib/dom.js";

/** @import { Point } from "../board/layout.js" */
/** @import { Box } from "./grid.js" */
/** @import { Spot } from "./picture.js" */

/** A larger picture is shrunk: its cells stay clear enough, and it is read sooner. */
const LONGEST_SIDE = 1000;
/** Within this many CSS pixels of a corner, a drag moves that corner. */
const GRIP = 22;
const SMALLEST_FRAME = 4;
const SWATCH = 56;

/**
 * Draws a bitmap on a canvas at the size at which it is read, and returns its pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {ImageBitmap} bitmap
 */
export function pixelsOf(canvas, bitmap) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const pen = /** @type {CanvasRenderingContext2D} */ (Object.assign(canvas, { width, height }).getContext("2d"));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, width, height);
  return pen.getImageData(0, 0, width, height);
}

export class Framer {
  /** @type {Box} */
  #frame = { left: 0, top: 0, right: 1, bottom: 1 };
  #picture = new ImageData(1, 1);
  #canvas;
  #changed;
  /** @type {Point | null} the corner that stays while another is dragged */
  #fixed = null;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(frame: Box) => void} changed
   */
  constructor(canvas, changed) {
    this.#canvas = canvas;
    this.#changed = changed;
    canvas.onpointerdown = (event) => this.#grab(event);
    canvas.onpointermove = (event) => this.#fixed && this.#span(this.#fixed, this.#pointOf(event));
    canvas.onpointerup = canvas.onpointercancel = () => (this.#fixed = null);
    canvas.onkeydown = (event) => this.#key(event);
  }

  /** @param {ImageBitmap} bitmap */
  load(bitmap) {
    this.#picture = pixelsOf(this.#canvas, bitmap);
    return this.#picture;
  }

  /**
   * Returns a small copy of a cell, or a blank one for a colour that no cell has.
   * @param {Spot | undefined} spot
   */
  swatch(spot) {
    const swatch = make("canvas", { className: "swatch", width: SWATCH, height: SWATCH });
    if (!spot) return swatch;
    const whole = new OffscreenCanvas(spot.width, spot.height);
    whole.getContext("2d")?.putImageData(this.#picture, spot.width / 2 - spot.x, spot.height / 2 - spot.y);
    swatch.getContext("2d")?.drawImage(whole, 0, 0, SWATCH, SWATCH);
    return swatch;
  }

  /**
   * @param {Box} frame
   * @param {(Spot | null)[]} spots each gets a dot, which should lie in the middle of its cell
   */
  draw(frame, spots) {
    const pen = this.#pen;
    const pixel = this.#pixelsPerCSS;
    this.#frame = frame;
    pen.putImageData(this.#picture, 0, 0);
    pen.beginPath();
    pen.rect(frame.left, frame.top, frame.right - frame.left, frame.bottom - frame.top);
    for (const spot of spots) if (spot) pen.rect(spot.x - pixel / 2, spot.y - pixel / 2, pixel, pixel);
    for (const { x, y } of this.#corners())
      pen.roundRect(x - 6 * pixel, y - 6 * pixel, 12 * pixel, 12 * pixel, 6 * pixel);
    for (const [color, width] of /** @type {const} */ ([
      ["#10141f", 3],
      ["#ffffff", 1],
    ])) {
      [pen.strokeStyle, pen.lineWidth] = [color, width * pixel];
      pen.stroke();
    }
  }

  get #pen() {
    return /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  }

  get #pixelsPerCSS() {
    return this.#canvas.width / (this.#canvas.clientWidth || this.#canvas.width);
  }

  /** Returns them so that corner i lies opposite corner 3 − i. */
  #corners() {
    const { left, top, right, bottom } = this.#frame;
    return [top, bottom].flatMap((y) => [left, right].map((x) => ({ x, y })));
  }

  /** @param {PointerEvent} event */
  #pointOf(event) {
    const box = this.#canvas.getBoundingClientRect();
    return { x: (event.clientX - box.left) * this.#pixelsPerCSS, y: (event.clientY - box.top) * this.#pixelsPerCSS };
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const [point, corners] = [this.#pointOf(event), this.#corners()];
    const gripped = corners.findIndex((corner) => distance(corner, point) < GRIP * this.#pixelsPerCSS);
    // Where no grid was found the frame is the whole picture, which the user has not put anywhere.
    const isWhole = distance(corners[0], corners[3]) === Math.hypot(this.#picture.width, this.#picture.height);
    this.#fixed = gripped < 0 || isWhole ? point : corners[3 - gripped];
    this.#canvas.setPointerCapture(event.pointerId);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [down, right] = (ARROWS[event.key] ?? []).map((step) => step * 2 * this.#pixelsPerCSS);
    if (down === undefined) return;
    event.preventDefault();
    const moved = (/** @type {Point} */ { x, y }) => ({ x: x + right, y: y + down });
    const [first, , , last] = this.#corners();
    this.#span(event.shiftKey ? first : moved(first), moved(last));
  }

  /**
   * @param {Point} one
   * @param {Point} other
   */
  #span(one, other) {
    const [left, right] = [one.x, other.x]
      .map((x) => Math.min(Math.max(x, 0), this.#picture.width))
      .sort((a, b) => a - b);
    const [top, bottom] = [one.y, other.y]
      .map((y) => Math.min(Math.max(y, 0), this.#picture.height))
      .sort((a, b) => a - b);
    if (Math.min(right - left, bottom - top) < SMALLEST_FRAME * this.#pixelsPerCSS) return;
    this.#changed({ left, top, right, bottom });
  }
}
