// Grouping many boards by which can be turned into each other.

import { thumbnail } from "../board/thumbnail.js";
import * as api from "../lib/api.js";
import { CommandBox } from "../lib/command.js";
import { button, element, make, makeButton, textArea } from "../lib/dom.js";
import { MadeFile } from "../lib/export.js";
import { Failure } from "../lib/failure.js";
import { bindTyping, selectLine } from "../lib/fields.js";
import { Task } from "../lib/task.js";
import { count, number } from "../lib/words.js";
import { gridText, movesJob } from "../puzzle/jobs.js";
import { DEFAULTS } from "../puzzle/puzzle.js";
import { hasOwnRules } from "./pack.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Level } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */
/** @import { Design } from "./design.js" */

const FILE_NAME = "boards.txt";
const SHOWN_CLASSES = 30;
const SHOWN_MEMBERS = 16;

/**
 * @param {Session} session
 * @param {Store<Design>} store
 * @returns {() => void} to be called when the rules or the boards have changed
 */
export function setUpClasses(session, store) {
  const task = new Task("classify", element("classes-status"));
  const command = new CommandBox(element("classes-command"));
  const [text, list] = [textArea("class-boards"), element("class-list")];

  bindTyping(
    store,
    text,
    ({ boards }) => boards,
    (boards, continued) => store.change({ boards }, { continued }),
  );
  button("random-boards").onclick = () => {
    const { puzzle } = session;
    const random = () => puzzle.cells.map((cell) => (cell === null ? null : Math.floor(Math.random() * puzzle.colors)));
    const boards = Array.from({ length: 12 }, () => gridText(random(), puzzle)).join("\n\n");
    store.change({ boards }, { notice: store.doc.boards ? "Random boards replace the ones before." : "" });
  };

  return () => {
    const { boards } = store.doc;
    task.cancel();
    command.show(null);
    list.replaceChildren();
    if (!boards.trim()) return;
    const file = new MadeFile([boards], FILE_NAME);
    // Level lines bring their own rules.
    const rules = hasOwnRules(boards) ? {} : movesJob(session.puzzle);
    /** @type {Level[]} */
    let levels = [];
    task.run({
      delay: 250,
      job: async () => {
        // The pictures need the boards, and whatever is wrong with them classify reports too.
        levels = [];
        const listen = (/** @type {string} */ name, /** @type {Level} */ level) =>
          name === "result" && levels.push(level);
        await api.run("read", { file, ...rules, batch: true }, { listen }).catch(() => null);
        return { files: [file], ...rules };
      },
      explain: (error) => blamingBoard(error, levels.length + 1),
      finished: ({ results: [found], command: line, error }) => {
        command.show(line);
        if (found) list.replaceChildren(...groups(found, levels));
        if (found && hasOwnRules(boards)) list.prepend(make("p", {}, "These levels are grouped under their own rules."));
        if (!(error instanceof Failure && error.line)) return;
        const select = () => selectLine(text, Number(error.line));
        list.append(makeButton(`Go to line ${error.line}`, select));
        // To select a line while the user types would have the next key replace it.
        if (document.activeElement !== text) select();
      },
    });
  };
}

/**
 * The file that the engine names is none that the user knows.
 * @param {Error} error
 * @param {number} board the first that couldn't be read, from 1
 */
function blamingBoard(error, board) {
  if (!(error instanceof Failure)) return error;
  const named = (/** @type {string} */ text) =>
    text.replace(`${FILE_NAME}: `, error.line ? `Board ${number(board)}, ` : "").replaceAll(FILE_NAME, "the text");
  const wording = error.wording?.map((part) => (typeof part === "string" ? named(part) : part));
  return Object.assign(new Failure({ error: named(error.message), wording }), { temporary: error.temporary });
}

/**
 * Shows the largest classes first, since they hold the pairs.
 * @param {{boards: number, classes: number, pairs: number, class_of: number[]}} found
 * @param {Level[]} levels
 */
function groups({ boards, classes, pairs, class_of: classOf }, levels) {
  /** @type {number[][]} */
  const members = Array.from({ length: classes }, () => []);
  classOf.forEach((group, board) => members[group].push(board));
  members.sort((one, other) => other.length - one.length);
  const tile = (/** @type {number} */ index) => {
    const { board, name, rules } = levels[index] ?? { board: [[null]] };
    const { colors, indents, graph } = { ...DEFAULTS, ...rules };
    const scene = { rows: board.length, cols: board[0].length, cells: board.flat(), colors, indents, graph };
    return make("div", { className: "tile" }, thumbnail(scene, 64, ""), name || `Board ${index + 1}`);
  };
  const sections = members.slice(0, SHOWN_CLASSES).map((indexes) => {
    const cut = indexes.length > SHOWN_MEMBERS ? `, of which the first ${SHOWN_MEMBERS} are shown` : "";
    const tiles = make("div", { className: "tiles" }, ...indexes.slice(0, SHOWN_MEMBERS).map(tile));
    return make("section", {}, make("h3", {}, `A class of ${count(indexes.length, "board")}${cut}`), tiles);
  });
  const cut = classes > SHOWN_CLASSES ? ` The ${SHOWN_CLASSES} largest classes are shown.` : "";
  const summary = `${count(boards, "board")} in ${count(classes, "class")}: ${count(pairs, "pair")} can be turned`;
  return [make("p", {}, `${summary} into each other.${cut}`), ...sections];
}
