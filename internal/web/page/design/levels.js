// Generating a pack of levels.

import { boardScene, thumbnail } from "../board/thumbnail.js";
import { button, byId, element, input, make } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { Task } from "../lib/task.js";
import { count } from "../lib/words.js";
import { outlineJob } from "../puzzle/jobs.js";
import { fromLevel } from "../puzzle/puzzle.js";

/** @import { Level, Puzzle } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */

const SHOWN = 120;

/**
 * @param {Session} session
 * @param {(puzzle: Puzzle) => void} play
 * @returns {() => void} to be called when the rules have changed
 */
export function setUpLevels(session, play) {
  const task = new Task("generate", element("levels-status"), element("levels-command"));
  const [list, save] = [element("level-list"), button("save-pack")];
  /** @type {Level[]} */
  let pack = [];

  const reset = () => {
    task.clear();
    pack = [];
    list.replaceChildren();
    save.hidden = true;
  };
  /** @param {Level} level */
  const add = (level) => {
    pack.push(level);
    save.hidden = false;
    save.textContent = `Download ${count(pack.length, "level")}`;
    if (pack.length > SHOWN) return;
    const picture = thumbnail(boardScene(level.board, level.rules?.colors ?? 2), 84, "");
    const properties = {
      ariaLabel: `Play level ${level.name}, par ${level.presses}`,
      onclick: () => play(fromLevel(level)),
    };
    list.append(make("button", { type: "button", className: "tile", ...properties }, picture, `Par ${level.presses}`));
  };
  const generate = () => {
    reset();
    const [from, to, each, seed] = ["par-from", "par-to", "level-count", "seed"].map((id) => input(id).valueAsNumber);
    const job = { ...outlineJob(session.puzzle), presses: to > from ? `${from}..${to}` : `${from}`, count: each, seed };
    task.run(
      () => job,
      () => {},
      { listen: (name, level) => name === "result" && add(level) },
    );
  };

  byId("levels-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    generate();
  };
  save.onclick = () =>
    download(
      new File(
        pack.map((level) => `${JSON.stringify(level)}\n`),
        "pack.jsonl",
      ),
    );
  // Small boards are quick enough to show a first pack unasked.
  return () => (session.puzzle.cells.length <= 49 ? generate() : reset());
}
