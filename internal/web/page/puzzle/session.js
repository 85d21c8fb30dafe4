// The puzzle being worked on, the presses made on it, and their history.

import * as api from "../lib/api.js";
import { better, pressCount, tickOff } from "./answer.js";
import { afterEffect, effectOf } from "./moves.js";

/** @import { Answer } from "./answer.js" */
/** @import { Move } from "./moves.js" */
/** @import { Cells, Puzzle } from "./puzzle.js" */

/** @typedef {{puzzle: Puzzle, cells: Cells, presses: number}} Position a puzzle, and its board after some presses */
/** @typedef {Position & {answer: Answer | null, par: number | null}} State `par` is the proved minimum from the start */
/** @typedef {{pictures: api.Offset[][], shapes: api.Offset[][]}} Stamps after turning, and as given */

/** The history forgets its oldest boards once it holds this many cells. */
const HISTORY_CELLS = 20_000_000;

export class Session {
  /** @type {State} */
  state;
  /** @type {Stamps} */
  stamps = { pictures: [], shapes: [] };

  /** @type {State[]} */
  #past = [];
  /** @type {State[]} */
  #future = [];
  /** @type {(() => void)[]} */
  #watchers = [];
  #stampsKey = "";
  #stampsLoaded = Promise.resolve();

  /** @param {Position} position */
  constructor(position) {
    this.state = { ...position, answer: null, par: null };
    this.#loadStamps();
  }

  /** The puzzle with the board as it stands now. */
  get puzzle() {
    return { ...this.state.puzzle, cells: this.state.cells };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {() => void} watcher is called now and after every change */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  /** @param {(puzzle: Puzzle) => void} watcher is called now and after every edit, but not after a press or an answer */
  watchPuzzle(watcher) {
    /** @type {Puzzle | undefined} */
    let seen;
    this.watch(() => {
      if (seen !== this.state.puzzle) watcher((seen = this.state.puzzle));
    });
  }

  /**
   * Starts a new game from the board as it stands, with some changes.
   * @param {Partial<Puzzle>} changes
   * @param {boolean} [continued] whether one undo should take back this edit together with the last
   */
  edit(changes, continued = false) {
    const puzzle = { ...this.puzzle, ...changes };
    this.open({ puzzle, cells: puzzle.cells, presses: 0 }, continued);
  }

  /** @param {Position} position */
  open(position, continued = false) {
    this.#advance({ ...position, answer: null, par: null }, continued);
  }

  restart() {
    if (this.state.presses > 0) this.edit(this.state.puzzle);
  }

  /**
   * @param {Move} move
   * @returns {boolean} whether the rules allow it
   */
  press(move) {
    const { puzzle, cells, presses, answer } = this.state;
    const effect = effectOf(puzzle, this.stamps.pictures, move);
    if (!effect) return false;
    const left = tickOff(answer, move, puzzle.costs?.[move.at] ?? 1);
    this.#advance(
      { ...this.state, cells: afterEffect(cells, effect, puzzle.colors), presses: presses + 1, answer: left },
      false,
    );
    return true;
  }

  /** @param {Answer} found for the board as it stands */
  answer(found) {
    const { puzzle, presses, par } = this.state;
    const answer = better(this.state.answer, found);
    const isPar = presses === 0 && answer.status === "optimal" && !puzzle.costs;
    this.#become({ ...this.state, answer, par: isPar ? pressCount(answer) : par });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** Waits until `stamps` are those of the puzzle. */
  ready() {
    return this.#stampsLoaded;
  }

  /**
   * @param {State[]} from
   * @param {State[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.state);
    this.#become(state);
  }

  /**
   * @param {State} state
   * @param {boolean} continued
   */
  #advance(state, continued) {
    if (!continued) this.#past.push(this.state);
    this.#past.splice(0, this.#past.length - Math.ceil(HISTORY_CELLS / state.cells.length));
    this.#future = [];
    this.#become(state);
  }

  /** @param {State} state */
  #become(state) {
    this.state = state;
    this.#loadStamps();
    for (const watcher of this.#watchers) watcher();
  }

  #loadStamps() {
    const { stamps, turn, rows, cols, switches } = this.state.puzzle;
    const job = { stamp: stamps, turn, size: `${rows}x${cols}` };
    const key = switches ? "" : JSON.stringify(job);
    if (key === this.#stampsKey) return;
    this.#stampsKey = key;
    this.stamps = { pictures: [], shapes: [] };
    if (switches) return;
    // Whatever is wrong with the stamps is wrong with the puzzle too, and its answer says so.
    this.#stampsLoaded = api
      .run("stamps", job)
      .catch(() => [])
      .then(([loaded]) => {
        if (key !== this.#stampsKey) return;
        if (loaded) {
          this.stamps = loaded;
          this.#become(this.state);
        } else {
          this.#stampsKey = ""; // so that the next change asks again
        }
      });
  }
}
