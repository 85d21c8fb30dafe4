// New boards with a proved par, to choose a pack's levels from.

import { CommandBox } from "../lib/command.js";
import { button, byId, element, make, makeButton, setText, setUsable } from "../lib/dom.js";
import { Failure } from "../lib/failure.js";
import { bindAll } from "../lib/fields.js";
import { Task } from "../lib/task.js";
import { count } from "../lib/words.js";
import { outlineJob } from "../puzzle/jobs.js";
import { MOST_TILES, levelTile } from "./tiles.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Level, Puzzle } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */
/** @import { Design } from "./design.js" */
/** @import { Pack } from "./pack.js" */
/** @import { Play } from "./tiles.js" */

/** Boards of up to this many cells are quick enough to be made unasked. */
const QUICK_CELLS = 900;

/**
 * @param {Session} session
 * @param {Store<Design>} store
 * @param {Pack} pack
 * @param {Play} play
 * @returns {() => void} to be called when the rules or the pars have changed
 */
export function setUpLevels(session, store, pack, play) {
  const task = new Task("generate", element("levels-status"));
  const command = new CommandBox(element("levels-command"));
  const [list, keepAll] = [element("level-list"), button("keep-all")];
  /** @type {Level[]} */
  let levels = [];
  /** @type {Promise<unknown>} */
  let made = Promise.resolve();
  let isAsked = false;

  const reset = (note = "") => {
    task.cancel();
    command.show(null);
    levels = [];
    list.replaceChildren();
    setText(element("levels-note"), note);
  };
  /** @param {Level} level */
  const add = (level) => {
    levels.push(level);
    if (levels.length > MOST_TILES) {
      return setText(element("levels-note"), `The first ${MOST_TILES} of ${count(levels.length, "board")} are shown.`);
    }
    const keep = makeButton("Keep", () => pack.add([level]), { ariaLabel: `Keep board ${level.name}` });
    list.append(levelTile(level, play, make("div", { className: "row tight" }, `Par ${level.presses}`, keep)));
  };
  const generate = () => {
    reset();
    setUsable(keepAll, true);
    made = task.run({
      job: () => levelsJob(session.puzzle, store.doc),
      listen: (name, level) => name === "result" && add(level),
      finished: (outcome) => {
        command.show(outcome.command);
        setUsable(keepAll, levels.length);
      },
      retry: generate,
    });
  };

  const fields = { "par-from": "from", "par-to": "to", "level-count": "each", seed: "seed" };
  bindAll(store, /** @type {Record<string, keyof Design>} */ ({ ...fields, symmetry: "symmetry", distinct: "distinct" }));
  byId("levels-form", HTMLFormElement).onsubmit = (event) => event.preventDefault();
  button("new-boards").onclick = () => {
    isAsked = true;
    store.change({ seed: store.doc.seed + 1 });
  };
  // A click that ends the typing in a field is for the boards that the field asks for, and for no later ones.
  keepAll.onclick = async () => {
    const asked = levels;
    await made;
    if (asked === levels) pack.add(levels);
  };
  return () => {
    if (isAsked || session.puzzle.cells.length <= QUICK_CELLS) generate();
    else reset("Boards of this size may take a while, so they wait for a click on New boards.");
    isAsked = false;
  };
}

/**
 * @param {Puzzle} puzzle
 * @param {Design} design
 */
export function levelsJob(puzzle, { from, to, each, seed, symmetry, distinct }) {
  if (to < from) throw new Failure({ error: `the pars run from ${from} to ${to}; put the smaller one first` });
  const presses = to > from ? `${from}..${to}` : `${from}`;
  return { ...outlineJob(puzzle), presses, count: each, seed, symmetry: symmetry || undefined, distinct: distinct || undefined };
}
