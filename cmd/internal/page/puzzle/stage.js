// The board in the middle of the page: it shows the session, and turns touches into presses and edits.

import { Board } from "../board/board.js";
import { drawRulers } from "../board/rulers.js";
import { addZoom } from "../board/zoom.js";
import { canvas, element, input, setText, toast } from "../lib/dom.js";
import { keepWhole } from "../lib/fields.js";
import { certificateMarks, pressMarks } from "./answer.js";
import { effectOf, oneStep, switchName } from "./moves.js";
import { piecesLeft } from "./position.js";
import { DEFAULTS, cellName, goalCells, hasPanel } from "./puzzle.js";
import { boardScene, effectMarks, goalScene } from "./scene.js";
import { TOOLS } from "./tools.js";
import { chosenSwitch } from "./wiring.js";

/** @import { Mark, Scene } from "../board/draw.js" */
/** @import { Move } from "./moves.js" */
/** @import { Position } from "./position.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Session } from "./session.js" */

const MEANINGS = { ring: "to be pressed", diamond: "in the proof", square: "wired", cross: "anchor" };

export class Stage {
  /** Which of the answer's certificates is drawn. */
  certificate = 0;
  tool = "play";
  /** The stamp or the piece to press with. */
  picture = 0;

  #session;
  #board;
  /** @type {(() => void)[]} */
  #watchers = [];
  /** @type {number | null} */
  #strokeValue = null;
  /** @type {number | null} */
  #firstOfPair = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{move: Move, position: Position} | null} */
  #hint = null;
  /** @type {number | null} */
  #pointedSwitch = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#board = new Board(canvas("board"), {
      touch: (cells, first) => (this.tool === "play" ? this.#press(cells[0]) : this.#edit(cells, first)),
      describe: (cell) => this.#describe(cell),
      reach: (cell) => this.#reach(cell),
      drawn: (scene, view) => drawRulers(canvas("rulers"), scene, view),
    });
    addZoom(this.#board.view, canvas("board"), element("board-zoom"));
    for (const tool of ["play", ...Object.keys(TOOLS)]) input(`tool-${tool}`).onchange = () => this.useTool(tool);
    keepWhole(input("price"));
    session.watch(() => this.show());
  }

  /** The move that has been pointed out, for as long as the position is the same. */
  get hint() {
    return this.#hint?.position === this.#session.position ? this.#hint.move : null;
  }

  /** 1, or -1 while presses turn backwards. */
  get direction() {
    return this.#session.puzzle.bothWays && input("backwards").checked ? -1 : 1;
  }

  /** @param {() => void} watcher is called now and whenever the stage is shown anew */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {string} tool */
  useTool(tool) {
    this.tool = tool;
    this.#firstOfPair = null;
    input(`tool-${tool}`).closest("details")?.setAttribute("open", "");
    this.show();
  }

  /** Lets taps enter a board while an example is shown, and play once the board is the user's. */
  useFirstTool() {
    const { entered, presses, puzzle } = this.#session.position;
    this.useTool(entered || presses > 0 || hasPanel(puzzle) ? "play" : "paint");
  }

  /** @param {number} picture counts on from the first after the last */
  usePicture(picture = this.picture + 1) {
    const choices = this.#pictureChoices();
    this.picture = choices.find((choice) => choice >= picture) ?? choices[0] ?? 0;
    this.show();
  }

  /** @param {Move} move */
  pointOut(move) {
    this.#hint = { move, position: this.#session.position };
    this.tool = "play";
    this.usePicture(move.stamp);
  }

  /** @param {number | null} index the switch whose wires to show, or none */
  pointAtSwitch(index) {
    this.#pointedSwitch = index;
    this.#drawBoard();
  }

  /**
   * Frames a cell for as long as the pointer or the focus is on a button that names it.
   * @param {HTMLButtonElement} button
   * @param {number | null} cell
   */
  tie(button, cell) {
    button.onpointerenter = button.onfocus = () => this.#board.single(cell);
    button.onpointerleave = button.onblur = () => this.#board.single(null);
  }

  /** @param {number} color for the cell under the cursor */
  type(color) {
    if (!["paint", "goal"].includes(this.tool) || color >= this.#session.puzzle.colors) return;
    this.#apply([this.#board.cursor], color, false);
    this.#board.announceCursor();
  }

  /**
   * Gives one colour to all that is shown: the board, or the pattern to reach.
   * @param {number} [color] or else the goal's
   */
  fill(color) {
    const { puzzle } = this.#session;
    const filled = puzzle.cells.map((cell) => (cell === null ? null : (color ?? 0)));
    if (this.tool === "goal") this.#session.changeRules(() => ({ goal: DEFAULTS.goal, target: filled }));
    else this.#session.setBoard(color === undefined && !puzzle.counters ? goalCells(puzzle) : filled);
  }

  show() {
    const { puzzle } = this.#session;
    if (TOOLS[this.tool]?.suits(puzzle) === false) this.tool = "play";
    const choices = this.#pictureChoices();
    if (choices.length > 0 && !choices.includes(this.picture)) this.picture = choices[0];
    this.#drawBoard();
    const { view } = this.#board;
    canvas("board").style.aspectRatio = String(Math.min(Math.max(view.layout.width / view.layout.height, 0.8), 4));
    view.painting = this.tool !== "play" && !TOOLS[this.tool].takesPairs;
    this.#board.hint(this.hint && !hasPanel(puzzle) ? this.hint.at : this.#firstOfPair);
    element("board-zoom").hidden = !view.zoomable;
    this.#showTools(puzzle);
    for (const watcher of this.#watchers) watcher();
  }

  #pictureChoices() {
    const { position, stamps } = this.#session;
    return position.puzzle.pieces ? piecesLeft(position) : [...stamps.pictures.keys()];
  }

  /** @param {Puzzle} puzzle */
  #showTools(puzzle) {
    for (const [name, tool] of Object.entries(TOOLS)) input(`tool-${name}`).disabled = !tool.suits(puzzle);
    input(`tool-${this.tool}`).checked = true;
    input("brush").max = String(puzzle.colors - 1);
    element("brush-field").hidden = puzzle.colors === 2 || !["paint", "goal"].includes(this.tool);
    element("price-field").hidden = this.tool !== "costs";
    element("backwards-field").hidden = !puzzle.bothWays || this.tool !== "play";
    for (const id of ["scramble", "fill"]) element(id).hidden = puzzle.counters;
    setText(element("tool-help"), this.#help(puzzle));
  }

  /** @param {Puzzle} puzzle */
  #help(puzzle) {
    const { help } = TOOLS[this.tool] ?? {};
    if (this.tool === "wires") return `${help} Now wiring: ${switchName(puzzle, chosenSwitch())}.`;
    const isExample = !this.#session.position.entered;
    if (this.tool === "paint" && isExample) return `This is an example. ${help}`;
    if (hasPanel(puzzle) && isExample) return "This is an example. Enter yours under Change the rules, or paste it.";
    if (help) return help;
    if (puzzle.pieces) return "Choose a piece, and tap where it goes.";
    return hasPanel(puzzle) ? "Press the switches below the board." : "Tap a cell to press it, as in the game.";
  }

  #drawBoard() {
    const { puzzle, answer } = this.#session;
    const repairs = answer?.repairs?.map(([row, col]) => row * puzzle.cols + col);
    const framed = new Set(repairs ?? answer?.wrongCells);
    this.#scene = this.tool === "goal" ? goalScene(puzzle) : { ...boardScene(puzzle), marks: this.#marks(), framed };
    this.#board.show(this.#scene);
  }

  /** @returns {Map<number, Mark> | undefined} */
  #marks() {
    const { puzzle, answer, stamps, shownMoves } = this.#session;
    const wired = puzzle.switches?.[this.tool === "wires" ? chosenSwitch() : (this.#pointedSwitch ?? -1)];
    if (wired)
      return effectMarks(
        wired.cells.map((cell) => [cell, 1]),
        "square",
      );
    const certificate = answer?.certificates[this.certificate];
    if (certificate) return certificateMarks(certificate, puzzle);
    if (hasPanel(puzzle)) return undefined;
    if (!puzzle.pieces) return pressMarks(shownMoves, stamps.pictures.length > 1);
    const move = this.#shownPiece();
    return move && effectMarks(effectOf(puzzle, stamps, move) ?? [], "ring");
  }

  #shownPiece() {
    return [...this.#session.shownMoves, this.hint].find((move) => move?.stamp === this.picture) ?? undefined;
  }

  /**
   * Returns what a mark on the cell says, or else a press with the chosen stamp.
   * @param {number} cell
   * @returns {Move}
   */
  #moveAt(cell) {
    const { puzzle, shownMoves } = this.#session;
    const plain = { at: cell, stamp: this.picture, times: this.direction };
    if (puzzle.pieces) return (this.#scene?.marks?.has(cell) && this.#shownPiece()) || plain;
    const marked = [this.hint, ...shownMoves].filter((move) => move?.at === cell);
    const move = marked.find((other) => other?.stamp === this.picture) ?? marked[0];
    return move ? oneStep(puzzle, move) : plain;
  }

  /** @param {number} cell */
  #reach(cell) {
    const { puzzle, stamps } = this.#session;
    if (this.tool !== "play" || hasPanel(puzzle)) return [cell];
    return effectOf(puzzle, stamps, this.#moveAt(cell))?.map(([changed]) => changed) ?? [];
  }

  /** @param {number} cell */
  async #press(cell) {
    const session = this.#session;
    const { puzzle } = session.position;
    if (hasPanel(puzzle)) return toast("These cells change only by their switches.");
    await session.ready();
    if (puzzle !== session.position.puzzle || session.press(this.#moveAt(cell)) || puzzle.cells[cell] === null) return;
    if (puzzle.locked?.[cell]) toast("That cell is locked.");
    else if (session.stamps.shapes.length === 0) toast("Nothing can be pressed yet: see the answer's message.");
    else if (!puzzle.pieces) toast("The stamp doesn't fit there.");
    else toast(this.#pictureChoices().length > 0 ? "The piece doesn't fit there." : "Every piece is set.");
  }

  /**
   * @param {number[]} cells
   * @param {boolean} first
   */
  #edit(cells, first) {
    const tool = TOOLS[this.tool];
    if (!tool.takesPairs) {
      if (first) this.#strokeValue = tool.valueFor(this.#session.puzzle, cells[0]);
      return this.#apply(cells, this.#strokeValue, !first);
    }
    const before = this.#firstOfPair;
    this.#firstOfPair = before === null ? cells[0] : null;
    if (before !== null && before !== cells[0]) this.#apply([before, cells[0]], null, false);
    this.show();
  }

  /**
   * @param {number[]} cells
   * @param {number | null} value
   * @param {boolean} continued
   */
  #apply(cells, value, continued) {
    const edit = (/** @type {Puzzle} */ puzzle) => TOOLS[this.tool].set(puzzle, cells, value);
    if (this.tool === "paint") this.#session.setBoard(edit(this.#session.puzzle).cells ?? [], { continued });
    else this.#session.changeRules(edit, { continued, isAsked: true });
  }

  /** @param {number} cell */
  #describe(cell) {
    const { puzzle } = this.#session;
    const scene = this.#scene;
    const color = scene?.cells[cell] ?? null;
    const mark = scene?.marks?.get(cell);
    let state = puzzle.colors > 2 ? `colour ${color}` : ["off", "lit"][Number(color)];
    if (color === null) state = "hole";
    else if (scene?.isFree?.(cell)) state = "any colour";
    const parts = [
      scene?.label?.(cell) ?? state,
      puzzle.locked?.[cell] && "locked",
      scene?.note && `${puzzle.counters ? "" : "costs "}${scene.note(cell)}`,
      mark && `${MEANINGS[mark.shape]} ${mark.text ?? ""}`.trim(),
      scene?.framed?.has(cell) && "framed",
    ];
    return `${cellName(puzzle, cell)}: ${parts.filter(Boolean).join(", ")}`;
  }
}
