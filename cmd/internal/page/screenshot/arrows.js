// Which way the arrow on a cell points.

import { mean, median, patchAt } from "./picture.js";

/** @import { Picture, Spot } from "./picture.js" */

const SIDE = 32;
const LEAST_CONTRAST = 50;
/** An arrow is its own mirror image to at least this share, and its half turn to no more than the other. */
const [MIRRORED, HALF_TURNED] = [0.8, 0.85];
/** The share of an arrow's length, at each end, whose width tells the tip from the tail. */
const END = 0.16;

/**
 * Returns the arrow's direction in twelfths of a turn, clockwise from up, and its area. Without an arrow it is null.
 * @param {Picture} picture
 * @param {Spot} spot
 */
export function arrowAt(picture, spot) {
  const ink = inkOf(patchAt(picture, spot, SIDE));
  if (ink.length < SIDE) return null;
  const [middleX, middleY] = [mean(ink.map(([x]) => x)), mean(ink.map(([, y]) => y))];
  const inked = new Set(ink.map(([x, y]) => y * SIDE + x));
  const overlap = (/** @type {number[][]} */ points) =>
    mean(points.map(([x, y]) => Number(inked.has(Math.round(middleY + y) * SIDE + Math.round(middleX + x)))));
  const centered = ink.map(([x, y]) => [x - middleX, y - middleY]);
  if (overlap(centered.map(([x, y]) => [-x, -y])) > HALF_TURNED) return null;
  const ways = Array.from({ length: 12 }, (_, twelfths) => {
    const [sin, cos] = [Math.sin((twelfths * Math.PI) / 6), Math.cos((twelfths * Math.PI) / 6)];
    const turned = centered.map(([x, y]) => ({ ahead: x * sin - y * cos, aside: x * cos + y * sin }));
    const mirrored = overlap(turned.map(({ ahead, aside }) => [ahead * sin - aside * cos, -ahead * cos - aside * sin]));
    const aheads = turned.map(({ ahead }) => ahead);
    const [tip, tail] = [Math.max(...aheads), Math.min(...aheads)];
    /** @type {(from: number, to: number) => number} the width between two shares of the way from tip to tail */
    const widthAt = (from, to) => {
      const isBetween = (/** @type {number} */ ahead) => Math.abs((tip - ahead) / (tip - tail) - (from + to) / 2) <= (to - from) / 2;
      return Math.max(0.5, ...turned.filter(({ ahead }) => isBetween(ahead)).map(({ aside }) => Math.abs(aside)));
    };
    // An arrow widens behind its tip, and not before its tail.
    const taper = widthAt(END, 2 * END) / widthAt(0, END / 2) - widthAt(1 - 2 * END, 1 - END) / widthAt(1 - END / 2, 1);
    return { twelfths, mirrored, taper };
  });
  const [best, ...others] = ways.filter(({ taper }) => taper > 0.3).sort((a, b) => b.mirrored - a.mirrored);
  // A triangle with equal sides points three ways.
  const isClear = best?.mirrored > MIRRORED && !(others[0]?.mirrored > best.mirrored - 0.03);
  return isClear ? { twelfths: best.twelfths, area: ink.length } : null;
}

/**
 * Returns the pixels within a patch's circle that stand out from the colour at its rim.
 * @param {Float32Array} patch
 */
function inkOf(patch) {
  const radiusOf = (/** @type {number[]} */ [x, y]) => Math.hypot(x + 0.5 - SIDE / 2, y + 0.5 - SIDE / 2) / (SIDE / 2);
  const pixels = Array.from({ length: SIDE * SIDE }, (_, pixel) => [pixel % SIDE, Math.floor(pixel / SIDE)]).filter(
    (pixel) => radiusOf(pixel) < 1,
  );
  const colorOf = (/** @type {number[]} */ [x, y]) => patch.subarray(3 * (y * SIDE + x), 3 * (y * SIDE + x + 1));
  const rim = pixels.filter((pixel) => radiusOf(pixel) > 0.8).map(colorOf);
  const ground = [0, 1, 2].map((channel) => median(rim.map((color) => color[channel])));
  const contrasts = pixels.map((pixel) => Math.hypot(...ground.map((value, channel) => value - colorOf(pixel)[channel])));
  const least = Math.max(LEAST_CONTRAST, Math.max(...contrasts) / 2);
  return pixels.filter((_, index) => contrasts[index] > least);
}
