// The user's actions on a position, and what the engine has said of each position.

import * as api from "../lib/api.js";
import { Store } from "../lib/store.js";
import { count } from "../lib/words.js";
import { better, pressCount, tickOff } from "./answer.js";
import { droppedBy, onBoard, recolored } from "./edits.js";
import { afterEffect, effectOf, scrambled } from "./moves.js";
import { SEARCH_DEFAULTS, remainder, startOf } from "./position.js";
import { moveKind, outlineKind } from "./puzzle.js";

/** @import { ChangeOptions } from "../lib/store.js" */
/** @import { Answer } from "./answer.js" */
/** @import { Move, Stamps } from "./moves.js" */
/** @import { Position } from "./position.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/** The history forgets its oldest boards once it holds this many cells. */
const HISTORY_CELLS = 20_000_000;

/** @type {(keyof Puzzle)[]} a change of these makes an example the user's own puzzle */
const OWN_WORK = ["target", "locked", "costs", "switches", "pieces", "graph", "cells"];

/** @type {Stamps} */
const NO_STAMPS = { pictures: [], shapes: [] };

/** @type {api.Offset[]} */
const PLUS = [
  [-1, 0, 1],
  [0, -1, 1],
  [0, 0, 1],
  [0, 1, 1],
  [1, 0, 1],
];

/**
 * Asks the engine for a puzzle's pictures. The plus needs no asking, so the first board plays while the engine loads.
 * @param {Puzzle} puzzle
 * @returns {Stamps | Promise<Stamps>}
 */
export function stampsOf(puzzle) {
  const { stamps, pieces, turn, rows, cols } = puzzle;
  if (puzzle.switches || outlineKind(puzzle) !== "square") return NO_STAMPS;
  if (!pieces && String(stamps) === "plus") return { pictures: [PLUS], shapes: [PLUS] };
  const job = { ...(pieces ? { piece: pieces } : { stamp: stamps }), turn, size: `${rows}x${cols}` };
  return api.run("stamps", job).then(([found]) => (pieces ? { ...found, pictures: [] } : found));
}

export class Session {
  /** @type {Store<Position>} */
  store;
  search = new Store(SEARCH_DEFAULTS, () => 0);
  stamps = NO_STAMPS;
  /** Is called when a puzzle has been pasted or photographed. */
  onEnter = () => {};

  /** @type {(() => void)[]} */
  #watchers = [];
  #stampsKey = "";
  /** @type {Promise<unknown>} */
  #stampsLoaded = Promise.resolve();
  /** The answers to the question as it stands, and to the one of getting as near as possible. */
  #answers = { exact: new WeakMap(), closest: new WeakMap() };
  /** @type {WeakMap<Puzzle, number>} */
  #pars = new WeakMap();

  /** @param {Puzzle} example */
  constructor(example) {
    /** @type {Position} */
    const first = { ...startOf(example), entered: false, earlier: {} };
    this.store = new Store(first, ({ cells }) => Math.ceil(HISTORY_CELLS / cells.length));
    this.store.watch(() => {
      this.ready();
      this.#notify();
    });
    this.search.watch(() => this.#notify());
  }

  get position() {
    return this.store.doc;
  }

  /** The puzzle with the board as it stands now. */
  get puzzle() {
    return { ...this.position.puzzle, cells: this.position.cells };
  }

  /** @returns {Answer | undefined} for the position as it stands */
  get answer() {
    return this.#answersAsked.get(this.position);
  }

  /** The proved minimum from the start, if it is known. */
  get par() {
    return this.#pars.get(this.position.puzzle);
  }

  /** The solution's moves, unless the user plays unaided. */
  get shownMoves() {
    return (this.search.doc.solution && this.answer?.moves) || [];
  }

  get #answersAsked() {
    return this.search.doc.closest ? this.#answers.closest : this.#answers.exact;
  }

  /** @param {() => void} watcher is called now and after every change, of the answer too */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /**
   * Changes the rules or the outline, and goes back to the start: presses under other rules say nothing of these.
   * @param {(puzzle: Puzzle) => Partial<Puzzle>} edit
   * @param {ChangeOptions & {isAsked?: boolean}} options the notice says what the edit dropped, unless that `isAsked`
   */
  changeRules(edit, { isAsked = false, notice = "", continued } = {}) {
    const { puzzle: before, presses } = this.position;
    const puzzle = { ...before, ...edit(before) };
    if (JSON.stringify(puzzle) === JSON.stringify(before) && puzzle.graph === before.graph) return;
    const said = [notice, !isAsked && droppedBy(before, puzzle, false), presses > 0 && "Back at the start."];
    const entered = this.position.entered || OWN_WORK.some((key) => puzzle[key] !== before[key]);
    this.#change({ ...startOf(puzzle), entered }, { continued, notice: said.filter(Boolean).join(" ") });
  }

  /**
   * Starts a new game on a board, under the same rules.
   * @param {Cells} cells
   * @param {ChangeOptions} options
   */
  setBoard(cells, options = {}) {
    const { puzzle, presses, placed } = this.position;
    const left = remainder(this.position);
    const pieces = left.pieces?.length ? left.pieces : puzzle.pieces;
    const without = pieces?.length === puzzle.pieces?.length ? "" : `, without the ${count(placed.length, "piece")} set`;
    const notice = presses > 0 ? `This board is now the start${without}.` : "";
    this.#change({ ...startOf({ ...left, pieces, cells }), entered: true }, { notice, ...options });
  }

  /**
   * Starts a new game on another puzzle.
   * @param {Puzzle} puzzle
   * @param {ChangeOptions & {entered?: boolean}} options
   */
  open(puzzle, { entered = true, ...options } = {}) {
    this.#change({ ...startOf(puzzle), entered }, options);
  }

  /**
   * Starts a new game on what the user has pasted or photographed.
   * @param {Puzzle} read
   * @param {boolean} bare whether it is only a board, which keeps the rules in use
   * @param {string} [remark]
   */
  enter(read, bare, remark = "") {
    const { puzzle } = this.position;
    const entered = bare ? recolored(onBoard(puzzle, read), read.colors) : read;
    const dropped = this.position.entered || bare ? droppedBy(puzzle, entered, true) : "";
    this.open(entered, { notice: `${dropped} ${remark}`.trim() });
    this.onEnter();
  }

  /** @param {ChangeOptions} [options] */
  async scramble(options) {
    const { puzzle, entered } = this.position;
    await this.ready();
    if (puzzle !== this.position.puzzle || puzzle.counters) return;
    this.open({ ...puzzle, cells: scrambled(puzzle, this.stamps) }, { entered, ...options });
  }

  restart() {
    if (this.position.presses > 0) this.store.change(startOf(this.position.puzzle));
  }

  /**
   * @param {Move} move
   * @returns {boolean} whether the rules allow it
   */
  press(move) {
    const { position, puzzle, answer } = this;
    const effect = effectOf(puzzle, this.stamps, move);
    if (!effect || position.placed.includes(move.stamp)) return false;
    /** @type {Position} */
    const next = {
      ...position,
      cells: afterEffect(puzzle, effect),
      presses: position.presses + Math.abs(move.times),
      placed: puzzle.pieces ? [...position.placed, move.stamp] : [],
    };
    const left = answer && tickOff(answer, move, puzzle.costs?.[move.at] ?? 1);
    if (left) this.#answersAsked.set(next, left);
    this.store.put(next);
    return true;
  }

  /** @param {Answer} found for the position as it stands */
  setAnswer(found) {
    const { puzzle, presses } = this.position;
    const answer = better(this.answer, found);
    const isPar = presses === 0 && answer.status === "optimal" && !puzzle.costs && answer.wrongCells.length === 0;
    if (isPar) this.#pars.set(puzzle, pressCount(answer));
    this.#answersAsked.set(this.position, answer);
    this.#notify();
  }

  /** Waits until `stamps` are those of the puzzle, or have been refused. */
  ready() {
    const { puzzle } = this.position;
    const { stamps, pieces, turn, rows, cols } = puzzle;
    const key = JSON.stringify([outlineKind(puzzle), moveKind(puzzle), pieces ?? stamps, turn, rows, cols]);
    if (key === this.#stampsKey) return this.#stampsLoaded;
    this.#stampsKey = key;
    const asked = stampsOf(puzzle);
    this.stamps = asked instanceof Promise ? NO_STAMPS : asked;
    const arrived = (/** @type {Stamps} */ loaded) => {
      if (key !== this.#stampsKey || loaded === this.stamps) return;
      this.stamps = loaded;
      this.#notify();
    };
    // Whatever is wrong with the stamps is wrong with the puzzle too, and its answer says so.
    const refused = () => {
      if (key === this.#stampsKey) this.#stampsKey = ""; // so that the next call asks again
    };
    this.#stampsLoaded = Promise.resolve(asked).then(arrived, refused);
    return this.#stampsLoaded;
  }

  /**
   * Remembers what the user has entered, if the change is to an example or to another kind of outline or move.
   * @param {Omit<Position, "earlier">} next
   * @param {ChangeOptions} options
   */
  #change(next, options) {
    const { puzzle, entered } = this.position;
    const earlier = { ...this.position.earlier };
    const outline = outlineKind(puzzle);
    if (entered && (!next.entered || outline !== outlineKind(next.puzzle))) earlier[outline] = puzzle;
    if (outline === "square" && moveKind(puzzle) !== moveKind(next.puzzle)) earlier[moveKind(puzzle)] = puzzle;
    this.store.change({ ...next, earlier }, options);
  }

  #notify() {
    for (const watcher of this.#watchers) watcher();
  }
}
