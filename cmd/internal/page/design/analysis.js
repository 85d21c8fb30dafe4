// Facts about the rules: how many boards can be solved, and the quiet patterns.

import { thumbnail } from "../board/thumbnail.js";
import { CommandBox } from "../lib/command.js";
import { element, make } from "../lib/dom.js";
import { Task } from "../lib/task.js";
import { count, hugeNumber, number } from "../lib/words.js";
import { pressMarks, readMove } from "../puzzle/answer.js";
import { outlineJob } from "../puzzle/jobs.js";
import { switchName, timesText } from "../puzzle/moves.js";
import { hasPanel, outlineOf, shortName } from "../puzzle/puzzle.js";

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
 */

const SHOWN_PATTERNS = 24;
/** The pixels that a cell needs to show a ring, and a ring with a number. */
const [RINGED_CELL, LABELLED_CELL] = [14, 30];

/**
 * @param {Session} session
 * @returns {() => void} to be called when the rules have changed
 */
export function setUpAnalysis(session) {
  const task = new Task("analyze", element("facts-status"));
  const command = new CommandBox(element("facts-command"));
  return () => {
    command.show(null);
    for (const id of ["facts", "quiet-about", "quiet-patterns"]) element(id).replaceChildren();
    task.run({
      job: async () => {
        await session.ready();
        return { ...outlineJob(session.puzzle), quiet_patterns: true, limit: SHOWN_PATTERNS };
      },
      finished: ({ results: [found], command: line }) => {
        command.show(line);
        if (!found) return;
        showFacts(found);
        showQuietPatterns(found.quiet_patterns ?? [], session);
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
    "Independent moves (rank)": found.rank === null ? "" : number(found.rank),
    "Spare moves (nullity)": found.nullity === null ? "" : number(found.nullity),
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
      ? `A quiet pattern is a set of presses, marked by rings, that changes nothing. ${which}`
      : "There is no quiet pattern: a solution is the only one.";
  const blank = outlineOf(puzzle);
  const tiles = patterns.map((pattern) => {
    const moves = pattern.map((move) => readMove(move, puzzle));
    if (hasPanel(puzzle)) {
      const names = moves.map(({ at, times }) => `${switchName(puzzle, at)} ${timesText(times)}`.trim());
      return make("div", { className: "tile" }, names.join(", "));
    }
    const marks = pressMarks(moves, stamps.pictures.length > 1);
    for (const mark of marks.values()) mark.isNext = false;
    const scene = { ...blank, marks, label: () => "" };
    const cell = [...marks.values()].some(({ text }) => text) ? LABELLED_CELL : RINGED_CELL;
    const side = Math.min(Math.max(110, cell * Math.max(puzzle.rows, puzzle.cols)), 640);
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
