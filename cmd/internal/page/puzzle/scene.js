// A puzzle as something to draw.

import { number } from "../lib/words.js";
import { goalCells, hasPanel } from "./puzzle.js";

/** @import { Mark, Scene } from "../board/draw.js" */
/** @import { Effect } from "./moves.js" */
/** @import { Puzzle } from "./puzzle.js" */

const COUNTER_COLORS = { short: 0, reached: 4, past: 3 };

/**
 * @param {Puzzle} puzzle
 * @returns {Scene}
 */
export function boardScene(puzzle) {
  const { cells, costs, target } = puzzle;
  if (!puzzle.counters) {
    const note = costs && !hasPanel(puzzle) ? (/** @type {number} */ cell) => String(costs[cell]) : undefined;
    return { ...puzzle, hasArrows: turnsArrows(puzzle), note };
  }
  const colorOf = (/** @type {number | null} */ count, /** @type {number} */ cell) => {
    const missing = (target?.[cell] ?? Number(count)) - Number(count);
    if (missing === 0) return COUNTER_COLORS.reached;
    return missing > 0 ? COUNTER_COLORS.short : COUNTER_COLORS.past;
  };
  const label = (/** @type {number} */ cell) => number(Number(cells[cell]));
  return { ...puzzle, cells: cells.map(colorOf), label, note: (cell) => `of ${target?.[cell] ?? "any"}` };
}

/**
 * @param {Puzzle} puzzle
 * @returns {Scene}
 */
export function goalScene(puzzle) {
  const isFree = (/** @type {number} */ cell) => puzzle.target?.[cell] === null;
  return { ...puzzle, locked: null, cells: goalCells(puzzle), hasArrows: turnsArrows(puzzle), isFree };
}

/**
 * Whether these are the rules of an arrow puzzle or of dials, whose colours are directions.
 * @param {Puzzle} puzzle
 */
export function turnsArrows({ indents, colors, stamps, bothWays }) {
  return indents ? colors === 6 : colors === 4 && (bothWays || String(stamps) === "rect:3x3");
}

/**
 * Marks what a switch or a piece adds to each cell.
 * @param {Effect} effect
 * @param {Mark["shape"]} shape
 * @returns {Map<number, Mark>}
 */
export function effectMarks(effect, shape) {
  const amounts = new Map();
  for (const [cell, amount] of effect) amounts.set(cell, (amounts.get(cell) ?? 0) + amount);
  return new Map([...amounts].map(([cell, amount]) => [cell, { shape, text: `${amount > 0 ? "+" : ""}${amount}` }]));
}
