// A job that runs again whenever its input changes, with its progress, its error and its command line.

import { advice } from "./advice.js";
import * as api from "./api.js";
import { make, toast } from "./dom.js";
import { MadeFile, copy, download } from "./export.js";
import { number, reason } from "./words.js";

/** @typedef {{best?: number, bound?: number, rows?: number}} Progress */

const SHOWN_COMMAND_LENGTH = 1000;

export class Task {
  #path;
  #area;
  #running = new AbortController();
  #command = "";

  #progressText = make("span");
  #stop = make("button", { type: "button" }, "Stop");
  #progress = make(
    "div",
    { className: "progress", hidden: true },
    make("progress", { ariaLabel: "Working" }),
    this.#progressText,
    this.#stop,
  );
  #error = make("p", { className: "error", role: "alert" });
  #notices = make("ul", { className: "notices" });
  #code = make("code", { tabIndex: 0 });
  #files = make("div", { className: "row" });
  #commandBox = make(
    "div",
    { className: "command", role: "group", ariaLabel: "The same answer on the command line", hidden: true },
    this.#code,
    make(
      "button",
      { type: "button", ariaLabel: "Copy the command", onclick: () => copy(this.#command, "Command") },
      "Copy",
    ),
    this.#files,
  );

  /**
   * @param {string} path under /api/v1/
   * @param {HTMLElement} area takes the progress bar and the messages, and is aria-busy while the job runs
   * @param {HTMLElement} [commandArea] takes the command line
   */
  constructor(path, area, commandArea) {
    this.#path = path;
    this.#area = area;
    area.append(this.#progress, this.#error, this.#notices);
    commandArea?.append(this.#commandBox);
  }

  /** Abandons the running job, whose answer is then never delivered. */
  cancel() {
    this.#running.abort();
    this.#running = new AbortController();
    this.#stop.hidden = true;
    this.#area.ariaBusy = "false";
    this.#progress.hidden = true;
    this.#error.textContent = "";
    this.#notices.replaceChildren();
  }

  /** Cancels, and takes the command line away too. */
  clear() {
    this.cancel();
    this.#commandBox.hidden = true;
  }

  /**
   * Runs a job in place of the one before.
   * @param {() => api.Job | Promise<api.Job>} describeJob is called after the delay, since a large job takes a while to write
   * @param {(results: any[]) => void} finished gets no results after an error, and isn't called once a newer job has begun
   * @param {{files?: File[], delay?: number, listen?: api.Listener}} options the delay lets a burst of edits pass
   */
  async run(describeJob, finished, { files = [], delay = 0, listen } = {}) {
    this.cancel();
    const { signal } = this.#running;
    this.#area.ariaBusy = "true";
    await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return;
    const job = await describeJob();
    const clock = this.#startClock(signal);
    let started = false;
    const heard = (/** @type {string} */ name, /** @type {any} */ data) => {
      started = true;
      if (name === "start") this.#started(data, [...files, ...api.filesIn(job)]);
      if (name === "notice") this.#notices.append(make("li", {}, ...advice(data.notice, this.#area)));
      if (name === "progress") clock.progress = data;
      listen?.(name, data);
    };
    const results = await api.run(this.#path, job, { files, signal, listen: heard }).catch((thrown) => {
      if (!signal.aborted) this.#error.replaceChildren(...advice(thrown, this.#area));
      return [];
    });
    clearInterval(clock.timer);
    if (signal.aborted) return;
    this.#progress.hidden = true;
    if (!started) this.#commandBox.hidden = true; // it is still the last job's
    finished(results);
    this.#area.ariaBusy = "false";
  }

  /** @param {AbortSignal} signal */
  #startClock(signal) {
    const began = performance.now();
    const tick = () => {
      if (signal.aborted) return;
      this.#progress.hidden = false;
      this.#progressText.textContent = describe(clock.progress, (performance.now() - began) / 1000);
    };
    const clock = { progress: /** @type {Progress} */ ({}), timer: setInterval(tick, 400) };
    return clock;
  }

  /**
   * @param {{id: string, command?: string}} start
   * @param {File[]} files
   */
  #started({ id, command = "" }, files) {
    this.#stop.hidden = false;
    this.#stop.onclick = () => api.stop(id).catch((thrown) => toast(reason(thrown)));
    this.#command = command;
    this.#commandBox.hidden = !command;
    const shown = command.length > SHOWN_COMMAND_LENGTH ? `${command.slice(0, SHOWN_COMMAND_LENGTH)}…` : command;
    this.#code.replaceChildren(...breakable(shown));
    const save = (/** @type {File} */ file) =>
      make("button", { type: "button", onclick: () => download(file) }, `Save ${file.name}`);
    this.#files.replaceChildren(...files.filter((file) => file instanceof MadeFile).map(save));
  }
}

/**
 * @param {Progress} progress
 * @param {number} seconds
 */
function describe({ best, bound, rows }, seconds) {
  const parts = [`${seconds.toFixed(0)} s`];
  if (best !== undefined) parts.push(`best ${number(best)}`);
  if (bound !== undefined) parts.push(`bound ${number(bound)}`);
  else if (rows) parts.push(`${number(rows)} rows read`);
  return parts.join(" · ");
}

/**
 * Lets a line break between the rows of a board, and not after the dashes of a flag.
 * @param {string} command
 */
function breakable(command) {
  return command.split(/(--[\w-]+|\/)/).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    return part === "/" ? [part, make("wbr")] : [make("span", {}, part)];
  });
}
