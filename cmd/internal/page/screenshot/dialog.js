// The dialog that makes a board of a screenshot.

import { Board } from "../board/board.js";
import { button, byId, canvas, dialog, element, input, make, showButtons } from "../lib/dom.js";
import { keepWhole } from "../lib/fields.js";
import { chooseFiles } from "../lib/import.js";
import { position } from "../lib/words.js";
import { DEFAULTS } from "../puzzle/puzzle.js";
import { Framer } from "./framer.js";
import { cellColors, sortIntoStates } from "./states.js";

/** @import { Session } from "../puzzle/session.js" */
/** @import { RGB } from "./states.js" */

const SIZES = /** @type {const} */ (["rows", "cols", "colors"]);

/** @param {File} file */
export const isPicture = (file) => /^image\/(png|jpeg|webp|gif|bmp|avif|heic)$/.test(file.type);

/**
 * @param {Session} session
 * @returns {(file: File) => Promise<void>} opens the dialog on a picture
 */
export function setUpScreenshot(session) {
  const box = dialog("screenshot");
  const read = { rows: 1, cols: 1, colors: 2, cells: [0] };
  /** @type {(RGB | undefined)[]} */
  let swatches = [];

  const show = () => {
    board.show({ ...read });
    showButtons(element("screenshot-states"), swatches, (chip, color, state) => {
      const swatch = make("span", { className: "swatch" });
      swatch.style.background = color ? `rgb(${color.join(" ")})` : "";
      chip.replaceChildren(swatch, String(state));
      chip.ariaLabel = `Colour ${state}: swap it with the one before`;
      chip.onclick = () => swap(state, (state + read.colors - 1) % read.colors);
    });
  };
  const swap = (/** @type {number} */ one, /** @type {number} */ other) => {
    read.cells = read.cells.map((state) => ({ [one]: other, [other]: one })[state] ?? state);
    swatches = swatches.with(one, swatches[other]).with(other, swatches[one]);
    show();
  };
  const sort = () => {
    for (const size of SIZES) read[size] = input(`screenshot-${size}`).valueAsNumber;
    const { states, centers } = sortIntoStates(
      cellColors(framer.picture, framer.frame, read.rows, read.cols),
      read.colors,
    );
    read.cells = states;
    swatches = Array.from({ length: read.colors }, (_, state) => centers[state]);
    framer.draw(read.rows, read.cols);
    show();
  };
  const framer = new Framer(canvas("screenshot-picture"), sort);
  const board = new Board(canvas("screenshot-board"), {
    touch: ([cell]) => {
      read.cells = read.cells.with(cell, (read.cells[cell] + 1) % read.colors);
      show();
    },
    describe: (cell) => `${position(cell, read.cols)}: colour ${read.cells[cell]}`,
  });

  for (const size of SIZES) keepWhole(input(`screenshot-${size}`), sort);
  button("open-screenshot").onclick = () => chooseFiles("image/*");
  button("screenshot-cancel").onclick = () => box.close();
  byId("screenshot-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    box.close();
    session.enter({ ...DEFAULTS, ...read }, true);
  };
  return async (file) => {
    const bitmap = await createImageBitmap(file).catch(() => {
      throw new Error(`${file.name} is no picture that this browser can show`);
    });
    framer.load(bitmap);
    for (const size of SIZES) {
      const field = input(`screenshot-${size}`);
      field.defaultValue = String(Math.min(session.puzzle[size], Number(field.max)));
      field.value = field.defaultValue;
    }
    box.showModal();
    sort();
  };
}
