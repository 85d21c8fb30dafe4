// Asks for the answer whenever the board changes, and shows it beside the board.

import { element, input, make, refill, select } from "../lib/dom.js";
import { Task } from "../lib/task.js";
import { showVerdict } from "../lib/verdict.js";
import { letter, number, position } from "../lib/words.js";
import { readAnswer, verdictOn } from "./answer.js";
import { boardJob } from "./jobs.js";
import { moveName, switchName } from "./moves.js";
import { hasPanel } from "./puzzle.js";

/** @import { Presses } from "./answer.js" */
/** @import { Position, Session } from "./session.js" */
/** @import { Stage } from "./stage.js" */

const LISTED = 30;

export class Solution {
  #session;
  #stage;
  #solve = new Task("solve", element("answer"), element("solve-command"));
  #preview = new Task("solve", make("div"));
  #repair = new Task("repairs", element("repairs"));
  /** @type {Position | undefined} */
  #asked;

  /**
   * @param {Session} session
   * @param {Stage} stage
   */
  constructor(session, stage) {
    this.#session = session;
    this.#stage = stage;
    select("effort").onchange = () => this.#ask();
    input("show-solution").addEventListener("change", () => this.#show());
    session.watch(() => {
      const { puzzle, cells } = session.state;
      if (puzzle !== this.#asked?.puzzle || cells !== this.#asked.cells) this.#ask();
      this.#show();
    });
  }

  #ask() {
    this.#asked = this.#session.state;
    this.#stage.certificate = 0;
    this.#preview.cancel();
    this.#repair.cancel();
    element("repair-list").replaceChildren();
    const { puzzle } = this.#session;
    const effort = select("effort").value;
    const options = effort === "any" ? { any: true } : { time_limit: effort || undefined };
    const job = async () => {
      await this.#session.ready(); // an answer can't be shown or played without the stamps
      return { ...boardJob(puzzle), ...options };
    };
    const finished = (/** @type {any[]} */ [result]) => {
      this.#preview.cancel();
      this.#session.answer(readAnswer(result, puzzle));
      if (result?.status === "impossible")
        this.#repair.run(
          () => boardJob(puzzle),
          ([found]) => this.#showRepairs(found?.repairs ?? []),
        );
    };
    let previewing = this.#session.state.answer !== null;
    // Once a search is under way, any solution gives the user something to play with until it ends.
    const listen = (/** @type {string} */ name) => {
      if (name !== "progress" || previewing) return;
      previewing = true;
      const show = (/** @type {any[]} */ [result]) => result && this.#session.answer(readAnswer(result, puzzle));
      this.#preview.run(() => ({ ...boardJob(puzzle), any: true }), show, { delay: 300 });
    };
    this.#solve.run(job, finished, { delay: puzzle.cells.length > 2500 ? 120 : 20, listen });
  }

  #show() {
    const { state } = this.#session;
    const moves = (input("show-solution").checked && state.answer?.moves) || [];
    const certificates = state.answer?.certificates ?? [];
    showVerdict(element("verdict"), verdictOn(state, this.#stage.certificate));
    element("move-key").hidden = moves.length === 0 || hasPanel(state.puzzle);
    refill(
      element("move-list"),
      listed(moves, (move) => this.#moveButton(move)),
    );
    refill(
      element("certificates"),
      certificates.length > 1 ? listed(certificates, ({ goal }, index) => this.#proofButton(goal, index)) : [],
    );
  }

  /** @param {Presses} move */
  #moveButton(move) {
    const { puzzle } = this.#session.state;
    const { pictures } = this.#session.stamps;
    const place = hasPanel(puzzle)
      ? switchName(puzzle, move.at)
      : `${Math.floor(move.at / puzzle.cols)},${move.at % puzzle.cols}`;
    const times = move.times > 1 ? ` ×${move.times}` : "";
    const title = `Press ${moveName(puzzle, pictures, move)}${times}`;
    const text = place + (pictures.length > 1 ? ` ${letter(move.stamp)}` : "") + times;
    const onclick = () => this.#session.press(move);
    const made = make("button", { type: "button", title, ariaLabel: title, onclick }, text);
    return hasPanel(puzzle) ? made : this.#stage.tie(made, move.at);
  }

  /**
   * @param {number | null} goal
   * @param {number} index
   */
  #proofButton(goal, index) {
    const onclick = () => {
      this.#stage.certificate = index;
      this.#stage.show();
      this.#show();
    };
    const name = this.#session.state.puzzle.colors > 2 ? `colour ${goal}` : goal ? "on" : "off";
    return make(
      "button",
      { type: "button", ariaPressed: String(index === this.#stage.certificate), onclick },
      `Why not all ${name}`,
    );
  }

  /** @param {[row: number, col: number, color: number][]} repairs */
  #showRepairs(repairs) {
    const { cells, cols, colors } = this.#session.puzzle;
    const buttons = listed(repairs, ([row, col, color]) => {
      const title = `Make ${position(row * cols + col, cols)} colour ${color}`;
      const onclick = () => this.#session.edit({ cells: cells.with(row * cols + col, color) });
      const text = `${row},${col}${colors > 2 ? ` → ${color}` : ""}`;
      return this.#stage.tie(
        make("button", { type: "button", title, ariaLabel: title, onclick }, text),
        row * cols + col,
      );
    });
    if (repairs.length === 0) return;
    const question = make(
      "p",
      {},
      "Copied a cell wrongly? Changing any one of these (row,column, from 0) makes it solvable:",
    );
    element("repair-list").replaceChildren(question, make("div", { className: "chips" }, ...buttons));
  }
}

/**
 * Makes an element for each of the first items, and counts the rest.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => HTMLElement} show
 */
function listed(items, show) {
  const rest =
    items.length > LISTED ? [make("span", { className: "muted" }, `and ${number(items.length - LISTED)} more`)] : [];
  return [...items.slice(0, LISTED).map(show), ...rest];
}
