// Facts about the rules: how many boards can be solved, the quiet patterns, and how hard the boards are.

import { thumbnail } from "../board/thumbnail.js";
import { button, element, make } from "../lib/dom.js";
import { Task } from "../lib/task.js";
import { count, hugeNumber, number } from "../lib/words.js";
import { pressMarks, readMoves } from "../puzzle/answer.js";
import { outlineJob } from "../puzzle/jobs.js";
import { switchName } from "../puzzle/moves.js";
import { hasPanel, outlineOf } from "../puzzle/puzzle.js";
import { histogram } from "./histogram.js";

/** @import { ServerMove } from "../puzzle/answer.js" */
/** @import { Session } from "../puzzle/session.js" */

/**
 * @typedef {object} Analysis
 * @property {number} cells
 * @property {number} move_count
 * @property {number} colors
 * @property {number | null} rank
 * @property {number | null} nullity
 * @property {string} solution_count
 * @property {string} class_count
 * @property {ServerMove[][]} [quiet_patterns]
 * @property {number} [worst]
 * @property {string[]} [by_presses]
 */

const SHOWN_PATTERNS = 24;
/** Up to this many solvable boards, the histogram is quick enough to count unasked. */
const QUICK_BOARDS = 2 ** 24;

/**
 * @param {Session} session
 * @returns {() => void} to be called when the rules have changed
 */
export function setUpAnalysis(session) {
  const facts = new Task("analyze", element("facts-status"), element("facts-command"));
  const difficulty = new Task("analyze", element("difficulty-status"), element("difficulty-command"));
  const countButton = button("count-difficulty");

  const countDifficulty = () => {
    difficulty.run(
      () => ({ ...outlineJob(session.puzzle), worst: true }),
      (/** @type {Analysis[]} */ [found]) => {
        countButton.hidden = Boolean(found);
        if (found?.by_presses) element("histogram").replaceChildren(...histogram(found.by_presses));
      },
    );
  };
  countButton.onclick = countDifficulty;

  return () => {
    difficulty.clear();
    countButton.hidden = true;
    for (const id of ["facts", "quiet-about", "quiet-patterns", "histogram"]) element(id).replaceChildren();
    const job = async () => {
      await session.ready();
      return { ...outlineJob(session.puzzle), quiet_patterns: true, limit: SHOWN_PATTERNS };
    };
    facts.run(job, (/** @type {Analysis[]} */ [found]) => {
      if (!found) return;
      showFacts(found);
      showQuietPatterns(found.quiet_patterns ?? [], session);
      if (found.colors ** found.cells / Number(found.class_count) <= QUICK_BOARDS) countDifficulty();
      else countButton.hidden = false;
    });
  };
}

/** @param {Analysis} found */
function showFacts(found) {
  const facts = {
    "Boards that can be turned off": found.class_count === "1" ? "All" : `1 in ${hugeNumber(found.class_count)}`,
    "Solutions of each": hugeNumber(found.solution_count),
    Moves: number(found.move_count),
    Rank: found.rank === null ? "" : number(found.rank),
    Nullity: found.nullity === null ? "" : number(found.nullity),
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  element("facts").replaceChildren(
    ...known.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, value))),
  );
}

/**
 * @param {ServerMove[][]} patterns
 * @param {Session} session
 */
function showQuietPatterns(patterns, { puzzle, stamps }) {
  const which =
    patterns.length === SHOWN_PATTERNS ? `Here are the first ${SHOWN_PATTERNS}.` : "Every other one is a sum of these.";
  element("quiet-about").textContent =
    patterns.length > 0
      ? `A quiet pattern is a set of presses that changes nothing. ${which}`
      : "There is no quiet pattern: a solution is the only one.";
  const blank = { ...outlineOf(puzzle), colors: 2 };
  const tiles = patterns.map((pattern) => {
    const moves = readMoves(pattern, puzzle);
    if (hasPanel(puzzle)) {
      return make(
        "div",
        { className: "tile" },
        moves.map(({ at, times }) => switchName(puzzle, at) + (times > 1 ? ` ×${times}` : "")).join(", "),
      );
    }
    const marks = pressMarks(moves, stamps.pictures.length > 1);
    const scene = { ...blank, marks, cells: blank.cells.map((cell, index) => (marks.has(index) ? 1 : cell)) };
    return make("div", { className: "tile" }, thumbnail(scene, 120, "A quiet pattern"), count(moves.length, "move"));
  });
  element("quiet-patterns").replaceChildren(...tiles);
}
