// The board in the middle of the page: it shows the session, and turns touches into presses and edits.

import { Board } from "../board/board.js";
import { stampScene, thumbnail } from "../board/thumbnail.js";
import { addZoom } from "../board/zoom.js";
import { canvas, element, input, make, onNumber, refill, toast } from "../lib/dom.js";
import { count, letter, position } from "../lib/words.js";
import { certificateMarks, pressMarks } from "./answer.js";
import { effectOf, switchName } from "./moves.js";
import { hasPanel } from "./puzzle.js";
import { TOOLS, targetOf } from "./tools.js";
import { chosenSwitch } from "./wiring.js";

/** @import { Mark, Scene } from "../board/draw.js" */
/** @import { Move } from "./moves.js" */
/** @import { Session } from "./session.js" */

const MEANINGS = { ring: "to be pressed", diamond: "in the proof", square: "wired", cross: "anchor" };

export class Stage {
  /** Which of the answer's certificates is drawn. */
  certificate = 0;

  #session;
  #board;
  #tool = "play";
  #picture = 0;
  /** @type {number | null} */
  #strokeValue = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{move: Move, cells: unknown} | null} the hint lasts while the board is the same */
  #hint = null;
  /** @type {number | null} */
  #pointedSwitch = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#board = new Board(canvas("board"), {
      touch: (cells, first) => this.#touch(cells, first),
      describe: (cell) => this.#describe(cell),
      reach: (cell) =>
        this.#tool === "play" && !hasPanel(session.state.puzzle)
          ? this.#reach({ at: cell, stamp: this.#picture })
          : [cell],
    });
    addZoom(this.#board.view, canvas("board"), element("board-zoom"));
    for (const tool of ["play", ...Object.keys(TOOLS)]) input(`tool-${tool}`).onchange = () => this.useTool(tool);
    input("show-solution").addEventListener("change", () => this.show());
    onNumber(input("price"));
    session.watch(() => this.show());
  }

  /** @param {string} tool */
  useTool(tool) {
    this.#tool = tool;
    this.show();
  }

  /** @param {number} picture counts on from the first after the last */
  usePicture(picture = this.#picture + 1) {
    this.#picture = picture % (this.#session.stamps.pictures.length || 1);
    this.show();
  }

  /** @param {Move} move */
  pointOut(move) {
    this.#hint = { move, cells: this.#session.state.cells };
    this.#tool = "play";
    this.usePicture(move.stamp);
  }

  /**
   * Frames a cell for as long as the pointer or the focus is on a button that names it.
   * @param {HTMLButtonElement} button
   * @param {number} cell
   */
  tie(button, cell) {
    button.onpointerenter = button.onfocus = () => this.#board.single(cell);
    button.onpointerleave = button.onblur = () => this.#board.single(null);
    return button;
  }

  /** @param {number} color for the cell under the cursor */
  type(color) {
    const { puzzle } = this.#session;
    if (!["paint", "goal"].includes(this.#tool) || color >= puzzle.colors) return;
    this.#session.edit(TOOLS[this.#tool].set(puzzle, [this.#board.cursor], color));
    this.#board.announceCursor();
  }

  show() {
    const { puzzle, cells } = this.#session.state;
    const { pictures } = this.#session.stamps;
    if (TOOLS[this.#tool]?.suits?.(puzzle) === false) this.#tool = "play";
    if (this.#hint?.cells !== cells) this.#hint = null;
    if (pictures.length > 0 && this.#picture >= pictures.length) this.#picture = 0;
    canvas("board").style.aspectRatio = String(Math.min(Math.max(puzzle.cols / puzzle.rows, 0.8), 4));
    this.#drawBoard();
    this.#board.view.painting = this.#tool !== "play";
    this.#board.hint(this.#hint && !hasPanel(puzzle) ? this.#hint.move.at : null);
    element("board-zoom").hidden = !this.#board.view.zoomable;
    this.#showTools();
    refill(
      element("pictures"),
      pictures.length > 1 && this.#tool === "play" ? pictures.map((_, index) => this.#pictureButton(index)) : [],
    );
    refill(
      element("panel"),
      puzzle.switches && !puzzle.onCells ? puzzle.switches.map((_, index) => this.#switchButton(index)) : [],
    );
  }

  #showTools() {
    const { puzzle } = this.#session.state;
    for (const [name, tool] of Object.entries(TOOLS)) input(`tool-${name}`).disabled = tool.suits?.(puzzle) === false;
    input(`tool-${this.#tool}`).checked = true;
    input("brush").max = String(puzzle.colors - 1);
    element("brush-field").hidden = puzzle.colors === 2 || !["paint", "goal"].includes(this.#tool);
    element("price-field").hidden = this.#tool !== "costs";
    const playing = hasPanel(puzzle) ? "Press the switches below the board." : "Click a cell to press it.";
    const wiring = this.#tool === "wires" ? ` Now wiring: ${switchName(puzzle, chosenSwitch())}.` : "";
    element("tool-help").textContent = (TOOLS[this.#tool]?.help ?? playing) + wiring;
  }

  #drawBoard() {
    const { puzzle } = this.#session;
    const { costs } = puzzle;
    const note = costs && !hasPanel(puzzle) ? (/** @type {number} */ cell) => String(costs[cell]) : undefined;
    this.#scene =
      this.#tool === "goal"
        ? { ...puzzle, cells: targetOf(puzzle), holeSign: "?" }
        : { ...puzzle, note, marks: this.#marks() };
    this.#board.show(this.#scene);
  }

  /** @returns {Map<number, Mark> | undefined} */
  #marks() {
    const { puzzle, answer } = this.#session.state;
    const wired = puzzle.switches?.[this.#tool === "wires" ? chosenSwitch() : (this.#pointedSwitch ?? -1)];
    if (wired) return wireMarks(wired.cells);
    const certificate = answer?.certificates[this.certificate];
    if (certificate) return certificateMarks(certificate, puzzle);
    return hasPanel(puzzle) ? undefined : pressMarks(this.#shownMoves(), this.#session.stamps.pictures.length > 1);
  }

  #shownMoves() {
    return (input("show-solution").checked && this.#session.state.answer?.moves) || [];
  }

  /** @param {number} index */
  #pictureButton(index) {
    const picture = thumbnail(stampScene(this.#session.stamps.pictures[index]), 36, "");
    const properties = {
      ariaLabel: `Stamp ${letter(index)}`,
      ariaPressed: String(index === this.#picture),
      onclick: () => this.usePicture(index),
    };
    return make("button", { type: "button", ...properties }, picture, letter(index));
  }

  /** @param {number} index */
  #switchButton(index) {
    const times = this.#shownMoves().find(({ at }) => at === index)?.times;
    const { puzzle } = this.#session.state;
    const changed = puzzle.switches?.[index].cells
      .slice(0, 20)
      .map((cell) => position(cell, puzzle.cols))
      .join("; ");
    const made = make(
      "button",
      { type: "button", title: `Changes ${changed || "nothing"}` },
      switchName(puzzle, index),
    );
    if (times)
      made.append(
        make(
          "span",
          { className: "ring", role: "img", ariaLabel: `press ${count(times, "time")}` },
          times > 1 ? `×${times}` : "",
        ),
      );
    made.classList.toggle("hinted", this.#hint?.move.at === index);
    const point = (/** @type {number | null} */ pointed) => {
      this.#pointedSwitch = pointed;
      this.#drawBoard();
    };
    made.onclick = () => this.#session.press({ at: index, stamp: 0 });
    made.onpointerenter = () => point(index);
    made.onfocus = () => made.matches(":focus-visible") && point(index);
    made.onpointerleave = made.onblur = () => point(null);
    return made;
  }

  /** @param {Move} move */
  #reach(move) {
    return effectOf(this.#session.state.puzzle, this.#session.stamps.pictures, move)?.map(([cell]) => cell) ?? [];
  }

  /**
   * @param {number[]} cells
   * @param {boolean} first
   */
  #touch(cells, first) {
    const [cell] = cells;
    const { puzzle } = this.#session;
    const tool = TOOLS[this.#tool];
    if (tool) {
      if (first) this.#strokeValue = tool.valueFor(puzzle, cell);
      this.#session.edit(tool.set(puzzle, cells, this.#strokeValue), !first);
    } else if (hasPanel(puzzle)) {
      toast("These cells change only by their switches.");
    } else if (!puzzle.switches && this.#session.stamps.pictures.length === 0) {
      toast("The stamps haven't come from the server.");
    } else if (!this.#session.press({ at: cell, stamp: this.#picture }) && puzzle.cells[cell] !== null) {
      toast(puzzle.locked?.[cell] ? "That cell is locked." : "The stamp doesn't fit there.");
    }
  }

  /** @param {number} cell */
  #describe(cell) {
    const { puzzle } = this.#session.state;
    const color = this.#scene?.cells[cell] ?? null;
    const mark = this.#scene?.marks?.get(cell);
    const none = this.#tool === "goal" ? "any colour" : "hole";
    return [
      color === null ? none : puzzle.colors > 2 ? `colour ${color}` : color ? "lit" : "off",
      puzzle.locked?.[cell] && "locked",
      this.#scene?.note && `costs ${this.#scene.note(cell)}`,
      mark && `${MEANINGS[mark.shape]} ${mark.text ?? ""}`.trim(),
    ]
      .filter(Boolean)
      .join(", ");
  }
}

/**
 * @param {number[]} cells a cell that is listed twice advances twice
 * @returns {Map<number, Mark>}
 */
function wireMarks(cells) {
  return new Map(
    cells.map((cell) => [cell, { shape: "square", text: `+${cells.filter((other) => other === cell).length}` }]),
  );
}
