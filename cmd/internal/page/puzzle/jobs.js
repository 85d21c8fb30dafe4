// A puzzle as the jobs that the engine runs. Defaults are left out, which keeps the command lines short.

import { MadeFile } from "../lib/export.js";
import { DEFAULTS, outlineKind, outlineOf, toRows } from "./puzzle.js";

/** @import { Job } from "../lib/api.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/** A longer grid goes in a file: it would swamp the command line, and might pass the shell's limit. */
const LONGEST_INLINE = 500;

/**
 * Only a level line can say everything about a wiring, hexagons or a graph.
 * @param {Puzzle} puzzle
 */
const needsLevelLine = (puzzle) => puzzle.switches !== null || outlineKind(puzzle) !== "square";

/**
 * @param {Puzzle} puzzle
 * @returns {Job}
 */
export function boardJob(puzzle) {
  if (puzzle.counters) return { puzzle: value("counters.json", countersText(puzzle)) };
  if (needsLevelLine(puzzle)) return { board: value("level.json", levelLine(puzzle)) };
  const { cells, target, costs, cols } = puzzle;
  return {
    board: value("board.txt", gridText(cells, puzzle)),
    ...movesJob(puzzle),
    goal: target ? undefined : unlessDefault(puzzle, "goal"),
    target: target ? value("target.txt", gridText(target, puzzle, "?")) : undefined,
    costs: costs ? value("costs.txt", gridText(costs, { cols, colors: Infinity })) : undefined,
  };
}

/**
 * @param {Puzzle} puzzle
 * @returns {Job}
 */
export function outlineJob(puzzle) {
  const job = boardJob(outlineOf(puzzle));
  if (needsLevelLine(puzzle) || puzzle.cells.includes(null)) return job;
  return { ...job, board: undefined, size: `${puzzle.rows}x${puzzle.cols}` };
}

/**
 * The part of a job that says what the moves are.
 * @param {Puzzle} puzzle
 * @returns {Job}
 */
export function movesJob(puzzle) {
  const { switches, locked, graph, pieces } = puzzle;
  const common = { colors: unlessDefault(puzzle, "colors"), both_ways: unlessDefault(puzzle, "bothWays") };
  if (pieces) return { ...common, piece: pieces, turn: unlessDefault(puzzle, "turn") };
  if (switches) {
    const picture = (/** @type {number[]} */ wired) =>
      puzzle.cells.map((_, cell) => wired.filter((other) => other === cell).length % puzzle.colors);
    const pictures = switches.filter((_, index) => !locked?.[index]).map(({ cells }) => picture(cells));
    return {
      ...common,
      button: pictures.filter((cells) => cells.some(Boolean)).map((cells) => gridText(cells, puzzle)),
    };
  }
  const lockedCells = locked?.map((lock, cell) => (puzzle.indents && puzzle.cells[cell] === null ? null : lock));
  // A node's name may hold what the text of a graph can't, and classes don't need it.
  const numbered = graph && { ...graph, nodes: graph.nodes.map((_, node) => `n${node}`) };
  return {
    ...common,
    grid: puzzle.indents ? "hex" : undefined,
    graph: numbered ? new MadeFile([graphText(numbered, [])], "graph.txt") : undefined,
    stamp: unlessDefault(puzzle, "stamps"),
    turn: unlessDefault(puzzle, "turn"),
    edge: unlessDefault(puzzle, "edge"),
    locked: lockedCells?.includes(1) ? value("locked.txt", gridText(lockedCells, { ...puzzle, colors: 2 })) : undefined,
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {keyof typeof DEFAULTS} key
 */
function unlessDefault(puzzle, key) {
  return String(puzzle[key]) === String(DEFAULTS[key]) ? undefined : puzzle[key];
}

/**
 * @param {Cells} cells
 * @param {{cols: number, colors: number, indents?: number[] | null}} shape
 */
export function gridText(cells, { cols, colors, indents }, none = "_") {
  const gap = colors > 10 || indents ? " " : "";
  const lines = toRows(cells, cols).map((row, index) => {
    const written = indents
      ? row.slice(
          0,
          Math.max(
            row.findLastIndex((cell) => cell !== null),
            0,
          ) + 1,
        )
      : row;
    return " ".repeat(indents?.[index] ?? 0) + written.map((cell) => cell ?? none).join(gap);
  });
  return lines.join("\n");
}

/**
 * Lists the nodes first, which keeps their order.
 * @param {import("../board/layout.js").Graph} graph
 * @param {Cells} cells
 */
export function graphText({ nodes, edges }, cells) {
  const starts = nodes.map((name, node) => `${name}=${cells[node] ?? 1}\n`);
  return [...starts, ...edges.map(([one, other]) => `${nodes[one]}, ${nodes[other]}\n`)].join("");
}

/**
 * @param {string} fileName
 * @param {string} text
 */
function value(fileName, text) {
  return text.length > LONGEST_INLINE ? new MadeFile([text, "\n"], fileName) : text;
}

/** @param {Puzzle} puzzle */
function countersText({ cells, target, switches, costs }) {
  const buttons = switches?.map((wired, index) => ({ ...wired, cost: costs?.[index] }));
  return JSON.stringify({ counters: true, start: cells, goal: target, buttons });
}

/** @param {Puzzle} puzzle */
function levelLine(puzzle) {
  const { cols, target, locked, indents, switches } = puzzle;
  const rules = {
    grid: indents ? "hex" : undefined,
    indents: indents ?? undefined,
    graph: puzzle.graph ?? undefined,
    stamps: switches ? undefined : unlessDefault(puzzle, "stamps"),
    colors: unlessDefault(puzzle, "colors"),
    both_ways: unlessDefault(puzzle, "bothWays"),
    goal: target ? undefined : unlessDefault(puzzle, "goal"),
    target: target ? toRows(target, cols) : undefined,
    locked: locked ? toRows(locked, cols) : undefined,
    costs: puzzle.costs ?? undefined,
    buttons: switches ?? undefined,
    on_cells: puzzle.onCells || undefined,
  };
  return JSON.stringify({ rules, board: toRows(puzzle.cells, cols) });
}
