// The line above the board that leads through a pack, while one of its levels is played.

import { button, element, setText } from "../lib/dom.js";
import { whenChanged } from "../lib/store.js";
import { fromLevel } from "../puzzle/puzzle.js";
import { levelsOf } from "./design.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Puzzle } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */
/** @import { Design } from "./design.js" */
/** @import { Play } from "./tiles.js" */

/** @param {Puzzle} puzzle */
const keyOf = (puzzle) => JSON.stringify(Object.entries(puzzle).sort());

/**
 * @param {Session} session
 * @param {Store<Design>} store
 * @param {Play} play
 */
export function setUpPlaythrough(session, store, play) {
  let last = 0;
  const show = whenChanged((/** @type {string} */ pack, /** @type {Puzzle} */ puzzle) => {
    const levels = levelsOf(pack);
    const key = pack && keyOf(puzzle);
    const isInPlay = (/** @type {number} */ index) =>
      levels[index]?.board.length === puzzle.rows && keyOf(fromLevel(levels[index])) === key;
    // A pack may hold a board twice.
    const index = [last, ...levels.keys()].find(isInPlay);
    element("playthrough").hidden = index === undefined;
    if (index === undefined) return;
    const { name, presses } = levels[index];
    const parts = [`Level ${index + 1} of ${levels.length}`, name, presses !== undefined && `par ${presses}`];
    setText(element("level-name"), parts.filter(Boolean).join(" · "));
    button("next-level").hidden = index === levels.length - 1;
    button("next-level").onclick = () => {
      last = index + 1;
      play(fromLevel(levels[last]));
    };
  });
  for (const source of [store, session.store]) source.watch(() => show(store.doc.pack, session.position.puzzle));
}
