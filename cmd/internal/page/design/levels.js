// Generating a pack of levels.

import { thumbnail } from "../board/thumbnail.js";
import { CommandBox } from "../lib/command.js";
import { button, byId, element, makeButton, setText } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { Failure } from "../lib/failure.js";
import { bindAll } from "../lib/fields.js";
import { Task } from "../lib/task.js";
import { count } from "../lib/words.js";
import { outlineJob } from "../puzzle/jobs.js";
import { fromLevel } from "../puzzle/puzzle.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Level, Puzzle } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */
/** @import { Design } from "./design.js" */

const SHOWN = 120;
/** Boards of up to this many cells are quick enough to get a pack unasked. */
const QUICK_CELLS = 49;

/**
 * @param {Session} session
 * @param {Store<Design>} store
 * @param {(puzzle: Puzzle) => void} play
 * @returns {() => void} to be called when the rules or the pars have changed
 */
export function setUpLevels(session, store, play) {
  const task = new Task("generate", element("levels-status"));
  const command = new CommandBox(element("levels-command"));
  const [list, save] = [element("level-list"), button("save-pack")];
  /** @type {Level[]} */
  let pack = [];
  let saveWhenDone = false;

  const savePack = () =>
    download(
      new File(
        pack.map((level) => `${JSON.stringify(level)}\n`),
        "pack.jsonl",
      ),
    );
  const showCount = () => {
    setText(save, task.running || pack.length === 0 ? "Download" : `Download ${count(pack.length, "level")}`);
    const cut = `The first ${SHOWN} of ${count(pack.length, "level")} are shown. The download holds them all.`;
    setText(element("levels-cut"), pack.length > SHOWN ? cut : "");
  };
  const reset = () => {
    task.cancel();
    command.show(null);
    pack = [];
    list.replaceChildren();
    showCount();
  };
  /** @param {Level} level */
  const add = (level) => {
    pack.push(level);
    showCount();
    if (pack.length > SHOWN) return;
    const puzzle = fromLevel(level);
    const ariaLabel = `Play level ${level.name}, par ${level.presses}`;
    const tile = makeButton(`Par ${level.presses}`, () => play(puzzle), { className: "tile", ariaLabel });
    tile.prepend(thumbnail(puzzle, 84, ""));
    list.append(tile);
  };
  const generate = () => {
    reset();
    task.run({
      job: () => levelsJob(session.puzzle, store.doc),
      listen: (name, level) => name === "result" && add(level),
      finished: (outcome) => {
        command.show(outcome.command);
        showCount();
        if (saveWhenDone && pack.length > 0) savePack();
        saveWhenDone = false;
      },
      retry: generate,
    });
  };

  bindAll(store, { "par-from": "from", "par-to": "to", "level-count": "each", seed: "seed" });
  byId("levels-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    generate();
  };
  // A click that ends the typing in a field is for the pack that the field asks for.
  save.onclick = () => {
    if (!task.running && pack.length > 0) return savePack();
    saveWhenDone = true;
    if (!task.running) generate();
  };
  return () => (session.puzzle.cells.length <= QUICK_CELLS ? generate() : reset());
}

/**
 * @param {Puzzle} puzzle
 * @param {Design} design
 */
function levelsJob(puzzle, { from, to, each, seed }) {
  if (to < from) throw new Failure({ error: `the pars run from ${from} to ${to}; put the smaller one first` });
  return { ...outlineJob(puzzle), presses: to > from ? `${from}..${to}` : `${from}`, count: each, seed };
}
