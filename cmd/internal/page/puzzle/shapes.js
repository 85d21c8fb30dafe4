// The form for the stamps or the pieces.

import { StampEditor } from "../board/stamp-editor.js";
import { button, canvas, element, select, setText, showButtons } from "../lib/dom.js";
import { bindRule } from "./rules.js";

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

/** These reach across the board, so they exist only where the edges clip. */
const WHOLE_LINES = ["rowcol", "row", "col"];

/** @param {Puzzle} puzzle */
const shapesOf = ({ pieces, stamps }) => pieces ?? stamps;

/**
 * @param {Puzzle} puzzle
 * @param {string[]} shapes
 * @returns {Partial<Puzzle>}
 */
function withShapes(puzzle, shapes) {
  if (shapes.length === 0) return {};
  if (puzzle.pieces) return { pieces: shapes };
  return { stamps: shapes, edge: shapes.some((shape) => WHOLE_LINES.includes(shape)) ? "clip" : puzzle.edge };
}

/** @param {Session} session */
export function setUpShapes(session) {
  let chosen = 0;
  const names = select("stamp-name");
  const change = (/** @type {(shapes: string[]) => string[]} */ edit) =>
    session.changeRules((puzzle) => withShapes(puzzle, edit(shapesOf(puzzle))));
  const editor = new StampEditor(canvas("stamp-editor"), (picture) => change((shapes) => shapes.with(chosen, picture)));
  names.onchange = () => change((shapes) => shapes.with(chosen, names.value));
  button("add-stamp").onclick = () => {
    chosen = shapesOf(session.puzzle).length;
    change((shapes) => [...shapes, session.puzzle.pieces ? "#" : "diagonal"]);
  };
  button("remove-stamp").onclick = () => change((shapes) => shapes.toSpliced(chosen, 1));
  const linesOf = (/** @type {string} */ text) =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  bindRule(
    session,
    "stamp-text",
    (puzzle) => shapesOf(puzzle).join("\n"),
    (puzzle, text) => withShapes(puzzle, linesOf(text)),
  );

  const show = () => {
    const { puzzle } = session.position;
    const shapes = shapesOf(puzzle);
    chosen = Math.min(chosen, shapes.length - 1);
    names.value = shapes[chosen];
    if (names.selectedIndex < 0) names.value = "";
    editor.largestAmount = puzzle.colors - 1;
    editor.marksAnchor = !puzzle.pieces;
    editor.show(session.stamps.shapes[chosen] ?? []);
    element("edge-field").hidden = puzzle.pieces !== null;
    button("remove-stamp").hidden = shapes.length === 1;
    showButtons(element("stamp-tabs"), shapes.length > 1 ? shapes : [], (tab, _, index) => {
      setText(tab, String(index + 1));
      tab.ariaLabel = `Edit shape ${index + 1}`;
      tab.ariaPressed = String(index === chosen);
      tab.onclick = () => {
        chosen = index;
        show();
      };
    });
  };
  session.watch(show);
}
