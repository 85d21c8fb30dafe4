// The server's answer for a board, and the words and marks that show it.

import { count, letter, number } from "../lib/words.js";
import { hasPanel } from "./puzzle.js";

/** @import { Mark } from "../board/draw.js" */
/** @import { Offset } from "../lib/api.js" */
/** @import { Verdict } from "../lib/verdict.js" */
/** @import { Move } from "./moves.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */
/** @import { State } from "./session.js" */

/** @typedef {Move & {times: number}} Presses */
/** @typedef {{row?: number, col?: number, button?: number, stamp?: number, times: number}} ServerMove */
/** @typedef {{goal: number | null, cells: Offset[]}} Certificate */

/**
 * @typedef {object} Answer
 * @property {"optimal" | "feasible" | "impossible" | "failed"} status
 * @property {number} cost
 * @property {number} bound
 * @property {Presses[]} moves
 * @property {Certificate[]} certificates
 */

/**
 * @param {any} result the JSON of solve, or nothing after an error
 * @param {Puzzle} puzzle
 * @returns {Answer}
 */
export function readAnswer(result, puzzle) {
  const { status = "failed", cost = 0, bound = 0, moves = [], certificates = [] } = result ?? {};
  return { status, cost, bound, moves: readMoves(moves, puzzle), certificates };
}

/**
 * @param {ServerMove[]} moves
 * @param {Puzzle} puzzle
 * @returns {Presses[]}
 */
export function readMoves(moves, { cols }) {
  return moves.map(({ row = 0, col = 0, button, stamp = 0, times }) => ({
    at: button ?? row * cols + col,
    stamp,
    times,
  }));
}

/**
 * Returns what is left of an answer after one of its presses, or null if the press isn't one of them.
 * @param {Answer | null} answer
 * @param {Move} move
 * @param {number} cost
 * @returns {Answer | null}
 */
export function tickOff(answer, move, cost) {
  const listed = answer?.moves.find(({ at, stamp }) => at === move.at && stamp === move.stamp);
  if (!answer || !listed) return null;
  const moves = answer.moves.map((other) => (other === listed ? { ...other, times: other.times - 1 } : other));
  return {
    ...answer,
    cost: answer.cost - cost,
    bound: Math.max(0, answer.bound - cost),
    moves: moves.filter(({ times }) => times > 0),
  };
}

/**
 * Keeps the solution that is being followed, unless a new search has beaten it.
 * @param {Answer | null} followed
 * @param {Answer} found
 * @returns {Answer}
 */
export function better(followed, found) {
  if (!followed || !isSolution(followed) || (isSolution(found) && found.cost < followed.cost)) return found;
  const bound = Math.max(followed.bound, found.bound);
  return { ...followed, bound, status: bound === followed.cost ? "optimal" : "feasible" };
}

/** @param {Answer} answer */
const isSolution = ({ status }) => status === "optimal" || status === "feasible";

/** @param {Answer} answer */
export const pressCount = ({ moves }) => moves.reduce((sum, { times }) => sum + times, 0);

/**
 * @param {Presses[]} moves
 * @param {boolean} lettered whether there are several stamps to tell apart
 * @returns {Map<number, Mark>}
 */
export function pressMarks(moves, lettered) {
  const marks = new Map();
  for (const { at, stamp, times } of moves) {
    const text = (lettered ? letter(stamp) : "") + (times > 1 ? `×${times}` : "");
    marks.set(at, { shape: "ring", text: (marks.get(at)?.text ?? "") + text });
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

/**
 * @param {State} state
 * @param {number} shown which certificate to explain
 * @returns {Verdict}
 */
export function verdictOn({ puzzle, cells, presses, par, answer }, shown) {
  if (!answer) return { kind: "waiting" };
  if (answer.status === "failed") return { kind: "none" };
  if (answer.status === "impossible") {
    return {
      kind: "impossible",
      headline: "No solution",
      sentence: explain(answer.certificates[shown], puzzle, cells),
    };
  }
  if (answer.moves.length === 0) {
    if (presses === 0)
      return { kind: "solved", headline: "At the goal", sentence: "Paint some cells, or scramble the board." };
    const sentence = !par ? "" : presses === par ? "Nobody can do it in fewer." : `It can be done in ${number(par)}.`;
    return { kind: "solved", headline: `Solved in ${count(presses, "press")}`, sentence };
  }
  const headline =
    count(pressCount(answer), "press") +
    (presses ? " to go" : "") +
    (puzzle.costs ? `, cost ${number(answer.cost)}` : "");
  if (answer.status === "optimal") {
    return {
      kind: "proved",
      headline,
      sentence: `No solution is ${puzzle.costs ? "cheaper" : "shorter"}, and the order doesn't matter.`,
    };
  }
  const floor = puzzle.costs ? "costs less than" : "takes fewer than";
  return {
    kind: "unproved",
    headline,
    sentence: `This is the best found so far. No solution ${floor} ${number(answer.bound)}.`,
  };
}

/**
 * @param {Certificate} certificate
 * @param {Puzzle} puzzle
 * @param {Cells} cells
 */
function explain({ goal, cells: weights }, puzzle, cells) {
  const { cols, colors, target } = puzzle;
  const total = (/** @type {(cell: number) => number | null | undefined} */ colorOf) =>
    weights.reduce((sum, [row, col, weight]) => sum + weight * Number(colorOf(row * cols + col)), 0);
  const [now, wanted] = [total((cell) => cells[cell]), total((cell) => goal ?? target?.[cell])];
  const press = hasPanel(puzzle) ? "switch" : "press";
  if (weights.length === 1 && colors === 2) return `No ${press} changes the cell marked ◆, and it is wrong.`;
  if (colors === 2) {
    return (
      `Every ${press} flips an even number of the cells marked ◆, so the number of them that are lit stays ` +
      `${now % 2 ? "odd" : "even"}: it is ${number(now)} now, and the goal needs ${number(wanted)}.`
    );
  }
  return (
    `Multiply the colour of each cell marked ◆ by its number, add them up and divide by ${colors}: ` +
    `no ${press} changes the remainder, which is ${now % colors} now and ${wanted % colors} at the goal.`
  );
}
