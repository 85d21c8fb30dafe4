// The user's actions on a pack of levels.

import * as api from "../lib/api.js";
import { toast } from "../lib/dom.js";
import { MadeFile } from "../lib/export.js";
import { count, reason } from "../lib/words.js";
import { boardJob, movesJob } from "../puzzle/jobs.js";
import { fromLevel } from "../puzzle/puzzle.js";
import { levelsOf, packOf } from "./design.js";
import { levelsJob } from "./levels.js";

/** @import { Store } from "../lib/store.js" */
/** @import { Level, Puzzle } from "../puzzle/puzzle.js" */
/** @import { Design } from "./design.js" */

/** A new board for a level is the first of this many that isn't in the pack. */
const CANDIDATES = 24;

/** @param {Level[]} levels */
export const packFile = (levels) => new MadeFile([packOf(levels)], "pack.jsonl");

export class Pack {
  #store;
  #area;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Store<Design>} store
   * @param {HTMLElement} area is aria-busy while an action waits for the engine
   */
  constructor(store, area) {
    this.#store = store;
    this.#area = area;
  }

  get levels() {
    return levelsOf(this.#store.doc.pack);
  }

  /** @param {Level[]} levels those that the pack has already are left out, unless the user allows repeats */
  add(levels) {
    this.#inTurn(() => this.#append(levels));
  }

  /** @param {Puzzle} puzzle drawn by the user, whose par the engine has to prove */
  addDrawn(puzzle) {
    this.#inTurn(async () => {
      const job = boardJob({ ...puzzle, costs: null });
      const [[level], [{ status, presses }]] = await Promise.all([api.run("read", job), api.run("solve", job)]);
      if (status === "impossible") throw new Error("the board in the Puzzle view can't be solved, so it makes no level");
      if (status !== "optimal") throw new Error("the par of the board in the Puzzle view could not be proved in time");
      await this.#append([{ ...level, presses }], puzzle.costs ? "A par counts presses, so the level has no costs." : "");
    });
  }

  /**
   * @param {string} text of level lines, or of bare boards
   * @param {Puzzle} puzzle gives bare boards their rules
   */
  open(text, puzzle) {
    this.#inTurn(async () => {
      const job = { file: new MadeFile([text], "pack"), ...(hasOwnRules(text) ? {} : movesJob(puzzle)), batch: true };
      // Only solve reports the pars that a pack states.
      const [read, answers] = await Promise.all([api.run("read", job), api.run("solve", { ...job, any: true, summary: true })]);
      const levels = read.map((level, index) => ({ ...level, presses: answers[index].par }));
      levels.forEach(fromLevel); // which refuses a board that is too large for the page
      const before = this.levels.length;
      this.#set(levels, `Opened ${count(levels.length, "level")}${before ? `, in place of the ${before} before` : ""}.`);
    });
  }

  /**
   * Gives a level another board with the same rules and par.
   * @param {number} index
   * @param {number} par
   */
  reroll(index, par) {
    const old = this.levels[index];
    this.#inTurn(async () => {
      const design = { ...this.#store.doc, from: par, to: par, each: CANDIDATES, seed: Math.floor(Math.random() * 1e9) };
      /** @type {Level[]} */
      const boards = [];
      const listen = (/** @type {string} */ name, /** @type {Level} */ level) => name === "result" && boards.push(level);
      // Too few boards are an error, and one is enough here.
      await api.run("generate", levelsJob(fromLevel(old), design), { listen }).catch((thrown) => {
        if (boards.length === 0) throw thrown;
      });
      const [fresh] = await this.#withoutRepeats(boards);
      if (!fresh) throw new Error(`the pack already has every board that was found with a par of ${par}`);
      if (packOf([old]) !== packOf(this.levels.slice(index, index + 1))) return;
      this.#set(this.levels.with(index, { ...fresh, name: old.name }), `Level ${index + 1} has a new board.`);
    });
  }

  /** @param {number} index */
  drop(index) {
    this.#set(this.levels.toSpliced(index, 1), `Dropped level ${index + 1}.`);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  move(from, to) {
    const { levels } = this;
    if (levels[to]) this.#set(levels.toSpliced(from, 1).toSpliced(to, 0, levels[from]));
  }

  /**
   * @param {number} index
   * @param {string} name
   */
  rename(index, name) {
    this.#set(this.levels.map((level, other) => (other === index ? { ...level, name: name || undefined } : level)));
  }

  /** @param {Level[]} levels */
  async #append(levels, remark = "") {
    const fresh = this.#store.doc.distinct ? await this.#withoutRepeats(levels) : levels;
    const repeats = levels.length - fresh.length;
    const notice = repeats ? `Left out ${count(repeats, "board")} that the pack has already, perhaps turned or mirrored.` : "";
    if (fresh.length === 0 && notice) toast(notice);
    this.#set([...this.levels, ...fresh.map((level) => ({ ...level, name: undefined }))], notice || remark);
  }

  /** @param {Level[]} levels */
  async #withoutRepeats(levels) {
    if (levels.length === 0) return levels;
    const all = [...this.levels, ...levels].map((level) => ({ ...level, presses: undefined }));
    const answers = await api.run("solve", { file: packFile(all), batch: true, distinct: true, any: true, summary: true });
    return levels.filter((_, index) => answers.at(index - levels.length).same_as === undefined);
  }

  /** @param {Level[]} levels */
  #set(levels, notice = "") {
    this.#store.change({ pack: packOf(levels) }, { notice });
  }

  /**
   * Runs the actions that need the engine one after another, so that each sees what the last one added.
   * @param {() => Promise<void>} action
   */
  #inTurn(action) {
    this.#waiting++;
    this.#area.ariaBusy = "true";
    this.#queue = this.#queue
      .then(action)
      .catch((thrown) => toast(reason(thrown)))
      .then(() => (this.#area.ariaBusy = String(--this.#waiting > 0)));
  }
}

/** @param {string} text */
export const hasOwnRules = (text) => /"rules"\s*:/.test(text);
