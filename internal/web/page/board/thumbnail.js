// Small pictures of boards and stamps.

import { make } from "../lib/dom.js";
import { blankPen, drawBoard } from "./draw.js";

/** @import { Offset, Rows } from "../lib/api.js" */
/** @import { Scene } from "./draw.js" */

/**
 * @param {Scene} scene
 * @param {number} side the most pixels across and down
 * @param {string} label empty where a caption says what it is
 */
export function thumbnail(scene, side, label) {
  const scale = side / Math.max(scene.rows, scene.cols, 3);
  const [width, height] = [Math.ceil(scene.cols * scale), Math.ceil(scene.rows * scale)];
  const picture = make("canvas", label ? { role: "img", ariaLabel: label } : { ariaHidden: "true" });
  picture.style.width = `${width}px`;
  drawBoard(blankPen(picture, width, height), scene, { scale, left: 0, top: 0, width, height });
  return picture;
}

/**
 * @param {Rows} board
 * @param {number} colors
 * @returns {Scene}
 */
export function boardScene(board, colors) {
  return { rows: board.length, cols: board[0].length, colors, cells: board.flat() };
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
  const cells = Array(side * side).fill(0);
  for (const [row, col, amount] of offsets) cells[(row + radius) * side + col + radius] = amount;
  return { rows: side, cols: side, colors: offsets.some(([, , amount]) => amount > 1) ? 255 : 2, cells };
}
