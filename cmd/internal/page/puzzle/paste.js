// The dialog that reads a puzzle from text.

import * as api from "../lib/api.js";
import { button, byId, dialog, element, input, select, setText, showButtons, textArea, toast } from "../lib/dom.js";
import { Failure } from "../lib/failure.js";
import { selectLine } from "../lib/fields.js";
import { linkIn } from "../lib/link.js";
import { Task } from "../lib/task.js";
import { reason } from "../lib/words.js";
import { graphText } from "./jobs.js";
import { offersFor } from "./offers.js";
import { fromLevel, outlineKind } from "./puzzle.js";

/** @import { Router } from "../lib/router.js" */
/** @import { Outcome } from "../lib/task.js" */
/** @import { Offer } from "./offers.js" */
/** @import { Session } from "./session.js" */

/** @type {Record<string, {help: string, example: string}>} */
const FORMS = {
  square: {
    help: "Rows of digits or letters, a level line, a wiring or counters in JSON, a link, or a game ID of Simon Tatham's Flip.",
    example: "bwwb\nbbwb\nbwwb\nbwww",
  },
  hex: {
    help: "A space between cells. Each space before a row shifts it by half a cell.",
    example: " 1 0\n0 1 1\n 1 0",
  },
  graph: { help: "A line is an edge, or gives a node its colour. Nodes start at colour 1.", example: "A B\nB C\nC=0" },
};

/**
 * @param {Session} session
 * @param {Router} router
 * @returns {(text: string) => void} reads a text, and shows the dialog only if that takes a while or fails
 */
export function setUpPaste(session, router) {
  const [box, text, outline] = [dialog("paste"), textArea("paste-text"), select("paste-outline")];
  const task = new Task("read", element("paste-status"));
  const showForm = () => {
    setText(element("paste-help"), FORMS[outline.value].help);
    text.placeholder = FORMS[outline.value].example;
    element("paste-symbols-field").hidden = outline.value === "graph";
    element("paste-header-field").hidden = outline.value !== "graph";
  };
  /** @param {Offer[]} offers */
  const showOffers = (offers) =>
    showButtons(element("paste-offers"), offers, (offered, { label, fields }) => {
      setText(offered, label);
      offered.onclick = () => {
        for (const [id, value] of Object.entries(fields)) Object.assign(element(`paste-${id}`), { value });
        showForm();
        read();
      };
    });
  const open = (pasted = "") => {
    const kind = outlineKind(session.puzzle);
    task.cancel();
    text.value = pasted;
    outline.value = kind in FORMS ? kind : "square";
    input("paste-colors").valueAsNumber = session.puzzle.colors;
    input("paste-symbols").value = select("paste-header").value = "";
    showOffers([]);
    showForm();
    box.showModal();
  };
  const read = () => {
    const link = linkIn(text.value);
    if (link) {
      box.close();
      return router.open(link);
    }
    const job = jobFor(text.value, outline.value);
    const finished = (/** @type {Outcome} */ { results, error }) => {
      if (error instanceof Failure && error.line) selectLine(text, error.line);
      showOffers(error && "board" in job ? offersFor(text.value, Number(job.colors)) : []);
      if (error || results.length === 0) return;
      box.close();
      adopt(session, results, "colors" in job);
    };
    // A batch would take the rows of a double-spaced board for boards, so one board is tried first.
    task.run({ job: () => ("colors" in job && "board" in job ? asBatchIfRefused(job) : job), finished });
  };

  outline.onchange = showForm;
  box.onclose = () => box.open || task.cancel();
  button("open-paste").onclick = () => open();
  button("edit-graph").onclick = () => {
    const { graph, cells } = session.position.puzzle;
    open(graph ? graphText(graph, cells) : "");
  };
  button("paste-cancel").onclick = () => box.close();
  byId("paste-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    read();
  };
  return (pasted) => {
    open(pasted);
    read();
  };
}

/** @param {api.Job} job */
function asBatchIfRefused(job) {
  return api.run("read", job).then(
    () => job,
    () => ({ ...job, batch: true }),
  );
}

/**
 * @param {string} text
 * @param {string} outline
 * @returns {api.Job} with `colors` for a bare board, which brings no rules
 */
function jobFor(text, outline) {
  // An ID may come as the address of Tatham's web page, where it follows the "#".
  const tatham = /(?:^|#)(\d+x\d+\w*:\S*)$/i.exec(text.trim());
  if (tatham) return { tatham: tatham[1] };
  if (/^\s*\{/.test(text) && /"rules"\s*:/.test(text)) return { board: text, batch: true };
  if (/^\s*\{/.test(text) && /"(start|buttons)"\s*:/.test(text)) return { puzzle: text.trim() };
  const colors = input("paste-colors").valueAsNumber;
  const header = select("paste-header").value;
  if (outline === "graph") return { graph: `${text}\n`, colors, header: header ? header === "true" : undefined };
  return {
    board: text,
    colors,
    grid: outline === "hex" ? "hex" : undefined,
    symbols: input("paste-symbols").value || undefined,
  };
}

/**
 * @param {Session} session
 * @param {any[]} levels
 * @param {boolean} bare
 */
function adopt(session, levels, bare) {
  const more = levels.length > 1 ? `That is the first of ${levels.length} boards. The Design view groups many.` : "";
  try {
    session.enter(fromLevel(levels[0]), bare, more);
  } catch (thrown) {
    toast(reason(thrown));
  }
}
