// The tools that edit a puzzle by painting on its board.

import { input } from "../lib/dom.js";
import { DEFAULTS, goalCells, hasPanel, isLinear } from "./puzzle.js";
import { chosenSwitch } from "./wiring.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * A stroke takes its value from the first cell that it touches, and gives it to every cell.
 * @typedef {object} Tool
 * @property {string} help
 * @property {(puzzle: Puzzle) => boolean} suits
 * @property {(puzzle: Puzzle, cell: number) => number | null} valueFor
 * @property {(puzzle: Puzzle, touched: number[], value: number | null) => Partial<Puzzle>} set
 * @property {boolean} [takesPairs] whether it acts on two taps, in place of a stroke
 */

/** A wire to a counter is clicked up to this amount, and then away. */
const LARGEST_COUNTER_WIRE = 3;

/** @param {Puzzle} puzzle */
const pressesCells = (puzzle) => isLinear(puzzle) && !hasPanel(puzzle);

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

/**
 * Returns a copy with some entries changed.
 * @template T
 * @param {T[]} list
 * @param {number[]} indexes
 * @param {T} value
 */
function withAll(list, indexes, value) {
  const changed = list.slice();
  for (const index of indexes) changed[index] = value;
  return changed;
}

/** @param {Puzzle} puzzle */
const targetOf = (puzzle) => puzzle.target ?? goalCells(puzzle);

/** @type {Record<string, Tool>} */
export const TOOLS = {
  paint: {
    help: "Tap cells until they match your game.",
    suits: ({ counters }) => !counters,
    valueFor: (puzzle, cell) => brush(puzzle) ?? ((puzzle.cells[cell] ?? 0) + 1) % puzzle.colors,
    set: ({ cells }, touched, color) => ({
      cells: withAll(
        cells,
        touched.filter((cell) => cells[cell] !== null),
        color,
      ),
    }),
  },
  holes: {
    help: "Tap or drag to cut cells out of the board, or to put them back.",
    suits: ({ counters, graph }) => !counters && !graph,
    valueFor: ({ cells }, cell) => (cells[cell] === null ? 0 : null),
    set: ({ cells }, touched, value) => ({
      cells: withAll(
        cells,
        touched.filter((cell) => value === null || cells[cell] === null),
        value,
      ),
    }),
  },
  locks: {
    help: "Tap or drag to lock cells. A locked cell can't be pressed, but other presses still change it.",
    suits: pressesCells,
    valueFor: ({ locked }, cell) => (locked?.[cell] ? 0 : 1),
    set: ({ cells, locked }, touched, value) => {
      const changed = withAll(locked ?? cells.map(() => 0), touched, value);
      return { locked: changed.includes(1) ? changed : null };
    },
  },
  costs: {
    help: "Tap or drag to set what a press on a cell costs. The solution is then the cheapest.",
    suits: pressesCells,
    valueFor: ({ costs }, cell) => (costs?.[cell] === input("price").valueAsNumber ? 1 : input("price").valueAsNumber),
    set: ({ cells, costs }, touched, cost) => {
      const changed = withAll(costs ?? cells.map(() => 1), touched, Number(cost));
      return { costs: changed.some((price) => price !== 1) ? changed : null };
    },
  },
  goal: {
    help: "This is the pattern to reach. Tap a cell through its colours to ?, which means any colour.",
    suits: ({ counters }) => !counters,
    valueFor: (puzzle, cell) => {
      const next = (targetOf(puzzle)[cell] ?? -1) + 1;
      return brush(puzzle) ?? (next < puzzle.colors ? next : null);
    },
    set: (puzzle, touched, color) => ({ goal: DEFAULTS.goal, target: withAll(targetOf(puzzle), touched, color) }),
  },
  wires: {
    help: "Tap the cells that the chosen switch changes.",
    suits: (puzzle) => puzzle.switches !== null,
    valueFor: (puzzle, cell) =>
      (wiresTo(puzzle, cell) + 1) % (puzzle.counters ? LARGEST_COUNTER_WIRE + 1 : puzzle.colors),
    set: ({ switches }, touched, amount) => {
      const added = touched.flatMap((cell) => Array(Number(amount)).fill(cell));
      const rewire = (/** @type {number[]} */ cells) => [...cells.filter((cell) => !touched.includes(cell)), ...added];
      return {
        switches: switches?.map((wired, index) =>
          index === chosenSwitch() ? { ...wired, cells: rewire(wired.cells) } : wired,
        ),
      };
    },
  },
  edges: {
    help: "Tap two nodes to join them, or to part them.",
    suits: ({ graph }) => graph !== null,
    takesPairs: true,
    valueFor: () => null,
    set: ({ graph }, [one, other]) => {
      if (!graph) return {};
      const others = graph.edges.filter((ends) => !(ends.includes(one) && ends.includes(other)));
      return { graph: { ...graph, edges: others.length < graph.edges.length ? others : [...others, [one, other]] } };
    },
  },
};
