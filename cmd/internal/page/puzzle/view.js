// The Puzzle view: its parts, put together.

import { readTexts } from "../lib/import.js";
import { isPicture, setUpScreenshot } from "../screenshot/dialog.js";
import { setUpGames } from "./games.js";
import { setUpPanel } from "./panel.js";
import { setUpPaste } from "./paste.js";
import { setUpPlay } from "./play.js";
import { hasPanel } from "./puzzle.js";
import { setUpRules } from "./rules.js";
import { setUpShapes } from "./shapes.js";
import { Solution } from "./solution.js";
import { Stage } from "./stage.js";
import { setUpWiring } from "./wiring.js";

/** @import { Importer } from "../lib/import.js" */
/** @import { Router } from "../lib/router.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {Router} router
 * @returns {Importer}
 */
export function setUpPuzzle(session, router) {
  const stage = new Stage(session);
  const useTool = (/** @type {string} */ tool) => stage.useTool(tool);
  setUpWiring(session, () => useTool("wires"));
  setUpRules(session, useTool);
  setUpShapes(session);
  setUpPanel(session, stage);
  setUpPlay(session, stage, new Solution(session, stage).solver);
  setUpGames(session, () => stage.useTool(hasPanel(session.puzzle) ? "play" : "paint"));
  router.watch(() => stage.useFirstTool());
  // A board that was read in is there to be played, and must not hide behind the pattern to reach.
  session.onEnter = () => useTool("play");

  const readText = setUpPaste(session, router);
  const readPicture = setUpScreenshot(session);
  const files = async (/** @type {File[]} */ given) =>
    isPicture(given[0]) ? readPicture(given[0]) : readText((await readTexts(given)).join("\n\n"));
  return { text: readText, files, claims: isPicture };
}
