// A board as it is read from a picture, with the user's corrections.

import { distance } from "../board/layout.js";
import { hexagon } from "../puzzle/edits.js";
import { findGrid, spotsOf } from "./grid.js";
import { sortIntoStates } from "./states.js";

/** @import { Point } from "../board/layout.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Picture } from "./picture.js" */

const DOUBTS = {
  none: "No grid was found. Drag a frame over it, and give its size.",
  grid: "The grid may be larger or smaller than this. Check the frame and the size.",
  alike: "All the cells look alike, and are taken as lit. Check that, and the frame.",
  unclear: "The cells are hard to tell apart. Check the number of colours, and each cell.",
  order: "The picture doesn't say in which order a press leads through the colours. Check their order.",
  missing: "The picture shows fewer colours than the game has, so it can't tell which are missing. Check their order.",
};

export class Reading {
  /** @type {Grid} */
  grid;
  /** @type {number | undefined} the number of colours, once the user has given it */
  givenColors;

  #picture;
  #gameColors;
  /** @type {"" | "none" | "grid"} */
  #gridDoubt;
  /** @type {(Point & {state: number})[]} by their places in the picture, so that they outlast a change of the grid */
  #corrections = [];
  /** @type {number[]} the colour of each state */
  #order = [];

  /**
   * @param {Picture} picture
   * @param {{rows: number, cols: number, colors: number}} game gives the size where no grid is found
   */
  constructor(picture, { rows, cols, colors }) {
    const found = findGrid(picture);
    const frame = { left: 0, top: 0, right: picture.width, bottom: picture.height };
    this.grid = found?.grid ?? { outline: blankOutline("square", rows, cols), frame, isTurned: false };
    this.#picture = picture;
    this.#gameColors = colors;
    this.#gridDoubt = found ? (found.isSure ? "" : "grid") : "none";
  }

  /** @param {Partial<Grid>} changes by the user, who is then the judge of the grid */
  changeGrid(changes) {
    this.grid = { ...this.grid, ...changes };
    this.#gridDoubt = "";
  }

  /** Returns the board, a cell that shows each colour, and what the user should check, if anything. */
  read() {
    const { outline } = this.grid;
    const spots = spotsOf(this.grid);
    const shown = spots.filter((spot) => spot !== null);
    const sorted = sortIntoStates(this.#picture, shown, { isHex: outline.indents !== null, colors: this.givenColors });
    const lacksColors = sorted.order !== "arrows" && !this.givenColors && sorted.colors < this.#gameColors;
    const colors = lacksColors ? this.#gameColors : sorted.colors;
    if (this.#order.length !== colors) this.#order = [...Array(colors).keys()];
    const cells = spots.map((spot) => {
      const corrected = spot && this.#corrections.findLast((place) => distance(place, spot) < spot.width / 2);
      return spot && (this.#order[corrected?.state ?? sorted.states[shown.indexOf(spot)]] ?? 0);
    });
    const samples = this.#order.map((_, color) => shown[sorted.states.indexOf(this.#order.indexOf(color))]);
    const doubt = this.#gridDoubt || sorted.doubt || (lacksColors ? "missing" : "");
    return { board: { ...outline, cells, colors }, spots, samples, order: sorted.order, doubt: doubt && DOUBTS[doubt] };
  }

  /**
   * @param {Point} place a cell's centre
   * @param {number} color
   */
  correct({ x, y }, color) {
    this.#corrections.push({ x, y, state: this.#order.indexOf(color) });
  }

  /**
   * @param {number} one colour
   * @param {number} other
   */
  swap(one, other) {
    this.#order = this.#order.map((color) => ({ [one]: other, [other]: one })[color] ?? color);
  }
}

/**
 * @param {string} shape
 * @param {number} rows
 * @param {number} cols of squares. Hexagons make a regular hexagon
 */
export function blankOutline(shape, rows, cols) {
  if (shape !== "square") return hexagon(Math.ceil(rows / 2));
  return { rows, cols, indents: null, cells: Array(rows * cols).fill(0) };
}
