// The puzzle as the page holds it. A puzzle never changes: an edit makes a new one.

/** @import { Rows } from "../lib/api.js" */

/** @typedef {(number | null)[]} Cells row by row; null is a hole in a board and a free cell in a target */
/** @typedef {{name?: string, cells: number[]}} Switch */

/**
 * @typedef {object} Puzzle
 * @property {number} rows
 * @property {number} cols
 * @property {Cells} cells
 * @property {number} colors
 * @property {string[]} stamps
 * @property {string} turn
 * @property {string} edge
 * @property {string} goal
 * @property {Cells | null} target in place of the goal
 * @property {Cells | null} locked
 * @property {number[] | null} costs for each cell, or for each switch
 * @property {Switch[] | null} switches in place of the stamps
 * @property {boolean} onCells whether switch i is pressed by pressing cell i
 */

/**
 * @typedef {object} Rules as a level line holds them
 * @property {string[]} [stamps]
 * @property {string} [turn]
 * @property {string} [edge]
 * @property {number} [colors]
 * @property {string} [goal]
 * @property {Rows} [target]
 * @property {Rows} [locked]
 * @property {number[]} [costs]
 * @property {Switch[]} [buttons]
 * @property {boolean} [on_cells]
 */

/** @typedef {{name?: string, rules?: Rules, board: Rows, presses?: number}} Level */

export const MAX_SIDE = 500;
export const MAX_COLORS = 255;
export const DEFAULTS = { colors: 2, stamps: ["plus"], turn: "none", edge: "clip", goal: "off" };

/** The changes that turn a wired puzzle into one of stamps. */
export const UNWIRED = { stamps: DEFAULTS.stamps, switches: null, onCells: false, costs: null };

/**
 * @param {Level} level
 * @returns {Puzzle}
 */
export function fromLevel({ board, rules = {} }) {
  const { target, locked, costs = null, buttons = null, on_cells: onCells = false, ...named } = rules;
  const [rows, cols] = [board.length, board[0].length];
  checkSize(rows, cols);
  const overlays = { target: target?.flat() ?? null, locked: locked?.flat() ?? null };
  return { rows, cols, cells: board.flat(), ...DEFAULTS, ...named, ...overlays, costs, switches: buttons, onCells };
}

/**
 * @param {number} rows
 * @param {number} cols
 */
export function checkSize(rows, cols) {
  if (!(Math.min(rows, cols) >= 1 && Math.max(rows, cols) <= MAX_SIDE)) {
    throw new Error(
      `the page takes boards of 1 to ${MAX_SIDE} cells a side, not ${rows}x${cols}; the command takes larger ones`,
    );
  }
}

/**
 * @template T
 * @param {T[]} cells
 * @param {number} cols
 */
export function toRows(cells, cols) {
  return Array.from({ length: cells.length / cols }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
}

/**
 * Whether the moves are switches that sit on no cell.
 * @param {Puzzle} puzzle
 */
export const hasPanel = (puzzle) => puzzle.switches !== null && !puzzle.onCells;

/**
 * Returns a board at the goal. Free cells, and a goal of any one colour, are off.
 * @param {Puzzle} puzzle
 * @returns {Cells}
 */
export function goalCells({ cells, colors, goal, target }) {
  const color = goal === "on" ? colors - 1 : Number(goal.split(":")[1] ?? 0);
  return cells.map((cell, index) => (cell === null ? null : target ? (target[index] ?? 0) : color));
}

/**
 * Leaves out what doesn't matter in designing levels: the colours on the board, and the costs.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function outlineOf(puzzle) {
  return { ...puzzle, costs: null, cells: puzzle.cells.map((cell) => cell && 0) };
}

/**
 * Keeps what lies in the top left corner.
 * @param {Puzzle} puzzle
 * @param {number} rows
 * @param {number} cols
 * @returns {Puzzle}
 */
export function resized(puzzle, rows, cols) {
  /** @type {<T>(cells: T[], fill: T) => T[]} */
  const crop = (cells, fill) =>
    Array.from({ length: rows * cols }, (_, index) => {
      const [row, col] = [Math.floor(index / cols), index % cols];
      return row < puzzle.rows && col < puzzle.cols ? cells[row * puzzle.cols + col] : fill;
    });
  const moved = (/** @type {number} */ cell) => {
    const [row, col] = [Math.floor(cell / puzzle.cols), cell % puzzle.cols];
    return row < rows && col < cols ? [row * cols + col] : [];
  };
  const common = {
    ...puzzle,
    rows,
    cols,
    cells: crop(puzzle.cells, 0),
    target: puzzle.target && crop(puzzle.target, 0),
  };
  if (puzzle.switches) {
    const switches = puzzle.switches.map((wired) => ({ ...wired, cells: wired.cells.flatMap(moved) }));
    return { ...common, switches, onCells: false, locked: null };
  }
  return { ...common, locked: puzzle.locked && crop(puzzle.locked, 0), costs: puzzle.costs && crop(puzzle.costs, 1) };
}

/**
 * Lowers whatever names a colour that no longer exists.
 * @param {Puzzle} puzzle
 * @param {number} colors
 * @returns {Puzzle}
 */
export function recolored(puzzle, colors) {
  const lower = (/** @type {Cells} */ cells) => cells.map((cell) => cell && Math.min(cell, colors - 1));
  const goal = Number(puzzle.goal.split(":")[1]) >= colors ? "on" : puzzle.goal;
  return { ...puzzle, colors, goal, cells: lower(puzzle.cells), target: puzzle.target && lower(puzzle.target) };
}
