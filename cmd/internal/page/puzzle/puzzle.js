// The puzzle as the page holds it. A puzzle never changes: an edit makes a new one.

import { position } from "../lib/words.js";

/** @import { Graph } from "../board/layout.js" */
/** @import { Rows } from "../lib/api.js" */

/** @typedef {(number | null)[]} Cells row by row; null is a hole in a board and a free cell in a target */
/** @typedef {{name?: string, cells: number[]}} Switch */

/**
 * @typedef {object} Puzzle
 * @property {number} rows
 * @property {number} cols
 * @property {Cells} cells
 * @property {number[] | null} indents for hexagons: each row's shift, in half cells
 * @property {Graph | null} graph whose nodes are the one row of cells
 * @property {boolean} counters whether cells count up to the target, and never cycle
 * @property {number} colors
 * @property {string[]} stamps
 * @property {string} turn
 * @property {string} edge
 * @property {boolean} bothWays
 * @property {string} goal
 * @property {Cells | null} target in place of the goal
 * @property {Cells | null} locked
 * @property {number[] | null} costs for each cell, or for each switch
 * @property {Switch[] | null} switches in place of the stamps
 * @property {boolean} onCells whether switch i is pressed by pressing cell i
 * @property {string[] | null} pieces in place of the stamps
 */

/**
 * @typedef {object} Rules as a level line holds them
 * @property {string} [grid]
 * @property {number[]} [indents]
 * @property {Graph} [graph]
 * @property {string[]} [stamps]
 * @property {string[]} [pieces]
 * @property {string} [turn]
 * @property {string} [edge]
 * @property {number} [colors]
 * @property {boolean} [both_ways]
 * @property {string} [goal]
 * @property {Rows} [target]
 * @property {Rows} [locked]
 * @property {number[]} [costs]
 * @property {Switch[]} [buttons]
 * @property {boolean} [on_cells]
 */

/** @typedef {{name?: string, rules?: Rules, board: Rows, presses?: number}} Level */
/** @typedef {{counters: {start: number[], goal: Cells, buttons: Switch[], costs: number[] | null}}} CountersLevel */

export const MAX_SIDE = 500;
export const MAX_NODES = 2000;
export const MAX_COLORS = 255;
export const MAX_COUNT = 1e15;

/** @type {Omit<Puzzle, "rows" | "cols" | "cells">} */
export const DEFAULTS = {
  indents: null,
  graph: null,
  counters: false,
  colors: 2,
  stamps: ["plus"],
  turn: "none",
  edge: "clip",
  bothWays: false,
  goal: "off",
  target: null,
  locked: null,
  costs: null,
  switches: null,
  onCells: false,
  pieces: null,
};

/**
 * @param {Level | CountersLevel} level
 * @returns {Puzzle}
 */
export function fromLevel(level) {
  if ("counters" in level) {
    const { start, goal, buttons, costs } = level.counters;
    return { ...fromLevel({ board: [start] }), counters: true, target: goal, switches: buttons, costs };
  }
  const { board, rules = {} } = level;
  const { colors = 2, stamps = DEFAULTS.stamps, turn = DEFAULTS.turn, edge = DEFAULTS.edge } = rules;
  const { goal = DEFAULTS.goal, indents = null, graph = null, costs = null, pieces = null } = rules;
  const [rows, cols] = [board.length, board[0].length];
  checkSize(rows, cols, graph !== null);
  return {
    ...DEFAULTS,
    ...{ rows, cols, cells: board.flat(), indents, graph, colors, stamps, turn, edge, goal, costs, pieces },
    bothWays: rules.both_ways ?? false,
    target: rules.target?.flat() ?? null,
    locked: rules.locked?.flat() ?? null,
    switches: rules.buttons ?? null,
    onCells: rules.on_cells ?? false,
  };
}

/**
 * @param {number} rows
 * @param {number} cols
 * @param {boolean} isGraph
 */
export function checkSize(rows, cols, isGraph) {
  if (Math.min(rows, cols) >= 1 && Math.max(rows, cols) <= (isGraph ? MAX_NODES : MAX_SIDE)) return;
  const limit = isGraph
    ? `graphs of 1 to ${MAX_NODES} nodes, not ${cols}`
    : `boards of 1 to ${MAX_SIDE} cells a side, not ${rows}x${cols}`;
  throw new Error(`the page takes ${limit}; the command takes larger ones`);
}

/**
 * @template T
 * @param {T[]} cells
 * @param {number} cols
 */
export function toRows(cells, cols) {
  return Array.from({ length: cells.length / cols }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
}

/** @param {Puzzle} puzzle */
export function outlineKind({ counters, graph, indents }) {
  if (counters) return "counters";
  if (graph) return "graph";
  return indents ? "hex" : "square";
}

/** @param {Puzzle} puzzle */
export function moveKind({ switches, pieces }) {
  if (switches) return "switches";
  return pieces ? "pieces" : "stamps";
}

/**
 * Whether the moves are switches that sit on no cell.
 * @param {Puzzle} puzzle
 */
export const hasPanel = (puzzle) => puzzle.switches !== null && !puzzle.onCells;

/**
 * Whether presses can be repeated and cells cycle, as certificates, classes and pars need.
 * @param {Puzzle} puzzle
 */
export const isLinear = (puzzle) => !puzzle.counters && !puzzle.pieces;

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export function cellName({ graph, counters, cols }, cell) {
  if (graph) return `node ${graph.nodes[cell]}`;
  return counters ? `counter ${cell}` : position(cell, cols);
}

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
export const shortName = ({ graph, cols }, cell) => graph?.nodes[cell] ?? `${Math.floor(cell / cols)},${cell % cols}`;

/**
 * Returns a board at the goal. Free cells, and a goal of any one colour, are off.
 * @param {Puzzle} puzzle
 * @returns {Cells}
 */
export function goalCells({ cells, colors, goal, target }) {
  const color = goal === "on" ? colors - 1 : Number(goal.split(":")[1] ?? 0);
  return cells.map((cell, index) => (cell === null ? null : target ? (target[index] ?? 0) : color));
}

/** @param {Puzzle} puzzle */
export function isAtGoal(puzzle) {
  const { cells, goal, target } = puzzle;
  if (!target && goal === "uniform") return new Set(cells.filter((cell) => cell !== null)).size <= 1;
  const wanted = target ?? goalCells(puzzle);
  return cells.every((cell, index) => cell === null || (wanted[index] ?? cell) === cell);
}

/**
 * Leaves out what doesn't matter in designing levels: the colours on the board, and the costs.
 * @param {Puzzle} puzzle
 * @returns {Puzzle}
 */
export function outlineOf(puzzle) {
  return { ...puzzle, costs: null, cells: puzzle.cells.map((cell) => cell && 0) };
}
