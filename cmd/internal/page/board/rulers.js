// The numbers of the rows and columns, beside a board.

import { blankPen } from "./draw.js";
import { NAME_INK } from "./palette.js";

/** @import { Frame, Scene } from "./draw.js" */

/** The least distance between two numbers, in pixels. */
const SPACING = 22;

/**
 * @param {HTMLCanvasElement} canvas covers the board, and a margin above it and to its left
 * @param {Scene} scene
 * @param {Frame} frame
 */
export function drawRulers(canvas, { rows, cols, label }, { layout, scale, left, top, width, height }) {
  const pen = blankPen(canvas, canvas.clientWidth, canvas.clientHeight);
  if (layout.shape === "node" || label) return;
  pen.translate(canvas.clientWidth - width, canvas.clientHeight - height);
  Object.assign(pen, { fillStyle: NAME_INK, font: "11px system-ui, sans-serif", textBaseline: "middle" });
  const step = [1, 2, 5, 10, 20, 50].find((cells) => cells * scale >= SPACING) ?? 100;
  pen.textAlign = "right";
  for (let row = 0; row < rows; row += step) {
    const y = top + scale * layout.centerOf(row * cols).y;
    if (y >= 0 && y <= height) pen.fillText(String(row), Math.max(left, 0) - 2, y, 18);
  }
  pen.textAlign = "center";
  // A row of hexagons counts its cells from its own start.
  for (let col = 0; col < cols && layout.shape === "square"; col += step) {
    const x = left + scale * (col + 0.5);
    if (x >= 0 && x <= width) pen.fillText(String(col), x, Math.max(top, 0) - 7);
  }
}
