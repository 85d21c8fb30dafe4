// Facts about the rules: how many boards can be solved, the quiet patterns, and how hard the boards are.

import { thumbnail } from "../board/thumbnail.js";
import { CommandBox } from "../lib/command.js";
import { button, element, make } from "../lib/dom.js";
import { Task } from "../lib/task.js";
import { count, hugeNumber, number } from "../lib/words.js";
import { pressMarks, readMove } from "../puzzle/answer.js";
import { outlineJob } from "../puzzle/jobs.js";
import { switchName, timesText } from "../puzzle/moves.js";
import { hasPanel, outlineOf, shortName } from "../puzzle/puzzle.js";
import { histogram } from "./histogram.js";

/** @import { EngineMove } from "../puzzle/answer.js" */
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
 * @property {EngineMove[][]} [quiet_patterns]
 * @property {number} [winning_classes]
 * @property {string[]} [by_presses]
 * @property {string[]} [by_presses_to_goal]
 */

const SHOWN_PATTERNS = 24;
/** The pixels that a cell needs to show a number. */
const LABELLED_CELL = 22;
/** Up to this many solvable boards, the histogram is quick enough to count unasked. */
const QUICK_BOARDS = 2 ** 24;

/**
 * @param {Session} session
 * @returns {() => void} to be called when the rules have changed
 */
export function setUpAnalysis(session) {
  const [facts, difficulty] = ["facts", "difficulty"].map((part) => new Task("analyze", element(`${part}-status`)));
  const [factsCommand, difficultyCommand] = ["facts", "difficulty"].map(
    (part) => new CommandBox(element(`${part}-command`)),
  );
  const countButton = button("count-difficulty");

  const countDifficulty = () => {
    countButton.hidden = true;
    difficulty.run({
      job: () => ({ ...outlineJob(session.puzzle), worst: true }),
      finished: ({ results: [found], command }) => {
        const byPresses = found?.by_presses_to_goal ?? found?.by_presses;
        if (byPresses) element("histogram").replaceChildren(...histogram(byPresses));
        difficultyCommand.show(command);
      },
    });
  };
  countButton.onclick = countDifficulty;

  return () => {
    difficulty.cancel();
    difficultyCommand.show(null);
    countButton.hidden = true;
    for (const id of ["facts", "quiet-about", "quiet-patterns", "histogram"]) element(id).replaceChildren();
    facts.run({
      job: async () => {
        await session.ready();
        return { ...outlineJob(session.puzzle), quiet_patterns: true, limit: SHOWN_PATTERNS };
      },
      finished: ({ results: [found], command }) => {
        factsCommand.show(command);
        countButton.hidden = false;
        if (!found) return;
        showFacts(found);
        showQuietPatterns(found.quiet_patterns ?? [], session);
        if (found.colors ** found.cells / Number(found.class_count) <= QUICK_BOARDS) countDifficulty();
      },
    });
  };
}

/** @param {Analysis} found */
function showFacts(found) {
  const oneIn = String(BigInt(found.class_count) / BigInt(found.winning_classes ?? 1));
  const facts = {
    "Boards that can be solved": oneIn === "1" ? "All" : `1 in ${hugeNumber(oneIn)}`,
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
 * @param {EngineMove[][]} patterns
 * @param {Session} session
 */
function showQuietPatterns(patterns, { puzzle, stamps }) {
  const which =
    patterns.length === SHOWN_PATTERNS ? `Here are the first ${SHOWN_PATTERNS}.` : "Every other one is a sum of these.";
  element("quiet-about").textContent =
    patterns.length > 0
      ? `A quiet pattern is a set of presses that changes nothing. ${which}`
      : "There is no quiet pattern: a solution is the only one.";
  const blank = outlineOf(puzzle);
  const tiles = patterns.map((pattern) => {
    const moves = pattern.map((move) => readMove(move, puzzle));
    if (hasPanel(puzzle)) {
      const names = moves.map(({ at, times }) => `${switchName(puzzle, at)} ${timesText(times)}`.trim());
      return make("div", { className: "tile" }, names.join(", "));
    }
    // A cell's colour and label say how often it is pressed. A ring would leave no room for a number.
    const marks = pressMarks(moves, stamps.pictures.length > 1);
    const presses = new Map(moves.map(({ at, times }) => [at, Math.abs(times)]));
    const isPlain = [...marks.values()].every(({ text }) => !text);
    const label = (/** @type {number} */ cell) =>
      isPlain || !marks.has(cell) ? "" : (marks.get(cell)?.text || "1").replace(/^×/, "");
    const scene = { ...blank, label, cells: blank.cells.map((cell, index) => presses.get(index) ?? cell) };
    const side = isPlain ? 120 : Math.min(Math.max(120, LABELLED_CELL * Math.max(puzzle.rows, puzzle.cols)), 640);
    const description = moves
      .slice(0, 100)
      .map(({ at, times }) => `${shortName(puzzle, at)} ${timesText(times)}`.trim());
    return make(
      "div",
      { className: "tile" },
      thumbnail(scene, side, `Press ${description.join("; ")}`),
      count(moves.length, "move"),
    );
  });
  element("quiet-patterns").replaceChildren(...tiles);
}
