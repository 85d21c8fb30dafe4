// The engine's answer for a position, and the marks that show it.

import { letter } from "../lib/words.js";
import { timesText } from "./moves.js";

/** @import { Mark } from "../board/draw.js" */
/** @import { Offset } from "../lib/api.js" */
/** @import { Command } from "../lib/command.js" */
/** @import { Move } from "./moves.js" */
/** @import { Puzzle } from "./puzzle.js" */

/** @typedef {{row?: number, col?: number, button?: number, piece?: number, stamp?: number, times: number}} EngineMove */
/** @typedef {{goal: number | null, cells: Offset[]}} Certificate */

/**
 * @typedef {object} Answer
 * @property {"optimal" | "feasible" | "impossible" | "unknown" | "failed"} status
 * @property {string} [stopped] why the search was cut short
 * @property {number} cost
 * @property {number} bound
 * @property {Move[]} moves
 * @property {number[]} wrongCells those that the moves leave wrong
 * @property {number} wrongBound
 * @property {Certificate[]} certificates
 * @property {[row: number, col: number, color: number][]} [repairs]
 * @property {Command | null} [command] is missing until the engine has been asked for it
 */

/**
 * @param {any} result the JSON of solve, or nothing after an error
 * @param {Puzzle} puzzle
 * @param {number[]} pieces the index of each piece that the job had
 * @returns {Answer}
 */
export function readAnswer(result, puzzle, pieces = []) {
  const { status = "failed", stopped, cost = 0, bound = 0, certificates = [] } = result ?? {};
  const moves = (result?.moves ?? []).map((/** @type {EngineMove} */ move) => {
    const read = readMove(move, puzzle);
    return move.piece === undefined ? read : { ...read, stamp: pieces[move.piece], offsets: result.stamps[read.stamp] };
  });
  const wrongCells = (result?.wrong_cells ?? []).map((/** @type {number[]} */ [row, col]) => row * puzzle.cols + col);
  return { status, stopped, cost, bound, moves, certificates, wrongCells, wrongBound: result?.wrong_bound ?? 0 };
}

/**
 * @param {EngineMove} move
 * @param {Puzzle} puzzle
 * @returns {Move}
 */
export function readMove({ row = 0, col = 0, button, stamp = 0, times }, { cols }) {
  return { at: button ?? row * cols + col, stamp, times };
}

/**
 * Returns what is left of an answer after one of its presses, or null if the press isn't one of them.
 * @param {Answer} answer
 * @param {Move} move
 * @param {number} price of one press
 * @returns {Answer | null}
 */
export function tickOff(answer, move, price) {
  const listed = answer.moves.find(
    ({ at, stamp, offsets, times }) =>
      at === move.at && stamp === move.stamp && offsets === move.offsets && times / move.times >= 1,
  );
  if (!listed) return null;
  const moves = answer.moves.map((other) => (other === listed ? { ...other, times: other.times - move.times } : other));
  const cost = price * Math.abs(move.times);
  return {
    ...answer,
    cost: answer.cost - cost,
    bound: Math.max(0, answer.bound - cost),
    moves: moves.filter(({ times }) => times !== 0),
    command: undefined,
  };
}

/**
 * Keeps the solution that is being followed, unless a new search has beaten it.
 * @param {Answer | undefined} followed
 * @param {Answer} found
 * @returns {Answer}
 */
export function better(followed, found) {
  if (!followed || !isSolution(followed)) return found;
  if (!isSolution(found)) return followed;
  const gain = followed.wrongCells.length - found.wrongCells.length || followed.cost - found.cost;
  if (gain < 0) return followed;
  const isSame = gain === 0 && followed.bound <= found.bound;
  return isSame ? { ...found, moves: followed.moves, wrongCells: followed.wrongCells } : gain > 0 ? found : followed;
}

/** @param {Answer} answer */
const isSolution = ({ status }) => status === "optimal" || status === "feasible";

/** @param {Answer} answer */
export const pressCount = ({ moves }) => moves.reduce((sum, { times }) => sum + Math.abs(times), 0);

/**
 * @param {Move[]} moves
 * @param {boolean} lettered whether there are several stamps to tell apart
 * @returns {Map<number, Mark>}
 */
export function pressMarks(moves, lettered) {
  const marks = new Map();
  for (const { at, stamp, times } of moves) {
    const text = (lettered ? letter(stamp) : "") + timesText(times);
    marks.set(at, { shape: "ring", text: (marks.get(at)?.text ?? "") + text, isNext: at === moves[0].at });
  }
  return marks;
}

/**
 * @param {Certificate} certificate
 * @param {Puzzle} puzzle
 * @returns {Map<number, Mark>}
 */
export function certificateMarks({ cells }, { cols, colors }) {
  return new Map(
    cells.map(([row, col, weight]) => [row * cols + col, { shape: "diamond", text: colors > 2 ? `×${weight}` : "" }]),
  );
}
