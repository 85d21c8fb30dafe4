// The sign that is drawn on a cell, such as an arrow or a digit.

import { median, patchAt } from "./picture.js";

/** @import { Picture, Spot } from "./picture.js" */

/** @typedef {number[][]} Ink the x and y of each pixel of a sign */

/** A cell is sampled at this many pixels each way. */
export const SIDE = 32;
const LEAST_CONTRAST = 50;

/**
 * Returns the pixels within a cell's circle that stand out from the colour at its rim.
 * @param {Picture} picture
 * @param {Spot} spot
 * @returns {Ink}
 */
export function inkAt(picture, spot) {
  const patch = patchAt(picture, spot, SIDE);
  const radiusOf = (/** @type {number[]} */ [x, y]) => Math.hypot(x + 0.5 - SIDE / 2, y + 0.5 - SIDE / 2) / (SIDE / 2);
  const square = Array.from({ length: SIDE * SIDE }, (_, pixel) => [pixel % SIDE, Math.floor(pixel / SIDE)]);
  const pixels = square.filter((pixel) => radiusOf(pixel) < 1);
  const colorOf = (/** @type {number[]} */ [x, y]) => patch.subarray(3 * (y * SIDE + x), 3 * (y * SIDE + x + 1));
  const rim = pixels.filter((pixel) => radiusOf(pixel) > 0.8).map(colorOf);
  const ground = [0, 1, 2].map((channel) => median(rim.map((color) => color[channel])));
  const contrastOf = (/** @type {Float32Array} */ color) => Math.hypot(...ground.map((value, at) => value - color[at]));
  const contrasts = pixels.map(colorOf).map(contrastOf);
  const least = Math.max(LEAST_CONTRAST, Math.max(...contrasts) / 2);
  return pixels.filter((_, index) => contrasts[index] > least);
}
