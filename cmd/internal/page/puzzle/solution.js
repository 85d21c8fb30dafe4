// The Answer card: the verdict, the moves, and for an impossible board its proofs and likely typos.

import { CommandBox } from "../lib/command.js";
import { element, setText, showButtons } from "../lib/dom.js";
import { bindAll } from "../lib/fields.js";
import { VerdictBox } from "../lib/verdict.js";
import { letter, number } from "../lib/words.js";
import { moveName, oneStep, placeName, timesText } from "./moves.js";
import { cellName, hasPanel, isLinear, shortName } from "./puzzle.js";
import { Solver } from "./solver.js";
import { verdictOn, verdictSoFar } from "./verdict.js";

/** @import { Move } from "./moves.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {{text: string, title?: string, cell?: number, pressed?: boolean, act: () => unknown}} Chip */

/** A list shows this many items at first, and ten times as many each time that more are asked for. */
const LISTED = 30;

/**
 * Explains the marks of some moves.
 * @param {Puzzle} puzzle
 * @param {Move[]} moves
 */
function keyTo(puzzle, moves) {
  const parts = [
    puzzle.pieces ? "Rings show where the chosen piece goes." : "Press wherever there is a ring.",
    moves.some(({ times }) => times > 1) && "×2 is twice.",
    moves.some(({ times }) => times < 0) && "−1 is once backwards.",
    !hasPanel(puzzle) && !puzzle.graph && "The list gives row,column, from 0:",
  ];
  return parts.filter(Boolean).join(" ");
}

export class Solution {
  solver;

  #session;
  #stage;
  #verdict = new VerdictBox("verdict");
  #command = new CommandBox(element("solve-command"));
  #listed = LISTED;
  #lastClicked = "";

  /**
   * @param {Session} session
   * @param {Stage} stage
   */
  constructor(session, stage) {
    this.#session = session;
    this.#stage = stage;
    this.solver = new Solver(session, () => stage.show());
    bindAll(session.search, { "show-solution": "solution", effort: "effort", closest: "closest" });
    let { puzzle } = session.position;
    stage.watch(() => {
      if (puzzle !== session.position.puzzle) this.#listed = LISTED;
      puzzle = session.position.puzzle;
      if (!session.answer?.certificates[stage.certificate]) stage.certificate = 0;
      this.#show();
    });
    this.solver.start();
  }

  #show() {
    const { position, puzzle, answer, par, shownMoves, search } = this.#session;
    const { progress } = this.solver;
    const { certificate } = this.#stage;
    const isAnswered = answer && !progress;
    this.#verdict.show(
      isAnswered ? verdictOn(position, answer, { par, certificate }) : verdictSoFar(puzzle, progress ?? {}),
    );
    this.#command.show(answer?.command ?? null);
    element("closest-field").hidden = !isLinear(puzzle) || !(search.doc.closest || answer?.status === "impossible");
    element("move-key").hidden = shownMoves.length === 0;
    setText(element("move-key"), keyTo(puzzle, shownMoves));
    element("repair-key").hidden = !answer?.repairs?.length;
    const certificates = answer?.certificates ?? [];
    this.#list("move-list", shownMoves, (move) => this.#moveChip(move));
    this.#list("repair-list", answer?.repairs ?? [], (repair) => this.#repairChip(repair));
    this.#list("certificates", certificates.length > 1 ? certificates : [], ({ goal }, index) =>
      this.#proofChip(goal, index),
    );
  }

  /**
   * @template T
   * @param {string} id
   * @param {T[]} items
   * @param {(item: T, index: number) => Chip} chipOf
   */
  #list(id, items, chipOf) {
    const chips = items.slice(0, this.#listed).map(chipOf);
    const more = () => {
      this.#listed *= 10;
      this.#show();
    };
    if (items.length > chips.length) chips.push({ text: `and ${number(items.length - chips.length)} more`, act: more });
    showButtons(element(id), chips, (button, { text, title, cell, pressed, act }) => {
      setText(button, text);
      button.ariaLabel = title ?? null;
      button.ariaPressed = pressed === undefined ? null : String(pressed);
      this.#stage.tie(button, cell ?? null);
      button.onclick = ({ detail: clicks }) => {
        // The first click of a double click may have put another item below the pointer.
        if (clicks > 1 && this.#lastClicked !== (title ?? text)) return;
        this.#lastClicked = title ?? text;
        act();
      };
    });
  }

  /**
   * @param {Move} move
   * @returns {Chip}
   */
  #moveChip(move) {
    const { puzzle, stamps } = this.#session;
    const place = placeName(puzzle, move);
    const stamp = stamps.pictures.length > 1 ? letter(move.stamp) : "";
    return {
      text: [puzzle.pieces && `${move.stamp + 1} at`, place, stamp, timesText(move.times)].filter(Boolean).join(" "),
      title: `${puzzle.pieces ? "Set" : "Press"} ${moveName(puzzle, stamps, move)}`,
      cell: hasPanel(puzzle) ? undefined : move.at,
      act: () => this.#session.press(oneStep(puzzle, move)),
    };
  }

  /**
   * @param {number | null} goal
   * @param {number} index
   * @returns {Chip}
   */
  #proofChip(goal, index) {
    const name = this.#session.puzzle.colors > 2 ? `colour ${goal}` : ["off", "on"][Number(goal)];
    const act = () => {
      this.#stage.certificate = index;
      this.#stage.show();
    };
    return { text: `Why not all ${name}`, pressed: index === this.#stage.certificate, act };
  }

  /**
   * @param {[row: number, col: number, color: number]} repair
   * @returns {Chip}
   */
  #repairChip([row, col, color]) {
    const { puzzle } = this.#session;
    const cell = row * puzzle.cols + col;
    return {
      text: shortName(puzzle, cell) + (puzzle.colors > 2 ? ` → ${color}` : ""),
      title: `Make ${cellName(puzzle, cell)} colour ${color}`,
      cell,
      act: () => this.#session.setBoard(puzzle.cells.with(cell, color)),
    };
  }
}
