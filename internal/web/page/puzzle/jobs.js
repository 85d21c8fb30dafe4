// A puzzle as the jobs that the server runs. Defaults are left out, which keeps the command lines short.

import { MadeFile } from "../lib/export.js";
import { DEFAULTS, outlineOf, toRows } from "./puzzle.js";

/** @import { Job } from "../lib/api.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/** A longer grid goes in a file: it would swamp the command line, and might pass the shell's limit. */
const LONGEST_INLINE = 500;

/**
 * @param {Puzzle} puzzle
 * @returns {Job}
 */
export function boardJob(puzzle) {
  if (puzzle.switches) return { board: value("level.json", levelLine(puzzle)) };
  return {
    board: value("board.txt", gridText(puzzle.cells, puzzle)),
    ...movesJob(puzzle),
    goal: puzzle.target ? undefined : unlessDefault(puzzle, "goal"),
    target: puzzle.target ? value("target.txt", gridText(puzzle.target, puzzle, "?")) : undefined,
    costs: puzzle.costs
      ? value("costs.txt", gridText(puzzle.costs, { cols: puzzle.cols, colors: Infinity }))
      : undefined,
  };
}

/**
 * @param {Puzzle} puzzle
 * @returns {Job}
 */
export function outlineJob(puzzle) {
  const job = boardJob(outlineOf(puzzle));
  return puzzle.switches || puzzle.cells.includes(null)
    ? job
    : { ...job, board: undefined, size: `${puzzle.rows}x${puzzle.cols}` };
}

/**
 * The part of a job that says what the moves are.
 * @param {Puzzle} puzzle
 * @returns {Job}
 */
export function movesJob(puzzle) {
  const { switches, locked } = puzzle;
  const colors = unlessDefault(puzzle, "colors");
  if (switches) {
    const picture = (/** @type {number[]} */ wired) =>
      puzzle.cells.map((_, cell) => wired.filter((other) => other === cell).length);
    const usable = switches.filter(({ cells }, index) => cells.length > 0 && !locked?.[index]);
    return { colors, button: usable.map(({ cells }) => gridText(picture(cells), { cols: puzzle.cols, colors: 2 })) };
  }
  return {
    stamp: unlessDefault(puzzle, "stamps"),
    turn: unlessDefault(puzzle, "turn"),
    edge: unlessDefault(puzzle, "edge"),
    colors,
    locked: locked?.includes(1) ? value("locked.txt", gridText(locked, { cols: puzzle.cols, colors: 2 })) : undefined,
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
 * @param {{cols: number, colors: number}} shape
 */
export function gridText(cells, { cols, colors }, none = "_") {
  return toRows(cells, cols)
    .map((row) => row.map((cell) => cell ?? none).join(colors > 10 ? " " : ""))
    .join("\n");
}

/**
 * @param {string} fileName
 * @param {string} text
 */
function value(fileName, text) {
  return text.length > LONGEST_INLINE ? new MadeFile([text, "\n"], fileName) : text;
}

/**
 * Only a level line can say everything about a wiring: its names, its costs and the board's outline.
 * @param {Puzzle} puzzle
 */
function levelLine(puzzle) {
  const { cols, target, locked } = puzzle;
  const rules = {
    colors: unlessDefault(puzzle, "colors"),
    goal: target ? undefined : unlessDefault(puzzle, "goal"),
    target: target ? toRows(target, cols) : undefined,
    locked: locked ? toRows(locked, cols) : undefined,
    costs: puzzle.costs ?? undefined,
    buttons: puzzle.switches,
    on_cells: puzzle.onCells || undefined,
  };
  return JSON.stringify({ rules, board: toRows(puzzle.cells, cols) });
}
