// The smooth areas of a picture that might be cells: tiles, lamps, or the spaces between grid lines.

import { edgesOf } from "./picture.js";

/** @import { Picture, Spot } from "./picture.js" */

/** A change of colour above each of these is in turn taken for a border: a dim tile needs a low one, noise a high one. */
const BORDERS = [5, 10, 20, 40, 80];
const SMALLEST = 7;
const MOST_OBLONG = 2;

/**
 * @param {Picture} picture
 * @returns {Spot[]} one area may be listed several times
 */
export function findBlobs({ width, height, data }) {
  const edges = edgesOf(data, width, 4);
  return BORDERS.flatMap((border) => {
    const isOpen = Uint8Array.from(edges, (edge) => Number(edge < border));
    const blobs = [];
    for (let pixel = isOpen.indexOf(1); pixel >= 0; pixel = isOpen.indexOf(1, pixel)) {
      const { spot, area } = flood(isOpen, width, pixel);
      const [short, long] = [Math.min(spot.width, spot.height), Math.max(spot.width, spot.height)];
      const isCompact = long < MOST_OBLONG * short && area > 0.2 * short * long;
      if (isCompact && short >= SMALLEST && long < 0.6 * Math.max(width, height)) blobs.push(spot);
    }
    return blobs;
  });
}

/**
 * Closes the open pixels that are connected to one, and returns their box and their number.
 * @param {Uint8Array} isOpen
 * @param {number} width
 * @param {number} start
 */
function flood(isOpen, width, start) {
  let [left, right, top, bottom] = [width, 0, Infinity, 0];
  const pixels = [start];
  const reach = (/** @type {number} */ pixel) => {
    if (!isOpen[pixel]) return;
    isOpen[pixel] = 0;
    pixels.push(pixel);
  };
  isOpen[start] = 0;
  for (const pixel of pixels) {
    const x = pixel % width;
    const y = (pixel - x) / width;
    left = Math.min(left, x);
    right = Math.max(right, x + 1);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y + 1);
    if (x > 0) reach(pixel - 1);
    if (x < width - 1) reach(pixel + 1);
    reach(pixel - width);
    reach(pixel + width);
  }
  const spot = { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
  return { spot, area: pixels.length };
}
