// The Puzzle view: its parts, put together.

import { setUpPaste } from "./paste.js";
import { setUpPlay } from "./play.js";
import { setUpBoardRules, setUpStampRules } from "./rules.js";
import { Solution } from "./solution.js";
import { Stage } from "./stage.js";
import { setUpWiring } from "./wiring.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function setUpPuzzle(session) {
  // The stage reads the chosen switch, so the wiring's form must hear of a change before it.
  setUpWiring(session, () => stage.useTool("wires"));
  setUpBoardRules(session, () => stage.useTool("goal"));
  setUpStampRules(session);
  const stage = new Stage(session);
  new Solution(session, stage);
  setUpPlay(session, stage);
  setUpPaste(session);
}
