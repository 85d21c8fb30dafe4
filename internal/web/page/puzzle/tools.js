// The tools that edit a puzzle by painting on its board.

import { input } from "../lib/dom.js";
import { DEFAULTS, goalCells, hasPanel } from "./puzzle.js";
import { chosenSwitch } from "./wiring.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * A stroke takes its value from the first cell that it touches, and gives it to every cell.
 * @typedef {object} Tool
 * @property {string} help
 * @property {(puzzle: Puzzle, cell: number) => number | null} valueFor
 * @property {(puzzle: Puzzle, cell: number, value: number | null) => Partial<Puzzle>} set
 * @property {(puzzle: Puzzle) => boolean} [suits]
 */

/**
 * Returns the colour in the brush's field, or undefined to step to the next colour.
 * @param {Puzzle} puzzle
 */
function brush({ colors }) {
  const color = input("brush").valueAsNumber;
  return colors > 2 && Number.isInteger(color) && color >= 0 && color < colors ? color : undefined;
}

/**
 * @param {Puzzle} puzzle
 * @param {number} cell
 */
function wiresTo(puzzle, cell) {
  return puzzle.switches?.[chosenSwitch()].cells.filter((wired) => wired === cell).length ?? 0;
}

/** @param {Puzzle} puzzle */
export const targetOf = (puzzle) => puzzle.target ?? goalCells(puzzle);

/** @type {Record<string, Tool>} */
export const TOOLS = {
  paint: {
    help: "Click or drag to change a cell's colour, without touching its neighbours.",
    valueFor: (puzzle, cell) => brush(puzzle) ?? ((puzzle.cells[cell] ?? -1) + 1) % puzzle.colors,
    set: ({ cells }, cell, color) => ({ cells: cells.with(cell, color) }),
  },
  holes: {
    help: "Click or drag to cut cells out of the board, or to put them back.",
    valueFor: ({ cells }, cell) => (cells[cell] === null ? 0 : null),
    set: ({ cells }, cell, value) => ({ cells: cells.with(cell, value === null ? null : (cells[cell] ?? 0)) }),
  },
  locks: {
    help: "Click or drag to lock cells. A locked cell can't be pressed, but other presses still change it.",
    suits: (puzzle) => !hasPanel(puzzle),
    valueFor: ({ locked }, cell) => (locked?.[cell] ? 0 : 1),
    set: ({ cells, locked }, cell, value) => {
      const changed = (locked ?? cells.map(() => 0)).with(cell, value);
      return { locked: changed.includes(1) ? changed : null };
    },
  },
  costs: {
    help: "Click or drag to set what a press on a cell costs. The solution is then the cheapest.",
    suits: (puzzle) => !hasPanel(puzzle),
    valueFor: ({ costs }, cell) => (costs?.[cell] === input("price").valueAsNumber ? 1 : input("price").valueAsNumber),
    set: ({ cells, costs }, cell, cost) => {
      const changed = (costs ?? cells.map(() => 1)).with(cell, Number(cost));
      return { costs: changed.some((price) => price !== 1) ? changed : null };
    },
  },
  goal: {
    help: "This is the pattern to reach. Click a cell through its colours to ?, which means any colour.",
    valueFor: (puzzle, cell) => {
      const next = (targetOf(puzzle)[cell] ?? -1) + 1;
      return brush(puzzle) ?? (next < puzzle.colors ? next : null);
    },
    set: (puzzle, cell, color) => ({ goal: DEFAULTS.goal, target: targetOf(puzzle).with(cell, color) }),
  },
  wires: {
    help: "Click the cells that the chosen switch changes.",
    suits: (puzzle) => puzzle.switches !== null,
    valueFor: (puzzle, cell) => (wiresTo(puzzle, cell) + 1) % puzzle.colors,
    set: ({ switches }, cell, amount) => {
      const rewire = (/** @type {number[]} */ cells) => [...cells.filter((other) => other !== cell), ...Array(Number(amount)).fill(cell)];
      return { switches: switches?.map((wired, index) => (index === chosenSwitch() ? { ...wired, cells: rewire(wired.cells) } : wired)) };
    },
  },
};
