// What one press does. A press must show at once, also while the engine loads or searches, so the page works it
// out itself. The tests replay the presses of every kind of puzzle in the engine.

import { letter } from "../lib/words.js";
import { cellName, goalCells, hasPanel, shortName } from "./puzzle.js";

/** @import { Offset } from "../lib/api.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/**
 * @typedef {object} Move
 * @property {number} at the anchor's cell, or the switch
 * @property {number} stamp which picture, or which piece
 * @property {number} times negative for a press backwards
 * @property {Offset[]} [offsets] a piece's cells, where it is turned
 */

/** @typedef {{pictures: Offset[][], shapes: Offset[][]}} Stamps after turning, and as given */
/** @typedef {[cell: number, amount: number][]} Effect */

/**
 * Returns null where the rules have no such move.
 * @param {Puzzle} puzzle
 * @param {Stamps} stamps
 * @param {Move} move
 * @returns {Effect | null}
 */
export function effectOf(puzzle, stamps, move) {
  return pressOnce(puzzle, stamps, move)?.map(([cell, amount]) => [cell, amount * move.times]) ?? null;
}

/**
 * @param {Puzzle} puzzle
 * @param {Stamps} stamps
 * @param {Move} move
 * @returns {Effect | null}
 */
function pressOnce(puzzle, { pictures, shapes }, { at, stamp, offsets }) {
  const { cells, edge, switches } = puzzle;
  if (puzzle.pieces) return stamped({ ...puzzle, edge: "inside" }, offsets ?? shapes[stamp], at);
  if (puzzle.locked?.[at]) return null;
  if (cells[at] === null && !hasPanel(puzzle) && (switches || edge !== "inside")) return null;
  const changed = switches?.[at].cells ?? reachOf(puzzle, at);
  if (!changed) return stamped(puzzle, pictures[stamp], at);
  return changed.filter((cell) => cells[cell] !== null).map((cell) => [cell, 1]);
}

/**
 * Returns the cells that a press on a hexagon or a node changes, or null among squares.
 * @param {Puzzle} puzzle
 * @param {number} at
 */
function reachOf({ graph, indents, rows, cols, stamps }, at) {
  const own = stamps[0] === "neighbors" ? [] : [at];
  if (graph) {
    const ends = graph.edges.filter((edge) => edge.includes(at)).flat();
    return [...own, ...new Set(ends.filter((node) => node !== at))];
  }
  if (!indents) return null;
  const row = Math.floor(at / cols);
  const halves = indents[row] + 2 * (at % cols);
  const around = [-1, 0, 1].flatMap((down) =>
    (down === 0 ? [-2, 2] : [-1, 1]).map((right) => [row + down, (halves + right - indents[row + down]) / 2]),
  );
  const onBoard = around.filter(([other, col]) => other >= 0 && other < rows && col >= 0 && col < cols);
  return [...own, ...onBoard.map(([other, col]) => other * cols + col)];
}

/**
 * @param {Puzzle} puzzle
 * @param {Offset[] | undefined} picture
 * @param {number} at
 * @returns {Effect | null}
 */
function stamped({ rows, cols, cells, edge }, picture, at) {
  if (!picture) return null;
  /** @type {Effect} */
  const effect = [];
  for (const [down, right, amount] of picture) {
    let [row, col] = [Math.floor(at / cols) + down, (at % cols) + right];
    if (edge === "wrap") row = modulo(row, rows);
    if (edge === "wrap" || edge === "cylinder") col = modulo(col, cols);
    const lands = row >= 0 && row < rows && col >= 0 && col < cols && cells[row * cols + col] !== null;
    if (lands) effect.push([row * cols + col, amount]);
    else if (edge === "inside") return null;
  }
  return effect;
}

/**
 * @param {number} value
 * @param {number} size
 */
const modulo = (value, size) => ((value % size) + size) % size;

/**
 * @param {Puzzle} puzzle
 * @param {Effect} effect
 * @returns {Cells}
 */
export function afterEffect({ cells, colors, counters }, effect) {
  const after = [...cells];
  for (const [cell, amount] of effect) {
    const sum = Number(after[cell]) + amount;
    after[cell] = counters ? sum : modulo(sum, colors);
  }
  return after;
}

/**
 * Returns the goal after random presses backwards, which can therefore be solved.
 * @param {Puzzle} puzzle
 * @param {Stamps} stamps
 */
export function scrambled(puzzle, stamps) {
  const random = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);
  const places = (puzzle.switches ?? puzzle.cells).length;
  const anyPress = () => {
    const move = { at: random(places), stamp: random(stamps.pictures.length), times: -1 };
    return effectOf(puzzle, stamps, move) ?? [];
  };
  const anyPlacement = (/** @type {unknown} */ _, /** @type {number} */ stamp) => {
    const fitting = puzzle.cells.flatMap((__, at) => (effectOf(puzzle, stamps, { at, stamp, times: 1 }) ? [at] : []));
    return effectOf(puzzle, stamps, { at: fitting[random(fitting.length)] ?? 0, stamp, times: -1 }) ?? [];
  };
  const effects = puzzle.pieces?.map(anyPlacement) ?? Array.from({ length: Math.ceil(places * 0.4) | 1 }, anyPress);
  return afterEffect({ ...puzzle, cells: goalCells(puzzle) }, effects.flat());
}

/**
 * @param {Puzzle} puzzle
 * @param {number} index
 */
export function switchName(puzzle, index) {
  return puzzle.switches?.[index]?.name || (puzzle.onCells ? cellName(puzzle, index) : letter(index));
}

/**
 * @param {Puzzle} puzzle
 * @param {Stamps} stamps
 * @param {Move} move
 */
export function moveName(puzzle, { pictures }, { at, stamp, times }) {
  if (puzzle.pieces) return `piece ${stamp + 1} at ${cellName(puzzle, at)}`;
  const place = hasPanel(puzzle) ? `switch ${switchName(puzzle, at)}` : cellName(puzzle, at);
  return place + (pictures.length > 1 ? ` with stamp ${letter(stamp)}` : "") + (times < 0 ? " backwards" : "");
}

/**
 * Says in short where a move is made.
 * @param {Puzzle} puzzle
 * @param {Move} move
 */
export const placeName = (puzzle, { at }) => (hasPanel(puzzle) ? switchName(puzzle, at) : shortName(puzzle, at));

/**
 * Writes how often a move is made, or nothing for once.
 * @param {number} times
 */
export function timesText(times) {
  if (times < 0) return `−${-times}`;
  return times > 1 ? `×${times}` : "";
}

/**
 * Returns as much of a solution's move as one step makes. A counter's may be a billion presses, and is made whole.
 * @param {Puzzle} puzzle
 * @param {Move} move
 */
export const oneStep = ({ counters }, move) => (counters ? move : { ...move, times: Math.sign(move.times) });
