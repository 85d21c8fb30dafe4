// Which way the arrow on a cell points.

import { SIDE } from "./ink.js";
import { mean } from "./picture.js";

/** @import { Ink } from "./ink.js" */

/** An arrow is its own mirror image to at least this share, and its half turn to no more than the other. */
const [MIRRORED, HALF_TURNED] = [0.8, 0.85];
/** The share of an arrow's length, at each end, whose width tells the tip from the tail. */
const END = 0.16;

/**
 * Returns the arrow's direction in twelfths of a turn, clockwise from up, and its area. Without an arrow it is null.
 * @param {Ink} ink
 */
export function arrowOf(ink) {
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
