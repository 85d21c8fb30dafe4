// Small pictures of boards and stamps.

import { make } from "../lib/dom.js";
import { blankPen, drawBoard } from "./draw.js";
import { layoutOf } from "./layout.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Scene } from "./draw.js" */

const NEGATIVE_COLOR = 3;

/**
 * @param {Scene} scene
 * @param {number} side the most pixels across and down
 * @param {string} label empty where a caption says what it is
 */
export function thumbnail(scene, side, label) {
  const layout = layoutOf(scene);
  const scale = side / Math.max(layout.width, layout.height, 3);
  const [width, height] = [Math.ceil(layout.width * scale), Math.ceil(layout.height * scale)];
  const picture = make("canvas", label ? { role: "img", ariaLabel: label } : { ariaHidden: "true" });
  picture.style.width = `${width}px`;
  drawBoard(blankPen(picture, width, height), scene, { layout, scale, left: 0, top: 0, width, height });
  return picture;
}

/**
 * Returns how far a stamp reaches from its anchor.
 * @param {Offset[]} offsets
 */
export function radiusOf(offsets) {
  return offsets.reduce((radius, [row, col]) => Math.max(radius, Math.abs(row), Math.abs(col)), 0);
}

/**
 * Returns a square with the stamp's anchor in the middle.
 * @param {Offset[]} offsets
 * @param {number} radius
 * @returns {Scene}
 */
export function stampScene(offsets, radius = Math.max(1, radiusOf(offsets))) {
  const side = 2 * radius + 1;
  const amounts = Array(side * side).fill(0);
  for (const [row, col, amount] of offsets) amounts[(row + radius) * side + col + radius] = amount;
  const isPlain = offsets.every(([, , amount]) => amount === 1);
  const cells = amounts.map((amount) => (amount < 0 ? NEGATIVE_COLOR : Math.min(amount, 254)));
  return { rows: side, cols: side, colors: 2, cells, label: (cell) => (isPlain ? "" : String(amounts[cell] || "")) };
}
