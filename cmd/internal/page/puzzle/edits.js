// Changes of a puzzle's size, colours, outline or rules, and what each of them drops.

import { listOf } from "../lib/words.js";
import { DEFAULTS, moveKind, outlineKind } from "./puzzle.js";

/** @import { Cells, Puzzle } from "./puzzle.js" */

/**
 * Keeps what lies in the top left corner.
 * @param {Puzzle} puzzle
 * @param {number} rows
 * @param {number} cols
 * @returns {Puzzle}
 */
export function resized(puzzle, rows, cols) {
  if (rows === puzzle.rows && cols === puzzle.cols) return puzzle;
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
 * Adds lone nodes, or takes the last ones away.
 * @param {Puzzle} puzzle
 * @param {number} count
 * @returns {Puzzle}
 */
export function withNodes(puzzle, count) {
  const { nodes = [], edges = [] } = puzzle.graph ?? {};
  const names = new Set(nodes.slice(0, count));
  for (let name = names.size + 1; names.size < count; name++) names.add(String(name));
  const graph = { nodes: [...names], edges: edges.filter((ends) => Math.max(...ends) < count) };
  return { ...resized(puzzle, 1, count), graph };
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

/** @param {number} side */
export function hexagon(side) {
  const across = 2 * side - 1;
  const indents = Array.from({ length: across }, (_, row) => Math.abs(row - side + 1));
  const cells = indents.flatMap((indent) => indents.map((_, col) => (col < across - indent ? 0 : null)));
  return { rows: across, cols: across, indents, cells };
}

/**
 * Returns the rules of one puzzle on the board of another, less what only fits the first one's outline.
 * @param {Puzzle} rules
 * @param {Puzzle} board
 * @returns {Puzzle}
 */
export function onBoard(rules, board) {
  const { rows, cols, cells, indents, graph } = board;
  const outline = { rows, cols, cells, indents, graph };
  if (outlineKind(rules) !== outlineKind(board)) {
    return { ...DEFAULTS, colors: rules.colors, goal: rules.goal, bothWays: rules.bothWays, ...outline };
  }
  if (fitsOutline(rules, board)) return { ...rules, ...outline };
  return { ...rules, ...outline, target: null, locked: null, costs: null, switches: null, onCells: false };
}

/**
 * Whether a pattern, locks, costs or wires for one puzzle would mean the same cells in another.
 * @param {Puzzle} one
 * @param {Puzzle} other
 */
export function fitsOutline(one, other) {
  const key = (/** @type {Puzzle} */ { rows, cols, indents, graph }) =>
    JSON.stringify([rows, cols, indents, graph?.nodes]);
  return key(one) === key(other);
}

/**
 * Gives a board of squares another kind of move.
 * @param {Puzzle} puzzle
 * @param {ReturnType<typeof moveKind>} kind
 * @param {Puzzle} [earlier] the puzzle when it last had that kind
 * @returns {Puzzle}
 */
export function withMoves(puzzle, kind, earlier) {
  const first = { stamps: {}, switches: { switches: [{ cells: [] }] }, pieces: { pieces: ["##"] } }[kind];
  const source = earlier ? resized(earlier, puzzle.rows, puzzle.cols) : { ...DEFAULTS, ...first };
  const { stamps, turn, edge, bothWays, locked, costs, switches, onCells, pieces } = source;
  return { ...puzzle, stamps, turn, edge, bothWays, locked, costs, switches, onCells, pieces };
}

/**
 * Says what the user had entered that an edit has dropped, or "" for nothing.
 * @param {Puzzle} before
 * @param {Puzzle} after
 * @param {boolean} boardIsNew whether the user asked for another board, which needs no remark
 */
export function droppedBy(before, after, boardIsNew) {
  const isCropped = after.rows < before.rows || after.cols < before.cols;
  const losesAtEdge = (/** @type {(puzzle: Puzzle) => number} */ size) => isCropped && size(before) > size(after);
  const unlike = (/** @type {Cells | null} */ cells, /** @type {number} */ plain) =>
    cells?.filter((cell) => cell !== plain).length ?? 0;
  const marked = (/** @type {Puzzle} */ { cells, target, locked, costs }) =>
    unlike(cells, 0) + unlike(target, 0) + unlike(locked, 0) + unlike(costs, 1);
  const keepsMoves = moveKind(before) === moveKind(after);
  const parts = {
    "the cells beyond the new edge": !boardIsNew && losesAtEdge(marked),
    "the wires to cells that are gone":
      keepsMoves && losesAtEdge(({ switches }) => switches?.flatMap(({ cells }) => cells).length ?? 0),
    "the edges to nodes that are gone": !boardIsNew && after.graph && losesAtEdge(({ graph }) => graph?.edges.length ?? 0),
    [`the colours above ${after.colors - 1}`]:
      !boardIsNew &&
      !after.counters &&
      [...before.cells, ...(before.target ?? [])].some((cell) => Number(cell) >= after.colors),
    "the pattern to reach": before.target && !after.target,
    "the locks": before.locked && !after.locked,
    "the costs": before.costs && !after.costs,
    "the switches": before.switches && !keepsMoves,
    "the pieces": before.pieces && !keepsMoves,
    "the graph": before.graph && !after.graph,
  };
  const dropped = Object.keys(parts).filter((part) => parts[part]);
  return dropped.length > 0 ? `Dropped ${listOf(dropped)}.` : "";
}
