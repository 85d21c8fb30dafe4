// Asks the engine for the answer to each position that has none.

import * as api from "../lib/api.js";
import { element } from "../lib/dom.js";
import { whenKeysChange } from "../lib/store.js";
import { Task } from "../lib/task.js";
import { readAnswer } from "./answer.js";
import { boardJob } from "./jobs.js";
import { piecesLeft, remainder } from "./position.js";
import { isAtGoal, isLinear } from "./puzzle.js";

/** @import { Outcome, Progress } from "../lib/task.js" */
/** @import { Answer } from "./answer.js" */
/** @import { Position } from "./position.js" */
/** @import { Session } from "./session.js" */

/** A run of steps asks for one command line, at its end. */
const COMMAND_DELAY = 300;

export class Solver {
  /** @type {Progress | null} is set while a search runs */
  progress = null;

  #session;
  #changed;
  #solve = new Task("solve", element("answer"));
  #repair = new Task("repairs", element("repairs"));
  #commandTimer = 0;
  #afterSearch = () => {};

  /**
   * @param {Session} session
   * @param {() => void} changed hears of progress, and of what is added to an answer
   */
  constructor(session, changed) {
    this.#session = session;
    this.#changed = changed;
  }

  start() {
    const session = this.#session;
    const follow = whenKeysChange(() => this.#follow());
    let { effort } = session.search.doc;
    session.watch(() => {
      const longer = effort !== session.search.doc.effort;
      effort = session.search.doc.effort;
      if (longer && session.answer?.status !== "optimal") this.#search();
      else follow(session.position, session.search.doc.closest);
    });
  }

  /**
   * Does something with the best answer so far. A search without one is left to finish.
   * @param {() => void} use
   */
  withAnswer(use) {
    if (this.#session.answer || !this.progress) return use();
    this.#afterSearch = use;
    if (this.progress.best !== undefined) this.#solve.stop();
  }

  #follow() {
    const { answer, position } = this.#session;
    if (!answer || answer.status === "failed") return this.#search();
    this.#cancel();
    this.#complete(position, answer);
  }

  #cancel() {
    this.#solve.cancel();
    this.#repair.cancel();
    clearTimeout(this.#commandTimer);
    this.progress = null;
    this.#afterSearch = () => {};
  }

  /** @param {Position} position */
  #jobFor(position) {
    const { effort, closest } = this.#session.search.doc;
    const linear = isLinear(position.puzzle);
    const nearest = closest && linear;
    const search = effort === "any" ? { any: (linear && !nearest) || undefined } : { time_limit: effort || undefined };
    return { ...boardJob(remainder(position)), closest: nearest || undefined, ...search };
  }

  #search() {
    const session = this.#session;
    const { position } = session;
    const left = remainder(position);
    this.#cancel();
    if (left.pieces?.length === 0) {
      const status = isAtGoal(left) ? "optimal" : "impossible";
      return session.setAnswer({ ...readAnswer({ status }, left), command: null });
    }
    this.progress = {};
    this.#changed();
    this.#solve.run({
      delay: left.cells.length > 2500 ? 120 : 20,
      job: async () => {
        await session.ready(); // an answer can't be shown or played without the stamps
        return this.#jobFor(position);
      },
      listen: (name, progress) => {
        // The cost of getting near also weighs the wrong cells, so it is no count of presses.
        if (name !== "progress" || session.search.doc.closest) return;
        this.progress = progress;
        this.#changed();
      },
      finished: (outcome) => this.#finished(position, outcome),
      retry: () => this.#search(),
    });
  }

  /**
   * @param {Position} position
   * @param {Outcome} outcome
   */
  #finished(position, { results, command }) {
    const use = this.#afterSearch;
    const found = { ...readAnswer(results[0], position.puzzle, piecesLeft(position)), command };
    this.progress = null;
    this.#session.setAnswer(found);
    this.#complete(position, this.#session.answer ?? found);
    use();
  }

  /**
   * Adds to an answer what it lacks: the cells that may be typos, and the command line.
   * @param {Position} position
   * @param {Answer} answer
   */
  #complete(position, answer) {
    if (answer.certificates.length > 0 && !answer.repairs && isLinear(position.puzzle)) {
      this.#repair.run({
        job: () => boardJob(remainder(position)),
        finished: ({ results }) => {
          answer.repairs = results[0]?.repairs;
          this.#changed();
        },
      });
    }
    if (answer.command !== undefined || remainder(position).pieces?.length === 0) return;
    this.#commandTimer = setTimeout(async () => {
      answer.command = await api.commandOf("solve", this.#jobFor(position));
      this.#changed();
    }, COMMAND_DELAY);
  }
}
