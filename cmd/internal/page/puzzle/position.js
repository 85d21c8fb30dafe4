// The Puzzle view's document: a puzzle, and how far it has been played.

/** @import { Cells, Puzzle } from "./puzzle.js" */

/**
 * @typedef {object} Position
 * @property {Puzzle} puzzle with the board at the start
 * @property {Cells} cells the board after the presses
 * @property {number} presses
 * @property {number[]} placed the pieces that are set
 * @property {boolean} entered whether the board is the user's, and not an example
 * @property {Record<string, Puzzle>} earlier the user's last puzzle with each kind of outline or move
 */

/** How the Puzzle view searches and what it shows. These are no steps of the undo history. */
export const SEARCH_DEFAULTS = { solution: true, effort: "", closest: false };

/** @typedef {typeof SEARCH_DEFAULTS} Search */

/** @param {Puzzle} puzzle */
export const startOf = (puzzle) => ({ puzzle, cells: puzzle.cells, presses: 0, placed: /** @type {number[]} */ ([]) });

/**
 * Returns the indexes of the pieces that are still to be set.
 * @param {Position} position
 */
export const piecesLeft = ({ puzzle, placed }) =>
  [...(puzzle.pieces ?? []).keys()].filter((piece) => !placed.includes(piece));

/**
 * Returns what is left to solve: the board as it stands, and the pieces that aren't on it.
 * @param {Position} position
 * @returns {Puzzle}
 */
export function remainder({ puzzle, cells, placed }) {
  return { ...puzzle, cells, pieces: puzzle.pieces?.filter((_, piece) => !placed.includes(piece)) ?? null };
}
