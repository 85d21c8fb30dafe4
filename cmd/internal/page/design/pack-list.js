// The card that shows the pack, with the engine's check of each level.

import { CommandBox } from "../lib/command.js";
import { button, element, make, makeButton, setText, setUsable } from "../lib/dom.js";
import { download } from "../lib/export.js";
import { Task } from "../lib/task.js";
import { count } from "../lib/words.js";
import { fromLevel } from "../puzzle/puzzle.js";
import { packFile } from "./pack.js";
import { MOST_TILES, levelTile } from "./tiles.js";

/** @import { Level } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */
/** @import { Pack } from "./pack.js" */
/** @import { Play } from "./tiles.js" */

/** @typedef {{status: string, presses?: number, par_check?: string, same_as?: number}} Check */

/**
 * @param {Session} session
 * @param {Pack} pack
 * @param {Play} play
 * @returns {() => void} to be called when the pack has changed
 */
export function setUpPackList(session, pack, play) {
  const task = new Task("solve", element("pack-status"));
  const command = new CommandBox(element("pack-command"));
  const list = element("pack-list");
  /** @type {Check[]} */
  let checks = [];
  /** @type {string[]} the board and the rules that each tile shows */
  let drawn = [];

  /** @type {(level: Level, index: number) => HTMLElement} */
  const tileOf = (level, index) => {
    const name = make("input", { type: "text", maxLength: 60, placeholder: `Level ${index + 1}` });
    name.ariaLabel = `The name of level ${index + 1}`;
    name.onchange = () => pack.rename(index, name.value.trim());
    const reroll = () => pack.reroll(index, checks[index]?.presses ?? level.presses ?? 1);
    /** @type {[string, string, () => void][]} */
    const actions = [
      ["←", "Move it earlier", () => pack.move(index, index - 1)],
      ["→", "Move it later", () => pack.move(index, index + 1)],
      ["↻", "Another board with this par", reroll],
      ["✕", "Drop it", () => pack.drop(index)],
    ];
    const buttons = actions.map(([sign, title, act]) => makeButton(sign, act, { title, ariaLabel: `Level ${index + 1}: ${title}` }));
    return levelTile(level, play, name, make("p"), make("div", { className: "chips" }, ...buttons));
  };

  /** A tile that stays is used again: to replace it would lose the click that ends the typing of a name. */
  const showTiles = (/** @type {Level[]} */ levels) => {
    const keys = levels.map(({ board, rules }) => JSON.stringify([board, rules]));
    while (list.children.length > levels.length) list.lastElementChild?.remove();
    levels.forEach((level, index) => {
      if (index >= list.children.length) list.append(tileOf(level, index));
      else if (keys[index] !== drawn[index]) list.children[index].replaceWith(tileOf(level, index));
      const tile = list.children[index];
      Object.assign(tile.querySelector("input") ?? {}, { value: level.name ?? "" });
      const fault = checks[index] ? faultOf(level, checks[index]) : "";
      const par = `Par ${level.presses ?? checks[index]?.presses ?? "…"}`;
      Object.assign(tile.querySelector("p") ?? {}, { textContent: fault || par, className: fault ? "fault" : "" });
    });
    drawn = keys;
  };

  button("add-drawn").onclick = () => pack.addDrawn(session.position.puzzle);
  button("play-pack").onclick = () => pack.levels[0] && play(fromLevel(pack.levels[0]));
  button("save-pack").onclick = () => {
    const named = pack.levels.map((level, index) => ({ ...level, name: level.name ?? String(index + 1) }));
    if (named.length > 0) download(packFile(named));
  };

  return () => {
    const { levels } = pack;
    const show = (/** @type {string} */ summary) => {
      showTiles(levels.slice(0, MOST_TILES));
      setText(element("pack-summary"), summary + (levels.length > MOST_TILES ? ` The first ${MOST_TILES} are shown.` : ""));
    };
    checks = [];
    task.cancel();
    command.show(null);
    for (const id of ["play-pack", "save-pack"]) setUsable(button(id), levels.length);
    if (levels.length === 0) return show("It is empty. Keep some of the new boards, add one that you drew, or open a pack.");
    show(`${count(levels.length, "level")}.`);
    task.run({
      job: () => ({ file: packFile(levels), batch: true, distinct: true, summary: true }),
      finished: ({ results, stopped, command: line }) => {
        checks = results;
        command.show(line);
        if (stopped || results.length < levels.length) return show(`${count(levels.length, "level")}, not all checked.`);
        const faults = levels.filter((level, index) => faultOf(level, checks[index])).length;
        show(`${count(levels.length, "level")}: ${faults ? `${faults} with a fault` : "every par is proved, and no board repeats"}.`);
      },
    });
  };
}

/**
 * @param {Level} level
 * @param {Check} check
 */
function faultOf(level, { status, presses, par_check: parCheck, same_as: sameAs }) {
  if (status === "impossible") return "It can't be solved";
  if (parCheck === "wrong") return `It takes ${presses}, not ${level.presses}`;
  if (status !== "optimal") return "Its par is not proved";
  return sameAs === undefined ? "" : `It repeats level ${sameAs + 1}`;
}
