// A small board on which a stamp is drawn around its anchor.

import { position } from "../lib/words.js";
import { Board } from "./board.js";
import { radiusOf, stampScene } from "./thumbnail.js";

/** @import { Offset } from "../lib/api.js" */

export class StampEditor {
  /** A click counts up to this amount, then clears the cell. */
  largestAmount = 1;
  marksAnchor = true;

  #board;
  /** @type {Offset[]} */
  #offsets = [];
  #radius = 2;
  #brush = 0;
  #stroking = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(picture: string) => void} changed
   */
  constructor(canvas, changed) {
    this.#board = new Board(canvas, {
      touch: (cells, first) => cells.forEach((cell) => this.#paint(cell, first)),
      describe: (cell) => this.#describe(cell),
      strokeEnded: () => {
        if (!this.#stroking) return;
        this.#stroking = false;
        changed(pictureOf(this.#offsets));
      },
    });
    this.#board.view.painting = true;
    this.show([]);
  }

  /** @param {Offset[]} offsets */
  show(offsets) {
    if (this.#stroking) return;
    const [down, right] = this.#offsetOf(this.#board.cursor);
    this.#offsets = offsets;
    // A spare ring of cells lets the stamp grow.
    this.#radius = Math.max(2, radiusOf(offsets) + 1);
    this.#draw();
    const side = 2 * this.#radius + 1;
    this.#board.cursor =
      Math.max(Math.abs(down), Math.abs(right)) > this.#radius ? 0 : this.#anchor() + down * side + right;
  }

  /** @param {number} cell */
  #describe(cell) {
    const state = this.#amountAt(cell) ? `amount ${this.#amountAt(cell)}` : "empty";
    const isAnchor = this.marksAnchor && cell === this.#anchor();
    return `${position(cell, 2 * this.#radius + 1)}: ${state}${isAnchor ? ", anchor" : ""}`;
  }

  #anchor() {
    return 2 * this.#radius * (this.#radius + 1);
  }

  /** @param {number} cell */
  #offsetOf(cell) {
    const side = 2 * this.#radius + 1;
    return [Math.floor(cell / side) - this.#radius, (cell % side) - this.#radius];
  }

  /** @param {number} cell */
  #amountAt(cell) {
    const [down, right] = this.#offsetOf(cell);
    return this.#offsets.find(([row, col]) => row === down && col === right)?.[2] ?? 0;
  }

  /**
   * @param {number} cell
   * @param {boolean} first
   */
  #paint(cell, first) {
    if (first) this.#brush = this.#amountAt(cell) < this.largestAmount ? this.#amountAt(cell) + 1 : 0;
    const [down, right] = this.#offsetOf(cell);
    const offsets = this.#offsets.filter(([row, col]) => row !== down || col !== right);
    if (this.#brush) offsets.push([down, right, this.#brush]);
    if (offsets.length === 0) return; // a stamp keeps at least one cell
    this.#offsets = offsets;
    this.#stroking = true;
    this.#draw();
  }

  #draw() {
    const scene = stampScene(this.#offsets, this.#radius);
    this.#board.show({ ...scene, marks: new Map(this.marksAnchor ? [[this.#anchor(), { shape: "cross" }]] : []) });
  }
}

/**
 * Writes the smallest picture that has the stamp's anchor in its very middle, where turning leaves it.
 * @param {Offset[]} offsets
 */
function pictureOf(offsets) {
  const [down, right] = [0, 1].map((axis) =>
    offsets.reduce((most, offset) => Math.max(most, Math.abs(offset[axis])), 0),
  );
  const rows = Array.from({ length: 2 * down + 1 }, () => Array(2 * right + 1).fill(0));
  for (const [row, col, amount] of offsets) rows[row + down][col + right] = amount;
  const largest = offsets.reduce((most, [, , amount]) => Math.max(most, amount), 0);
  const needsCommas = largest > 9 || offsets.some(([, , amount]) => amount < 0);
  const write = (/** @type {number[]} */ row) =>
    needsCommas ? `${row.join(",")},` : row.map((amount) => (largest > 1 ? amount : ".#"[amount])).join("");
  return rows.map(write).join("/");
}
