// The dialog that makes a board of a screenshot.

import { Board } from "../board/board.js";
import { button, byId, canvas, dialog, element, input, select, setText, setUsable, showButtons } from "../lib/dom.js";
import { keepWhole } from "../lib/fields.js";
import { chooseFiles } from "../lib/import.js";
import { count, position } from "../lib/words.js";
import { DEFAULTS } from "../puzzle/puzzle.js";
import { Framer } from "./framer.js";
import { Reading, blankOutline } from "./reading.js";
import { MOST_STATES } from "./states.js";

/** @import { Session } from "../puzzle/session.js" */

const ORDERS = { arrows: "clockwise from up", digits: "lowest digit first", shades: "darkest first: tap one to move it up" };

/** @param {File} file */
export const isPicture = (file) => /^image\/(png|jpeg|webp|gif|bmp|avif|heic)$/.test(file.type);

/**
 * @param {Session} session
 * @returns {(file: File) => Promise<void>} opens the dialog on a picture
 */
export function setUpScreenshot(session) {
  const box = dialog("screenshot");
  const [rows, cols, colors] = ["rows", "cols", "colors"].map((name) => input(`screenshot-${name}`));
  const shape = select("screenshot-shape");
  /** @type {Reading} */
  let reading;
  /** @type {ReturnType<Reading["read"]>} */
  let read;
  const isBlank = () => read.board.cells.every((cell) => !cell);

  const show = () => {
    read = reading.read();
    const { board: shown, order, doubt } = read;
    board.show({ ...shown, hasArrows: order === "arrows" });
    framer.draw(reading.grid.frame, read.spots);
    rows.value = rows.defaultValue = String(shown.rows);
    cols.value = cols.defaultValue = String(shown.cols);
    colors.value = colors.defaultValue = String(shown.colors);
    cols.disabled = shown.indents !== null;
    shape.value = shown.indents ? (reading.grid.isTurned ? "columns" : "rows") : "square";
    setUsable(button("screenshot-use"), !isBlank());
    setText(element("screenshot-doubt"), isBlank() ? "No cell is lit, so there is nothing to solve." : doubt);
    setText(element("screenshot-found"), summaryOf(read, reading.grid.isTurned));
    showButtons(element("screenshot-states"), read.samples, (chip, spot, color) => {
      chip.replaceChildren(framer.swatch(spot), color === 0 && order === "shades" ? "off" : `colour ${color}`);
      chip.ariaLabel = `Colour ${color}: swap it with the one before`;
      chip.onclick = () => change(() => reading.swap(color, (color + shown.colors - 1) % shown.colors));
    });
  };
  const change = (/** @type {() => unknown} */ edit) => {
    edit();
    show();
  };
  const framer = new Framer(canvas("screenshot-picture"), (frame) => change(() => reading.changeGrid({ frame })));
  const board = new Board(canvas("screenshot-board"), {
    touch: ([cell]) => {
      const spot = read.spots[cell];
      if (spot) change(() => reading.correct(spot, (Number(read.board.cells[cell]) + 1) % read.board.colors));
    },
    describe: (cell) => `${position(cell, read.board.cols)}: colour ${read.board.cells[cell]}`,
  });
  const resize = () => {
    // A hexagon has an odd number of rows, so one row more means two.
    const isLonger = read.board.indents && rows.valueAsNumber === read.board.rows + 1;
    const outline = blankOutline(shape.value, rows.valueAsNumber + Number(isLonger), cols.valueAsNumber);
    change(() => reading.changeGrid({ outline, isTurned: shape.value === "columns" }));
  };

  for (const field of [rows, cols]) keepWhole(field, resize);
  shape.onchange = resize;
  colors.max = String(MOST_STATES);
  keepWhole(colors, () => change(() => (reading.givenColors = colors.valueAsNumber)));
  button("open-screenshot").onclick = () => chooseFiles("image/*");
  button("screenshot-cancel").onclick = () => box.close();
  byId("screenshot-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    if (isBlank()) return;
    box.close();
    session.enter({ ...DEFAULTS, ...read.board }, true);
  };
  return async (file) => {
    const bitmap = await createImageBitmap(file).catch(() => {
      throw new Error(`${file.name} is no picture that this browser can show`);
    });
    const within = (/** @type {number} */ value, /** @type {HTMLInputElement} */ field) => Math.min(value, Number(field.max));
    const { puzzle } = session;
    const game = { rows: within(puzzle.rows, rows), cols: within(puzzle.cols, cols), colors: within(puzzle.colors, colors) };
    reading = new Reading(framer.load(bitmap), game);
    box.showModal();
    show();
  };
}

/**
 * @param {ReturnType<Reading["read"]>} read
 * @param {boolean} isTurned
 */
function summaryOf({ board: { rows, cols, cells, colors, indents }, order }, isTurned) {
  const size = indents ? count(cells.filter((cell) => cell !== null).length, "hexagon") : `${rows} × ${cols} squares`;
  return `${size}${isTurned ? ", shown turned a quarter clockwise" : ""}. Tap a cell of the board to correct it. ` +
    `A press leads through these ${colors} colours, ${ORDERS[order]}.`;
}
