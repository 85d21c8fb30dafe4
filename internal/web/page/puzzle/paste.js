// The dialog that reads a puzzle from text.

import * as api from "../lib/api.js";
import { button, byId, element, input, textArea, toast } from "../lib/dom.js";
import { onText } from "../lib/import.js";
import { Task } from "../lib/task.js";
import { reason } from "../lib/words.js";
import { UNWIRED, fromLevel, recolored, resized } from "./puzzle.js";

/** @import { Level } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function setUpPaste(session) {
  const dialog = byId("paste", HTMLDialogElement);
  const text = textArea("paste-text");
  const task = new Task("read", element("paste-status"));
  const open = (pasted = "") => {
    task.cancel();
    text.value = pasted;
    input("paste-colors").valueAsNumber = session.puzzle.colors;
    dialog.showModal();
  };
  const read = () => {
    const job = jobFor(text.value);
    task.run(
      // A batch would take the rows of a double-spaced board for boards, so one board is tried first.
      () => ("colors" in job ? asBatchIfRefused(job) : job),
      (/** @type {Level[]} */ levels) => {
        if (levels.length === 0) return;
        dialog.close();
        try {
          adopt(session, levels[0], "colors" in job);
          if (levels.length > 1) toast(`That is the first of ${levels.length} boards. The Design view groups many.`);
        } catch (thrown) {
          toast(reason(thrown));
        }
      },
    );
  };

  button("open-paste").onclick = () => open();
  button("paste-cancel").onclick = () => dialog.close();
  byId("paste-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    read();
  };
  onText(element("puzzle"), (pasted) => {
    open(pasted);
    read();
  });
}

/** @param {api.Job} job */
function asBatchIfRefused(job) {
  return api.run("read", job).then(
    () => job,
    () => ({ ...job, batch: true }),
  );
}

/** @param {string} text */
function jobFor(text) {
  // An ID may come as the address of Tatham's web page, where it follows the "#".
  const tatham = /(?:^|#)(\d+x\d+\w*:\S*)$/i.exec(text.trim());
  if (tatham) return { tatham: tatham[1] };
  if (/^\s*\{/.test(text) && /"start"\s*:/.test(text)) return { puzzle: text.trim() };
  if (/^\s*\{/.test(text) && /"rules"\s*:/.test(text)) return { board: text, batch: true };
  return {
    board: text,
    colors: input("paste-colors").valueAsNumber,
    symbols: input("paste-symbols").value || undefined,
  };
}

/**
 * @param {Session} session
 * @param {Level} level
 * @param {boolean} plain whether the text was only a board, which keeps the rules in use
 */
function adopt(session, level, plain) {
  const read = fromLevel(level);
  const { puzzle } = session;
  const sameSize = read.rows === puzzle.rows && read.cols === puzzle.cols;
  // A wiring means nothing on a board of another size.
  const fitted = sameSize ? puzzle : resized({ ...puzzle, ...(puzzle.switches && UNWIRED) }, read.rows, read.cols);
  session.edit(plain ? { ...recolored(fitted, read.colors), cells: read.cells } : read);
}
