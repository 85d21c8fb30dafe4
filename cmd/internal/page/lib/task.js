// A job that runs again whenever its input changes, with its progress, its messages and its Retry.

import * as api from "./api.js";
import { make, makeButton, toast } from "./dom.js";
import { Failure } from "./failure.js";
import { showError, worded } from "./message.js";
import { number, reason } from "./words.js";

/** @import { Command } from "./command.js" */

/** @typedef {{best?: number, bound?: number, count?: number, rows?: number, total_rows?: number}} Progress */

/**
 * @typedef {object} Outcome
 * @property {any[]} results those that came before any error
 * @property {Command | null} command
 * @property {Error | null} error
 * @property {boolean} stopped whether the user cut it short
 */

/**
 * @typedef {object} Request
 * @property {() => api.Job | Promise<api.Job>} job is called after the delay, since a large job is slow to write
 * @property {(outcome: Outcome) => void} finished isn't called once a newer job has begun
 * @property {number} [delay] lets a burst of edits pass
 * @property {() => Promise<File[]>} [sidecars]
 * @property {string[]} [formats]
 * @property {api.Listener} [listen]
 * @property {(error: Error) => Error | null} [explain] rewords an error, or keeps it from being shown
 * @property {() => void} [retry] takes the place of running the same request again
 */

const TICK = 400;

/** Whether the engine has ever answered. On the static site it has to be downloaded first. */
let engineIsUp = false;

/** @type {Map<Task, () => void>} how to try again the tasks that failed through no fault of their own */
const retries = new Map();

function retryAll() {
  for (const retry of [...retries.values()]) retry();
}

export class Task {
  #kind;
  #area;
  /** @type {{abort: AbortController, giveUp: AbortController, id: string, stopped: boolean} | null} */
  #running = null;
  #clearError = () => {};

  #bar = make("progress", { ariaLabel: "Working" });
  #elapsed = make("span");
  #progress = make(
    "div",
    { className: "progress", hidden: true },
    this.#bar,
    this.#elapsed,
    makeButton("Stop", () => this.stop()),
  );
  #error = make("p", { className: "error", role: "alert" });
  #notices = make("ul", { className: "notices" });
  #retry = make("button", { type: "button", className: "retry", hidden: true }, "Retry");

  /**
   * @param {string} kind
   * @param {HTMLElement} area takes the progress bar and the messages, and is aria-busy while the job runs
   */
  constructor(kind, area) {
    this.#kind = kind;
    this.#area = area;
    area.classList.add("task");
    area.append(this.#progress, this.#error, this.#notices, this.#retry);
  }

  get running() {
    return this.#running !== null;
  }

  /** Abandons the running job, whose answer is then never delivered, and clears the messages. */
  cancel() {
    this.#running?.abort.abort();
    this.#end();
    this.#clearError();
    this.#notices.replaceChildren();
    this.#retry.hidden = true;
    retries.delete(this);
  }

  /** Ends the search with the best so far, or with nothing if the engine has not begun it. */
  stop() {
    const running = this.#running;
    if (!running) return;
    running.stopped = true;
    if (running.id) api.stop(running.id).catch((thrown) => toast(reason(thrown)));
    else running.giveUp.abort();
  }

  /**
   * Runs a job in place of the one before.
   * @param {Request} request
   */
  async run(request) {
    this.cancel();
    const running = { abort: new AbortController(), giveUp: new AbortController(), id: "", stopped: false };
    const { signal } = running.abort;
    this.#running = running;
    this.#area.ariaBusy = "true";
    await new Promise((resolve) => setTimeout(resolve, request.delay));
    if (signal.aborted) return;

    /** @type {Outcome} */
    const outcome = { results: [], command: null, error: null, stopped: false };
    /** @type {Progress} */
    let progress = {};
    const began = performance.now();
    const clock = setInterval(() => signal.aborted || this.#showProgress(progress, performance.now() - began), TICK);
    try {
      const { formats } = request;
      const ended = AbortSignal.any([signal, running.giveUp.signal]);
      const job = await Promise.race([request.job(), rejectionBy(ended)]);
      const sidecars = (await request.sidecars?.()) ?? [];
      ended.throwIfAborted();
      /** @type {api.Listener} */
      const listen = (name, data) => {
        if (name === "start") {
          engineIsUp = true;
          running.id = data.id;
          if (data.command) outcome.command = { text: data.command, files: [...api.filesIn(job), ...sidecars] };
        }
        if (name === "notice") this.#addNotice({ ...data, message: data.notice });
        if (name === "progress") progress = data;
        if (name === "result") outcome.results.push(data);
        request.listen?.(name, data);
      };
      await api.run(this.#kind, job, { sidecars, formats, signal: ended, listen });
    } catch (thrown) {
      if (!running.giveUp.signal.aborted) outcome.error = thrown instanceof Error ? thrown : new Error(String(thrown));
    }
    clearInterval(clock);
    if (signal.aborted) return;
    outcome.stopped = running.stopped;
    this.#end();
    this.#showEnd(outcome, request);
    request.finished(outcome);
  }

  #end() {
    this.#running = null;
    this.#area.ariaBusy = "false";
    this.#progress.hidden = true;
  }

  /**
   * @param {Outcome} outcome
   * @param {Request} request
   */
  #showEnd({ error, stopped, results }, request) {
    const shown = error && request.explain ? request.explain(error) : error;
    if (shown) this.#clearError = showError(shown, this.#area, this.#error);
    const retry = request.retry ?? (() => this.run(request));
    if (shown instanceof Failure && shown.temporary) retries.set(this, retry);
    this.#retry.hidden = !retries.has(this) && !(stopped && results.length === 0);
    this.#retry.onclick = retries.has(this) ? retryAll : retry;
  }

  /** @param {import("./message.js").Message} notice */
  #addNotice(notice) {
    this.#notices.append(make("li", {}, ...worded(notice, this.#area)));
  }

  /**
   * @param {Progress} progress
   * @param {number} milliseconds
   */
  #showProgress({ rows, total_rows: total, bound }, milliseconds) {
    const reading = rows && bound === undefined;
    if (reading && total) this.#bar.value = rows / total;
    else this.#bar.removeAttribute("value");
    const doing = engineIsUp ? reading && `${number(rows)} rows read` : "Loading the engine";
    this.#elapsed.textContent = [`${(milliseconds / 1000).toFixed(0)} s`, doing].filter(Boolean).join(" · ");
    this.#progress.hidden = false;
  }
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
function rejectionBy(signal) {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}
