// The Design view: levels, facts and classes for the rules and the outline of the puzzle.

import { element } from "../lib/dom.js";
import { outlineOf } from "../puzzle/puzzle.js";
import { setUpAnalysis } from "./analysis.js";
import { setUpClasses } from "./classes.js";
import { setUpLevels } from "./levels.js";

/** @import { Puzzle } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */

/**
 * @param {Session} session
 * @param {() => void} showPuzzle
 * @returns {() => void} to be called when the view is shown
 */
export function setUpDesign(session, showPuzzle) {
  const play = (/** @type {Puzzle} */ puzzle) => {
    session.edit(puzzle);
    showPuzzle();
    element("board").focus();
  };
  const parts = [setUpLevels(session, play), setUpAnalysis(session), setUpClasses(session)];
  let shownRules = "";
  const refresh = () => {
    if (element("design").hidden) return;
    const rules = JSON.stringify(outlineOf(session.puzzle));
    if (rules !== shownRules) for (const refreshPart of parts) refreshPart();
    shownRules = rules;
  };
  session.watchPuzzle(refresh);
  return refresh;
}
