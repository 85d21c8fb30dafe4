// Grouping many boards by which can be turned into each other.

import { boardScene, thumbnail } from "../board/thumbnail.js";
import * as api from "../lib/api.js";
import { button, element, make, textArea } from "../lib/dom.js";
import { MadeFile } from "../lib/export.js";
import { onText } from "../lib/import.js";
import { Task } from "../lib/task.js";
import { count, number } from "../lib/words.js";
import { gridText, movesJob } from "../puzzle/jobs.js";

/** @import { Level } from "../puzzle/puzzle.js" */
/** @import { Session } from "../puzzle/session.js" */

const SHOWN_CLASSES = 30;
const SHOWN_MEMBERS = 16;

/**
 * @param {Session} session
 * @returns {() => void} to be called when the rules have changed
 */
export function setUpClasses(session) {
  const task = new Task("classify", element("classes-status"), element("classes-command"));
  const [text, list] = [textArea("class-boards"), element("class-list")];

  const classify = () => {
    list.replaceChildren();
    if (!text.value.trim()) return task.clear();
    const file = new MadeFile([text.value], "boards.txt");
    // Level lines bring their own rules.
    const rules = /"rules"\s*:/.test(text.value) ? {} : movesJob(session.puzzle);
    /** @type {Level[]} */
    let levels = [];
    const job = async () => {
      // The pictures need the boards, and whatever is wrong with them classify reports too.
      levels = await api
        .run("read", { file: file.name, colors: rules.colors, batch: true }, { files: [file] })
        .catch(() => []);
      return { files: [file.name], ...rules };
    };
    task.run(job, ([found]) => found && list.replaceChildren(...groups(found, levels)), { files: [file], delay: 250 });
  };

  text.oninput = classify;
  onText(element("design"), (pasted) => {
    text.value = pasted;
    text.scrollIntoView({ block: "center" });
    classify();
  });
  button("random-boards").onclick = () => {
    const { puzzle } = session;
    const random = () => puzzle.cells.map((cell) => (cell === null ? null : Math.floor(Math.random() * puzzle.colors)));
    text.value = Array.from({ length: 12 }, () => gridText(random(), puzzle)).join("\n\n");
    classify();
  };
  return classify;
}

/**
 * @param {{boards: number, classes: number, pairs: number, class_of: number[]}} found
 * @param {Level[]} levels
 */
function groups({ boards, classes, pairs, class_of: classOf }, levels) {
  /** @type {number[][]} */
  const members = Array.from({ length: Math.min(classes, SHOWN_CLASSES) }, () => []);
  classOf.forEach((group, board) => members[group]?.push(board));
  const tile = (/** @type {number} */ index) => {
    const level = levels[index];
    const picture = level ? thumbnail(boardScene(level.board, level.rules?.colors ?? 2), 64, "") : "";
    return make("div", { className: "tile" }, picture, level?.name || `Board ${index}`);
  };
  const sections = members.map((indexes, group) => {
    const heading = make("h3", {}, `Class ${group} · ${count(indexes.length, "board")}`);
    return make(
      "section",
      {},
      heading,
      make("div", { className: "tiles" }, ...indexes.slice(0, SHOWN_MEMBERS).map(tile)),
    );
  });
  const cut = classes > SHOWN_CLASSES ? ` The first ${number(SHOWN_CLASSES)} classes are shown.` : "";
  const summary = `${count(boards, "board")} in ${count(classes, "class")}: ${count(pairs, "pair")} can be turned into each other.${cut}`;
  return [make("p", {}, summary), ...sections];
}
