// What one press does, so that play needs no trip to the server.

import { letter, position } from "../lib/words.js";
import { goalCells, hasPanel } from "./puzzle.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/** @typedef {{at: number, stamp: number}} Move `at` is the anchor's cell, or the switch */
/** @typedef {[cell: number, amount: number][]} Effect */

/**
 * Returns null where the rules have no such move.
 * @param {Puzzle} puzzle
 * @param {Offset[][]} pictures
 * @param {Move} move
 * @returns {Effect | null}
 */
export function effectOf(puzzle, pictures, { at, stamp }) {
  const { rows, cols, cells, edge, switches } = puzzle;
  if (puzzle.locked?.[at]) return null;
  if (cells[at] === null && !hasPanel(puzzle) && (switches || edge !== "inside")) return null;
  if (switches) return switches[at].cells.filter((cell) => cells[cell] !== null).map((cell) => [cell, 1]);
  if (!pictures[stamp]) return null;

  const wrap = (/** @type {number} */ index, /** @type {number} */ size) =>
    edge === "wrap" ? ((index % size) + size) % size : index;
  /** @type {Effect} */
  const effect = [];
  for (const [down, right, amount] of pictures[stamp]) {
    const [row, col] = [wrap(Math.floor(at / cols) + down, rows), wrap((at % cols) + right, cols)];
    if (row >= 0 && row < rows && col >= 0 && col < cols && cells[row * cols + col] !== null)
      effect.push([row * cols + col, amount]);
    else if (edge === "inside") return null;
  }
  return effect;
}

/**
 * @param {Cells} cells
 * @param {Effect} effect
 * @param {number} colors
 * @returns {Cells}
 */
export function afterEffect(cells, effect, colors) {
  const after = [...cells];
  for (const [cell, amount] of effect) after[cell] = (Number(after[cell]) + amount) % colors;
  return after;
}

/**
 * Returns the goal after random presses, which can therefore be solved.
 * @param {Puzzle} puzzle
 * @param {Offset[][]} pictures
 */
export function scrambled(puzzle, pictures) {
  const random = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);
  const places = (puzzle.switches ?? puzzle.cells).length;
  const anyMove = () => ({ at: random(places), stamp: random(pictures.length) });
  const effects = Array.from(
    { length: Math.ceil(places * 0.4) | 1 },
    () => effectOf(puzzle, pictures, anyMove()) ?? [],
  );
  return afterEffect(goalCells(puzzle), effects.flat(), puzzle.colors);
}

/**
 * @param {Puzzle} puzzle
 * @param {number} index
 */
export function switchName(puzzle, index) {
  return puzzle.switches?.[index].name || (puzzle.onCells ? position(index, puzzle.cols) : letter(index));
}

/**
 * @param {Puzzle} puzzle
 * @param {Offset[][]} pictures
 * @param {Move} move
 */
export function moveName(puzzle, pictures, { at, stamp }) {
  if (hasPanel(puzzle)) return `switch ${switchName(puzzle, at)}`;
  return position(at, puzzle.cols) + (pictures.length > 1 ? ` with stamp ${letter(stamp)}` : "");
}
