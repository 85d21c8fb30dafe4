// A board that takes clicks, drags and keys.

import { announce } from "../lib/dom.js";
import { drawBoard, drawFrame } from "./draw.js";
import { layoutOf } from "./layout.js";
import { Viewport } from "./viewport.js";

/** @import { Scene } from "./draw.js" */

/**
 * @typedef {object} Handlers
 * @property {(cells: number[], first: boolean) => void} touch gets one cell for a tap or a key, and more as a stroke goes on
 * @property {(cell: number) => string} describe the cell's name and state, for a screen reader
 * @property {(cell: number) => Iterable<number>} [reach] the cells to light up while this one is pointed at
 * @property {() => void} [strokeEnded]
 * @property {(scene: Scene, view: Viewport) => void} [drawn] hears of each change of the scene, the size or the zoom
 */

/** @type {Record<string, [down: number, right: number]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {typeof ARROWS} */
const STEPS = { ...ARROWS, Home: [0, -Infinity], End: [0, Infinity], PageUp: [-10, 0], PageDown: [10, 0] };

export class Board {
  cursor = 0;
  view;

  #canvas;
  #handlers;
  /** @type {Scene} */
  #scene = { rows: 1, cols: 1, colors: 2, cells: [null] };
  /** @type {number | null} */
  #hovered = null;
  /** @type {number | null} */
  #hint = null;
  /** @type {number | null} */
  #singled = null;
  #keyboardInUse = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Handlers} handlers
   */
  constructor(canvas, handlers) {
    this.#canvas = canvas;
    this.#handlers = handlers;
    const touch = (/** @type {number[]} */ cells, first = true) => {
      this.cursor = cells[cells.length - 1];
      this.#keyboardInUse = false;
      handlers.touch(cells, first);
    };
    this.view = new Viewport(canvas, {
      draw: (pen) => {
        drawBoard(pen, this.#scene, this.view);
        handlers.drawn?.(this.#scene, this.view);
      },
      drawOver: (pen) => this.#drawFrames(pen),
      tap: (cell) => touch([cell]),
      stroke: touch,
      strokeEnded: handlers.strokeEnded,
      hover: (cell) => this.#hover(cell),
    });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    canvas.onfocus = canvas.onblur = () => {
      this.#keyboardInUse = canvas.matches(":focus-visible");
      if (this.#keyboardInUse) this.announceCursor();
      this.view.redrawOver();
    };
  }

  /** @param {Scene} scene */
  show(scene) {
    if (scene.rows !== this.#scene.rows || scene.cols !== this.#scene.cols) {
      this.cursor = 0;
      this.#hovered = null;
    }
    this.#scene = scene;
    this.#singled = null;
    this.view.setLayout(layoutOf(scene));
  }

  /** @param {number | null} cell the cell to point out and put the cursor on, or none */
  hint(cell) {
    if (cell !== null && cell !== this.#hint) {
      this.cursor = cell;
      this.view.reveal(cell);
    }
    this.#hint = cell;
    this.view.redrawOver();
  }

  announceCursor() {
    announce(this.#handlers.describe(this.cursor));
  }

  /** @param {number | null} cell the cell to frame until the board changes, or none */
  single(cell) {
    this.#singled = cell;
    this.view.redrawOver();
  }

  /** @param {number | null} cell */
  #hover(cell) {
    if (cell === this.#hovered) return;
    this.#hovered = cell;
    this.view.redrawOver();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = STEPS[event.key];
    const acts = event.key === " " || event.key === "Enter";
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || acts)) return;
    event.preventDefault();
    this.#keyboardInUse = true;
    if (step) {
      const { rows, cols } = this.#scene;
      const row = Math.min(Math.max(Math.floor(this.cursor / cols) + step[0], 0), rows - 1);
      const col = Math.min(Math.max((this.cursor % cols) + step[1], 0), cols - 1);
      this.cursor = row * cols + col;
    } else {
      this.#handlers.touch([this.cursor], true);
      this.#handlers.strokeEnded?.();
    }
    this.view.reveal(this.cursor);
    this.announceCursor();
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawFrames(pen) {
    const { view } = this;
    const showsCursor = this.#keyboardInUse && document.activeElement === this.#canvas;
    const pointed = showsCursor ? this.cursor : this.#hovered;
    if (pointed !== null) {
      for (const cell of this.#handlers.reach?.(pointed) ?? [pointed]) drawFrame(pen, view, cell, "reach");
    }
    if (showsCursor) drawFrame(pen, view, this.cursor, "cursor");
    if (this.#singled !== null) drawFrame(pen, view, this.#singled, "cursor");
    if (this.#hint !== null) drawFrame(pen, view, this.#hint, "hint");
  }
}
