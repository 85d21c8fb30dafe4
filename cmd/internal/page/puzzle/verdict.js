// An answer in words.

import { whyStopped } from "../lib/verdict.js";
import { count, number } from "../lib/words.js";
import { pressCount } from "./answer.js";
import { hasPanel, isLinear } from "./puzzle.js";

/** @import { Progress } from "../lib/task.js" */
/** @import { Verdict } from "../lib/verdict.js" */
/** @import { Answer, Certificate } from "./answer.js" */
/** @import { Position } from "./position.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Progress} progress
 * @returns {Verdict}
 */
export function verdictSoFar(puzzle, { best, bound }) {
  if (best === undefined) return { kind: "waiting" };
  const headline = `${puzzle.costs ? `Cost ${number(best)}` : count(best, "press")} so far`;
  return { kind: "waiting", headline, sentence: `${floorOf(puzzle, bound ?? 0)} Stop keeps the best so far.` };
}

/**
 * @param {Position} position
 * @param {Answer} answer
 * @param {{par?: number, certificate: number}} known the latter says which certificate to explain
 * @returns {Verdict}
 */
export function verdictOn({ puzzle: start, cells, presses }, answer, { par, certificate }) {
  const puzzle = { ...start, cells };
  if (answer.status === "failed") return { kind: "none" };
  if (answer.status === "unknown") {
    return {
      kind: "none",
      sentence: `The search found no solution, and no proof that none exists.${whyStopped(answer.stopped)}`,
    };
  }
  if (answer.status === "impossible") {
    const headline = presses > 0 && !isLinear(puzzle) ? "No solution from here" : "No solution";
    return { kind: "impossible", headline, sentence: whyImpossible(answer.certificates[certificate], puzzle) };
  }
  if (answer.wrongCells.length > 0) return verdictOnClosest(puzzle, answer);
  if (answer.moves.length === 0) return verdictAtGoal(puzzle, presses, par);
  const headline = effortOf(puzzle, answer) + (presses ? " to go" : "");
  if (puzzle.pieces) return { kind: "proved", headline, sentence: "The board shows where each goes, one at a time." };
  if (answer.status === "optimal") {
    const sentence = `No solution is ${puzzle.costs ? "cheaper" : "shorter"}, and the order doesn't matter.`;
    return { kind: "proved", headline, sentence };
  }
  const sentence = `This is the best found. ${floorOf(puzzle, answer.bound)}${whyStopped(answer.stopped)}`;
  return { kind: "unproved", headline, sentence };
}

/**
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 */
function effortOf({ pieces, costs }, answer) {
  return count(pressCount(answer), pieces ? "piece" : "press") + (costs ? `, cost ${number(answer.cost)}` : "");
}

/**
 * @param {Puzzle} puzzle
 * @param {number} bound
 */
const floorOf = ({ costs }, bound) => `No solution ${costs ? "costs less than" : "takes fewer than"} ${number(bound)}.`;

/**
 * @param {Puzzle} puzzle
 * @param {number} presses
 * @param {number} [par]
 * @returns {Verdict}
 */
function verdictAtGoal({ pieces }, presses, par) {
  if (presses === 0)
    return { kind: "solved", headline: "At the goal", sentence: "Nothing needs pressing. Tap in the board that you are stuck on." };
  if (pieces) return { kind: "solved", headline: "Solved", sentence: "Every piece is set." };
  const sentence = presses === par ? "Nobody can do it in fewer." : `It can be done in ${number(par ?? 0)}.`;
  return {
    kind: "solved",
    headline: `Solved in ${count(presses, "press")}`,
    sentence: par && par <= presses ? sentence : "",
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 * @returns {Verdict}
 */
function verdictOnClosest(puzzle, answer) {
  const headline = `${count(answer.wrongCells.length, "cell")} left wrong`;
  const way = answer.moves.length > 0 ? `It takes ${effortOf(puzzle, answer)} to leave only` : "That leaves only";
  const floor = answer.wrongBound === answer.wrongCells.length ? "" : ` than ${number(answer.wrongBound)}`;
  const sentence = `${way} the framed cells. No presses leave fewer${floor}.${whyStopped(answer.stopped)}`;
  return { kind: answer.status === "optimal" ? "proved" : "unproved", headline, sentence };
}

/**
 * @param {Certificate | undefined} certificate
 * @param {Puzzle} puzzle
 */
function whyImpossible(certificate, puzzle) {
  const { cols, cells, colors, target, pieces, counters } = puzzle;
  if (pieces) return "No way of setting the pieces reaches the goal.";
  if (counters || !certificate) return "No presses reach every target exactly.";
  const { goal, cells: weights } = certificate;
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
