// All talk with the engine. Jobs, results and events are those of the HTTP API, whatever carries them.

import { Failure } from "./failure.js";
import * as transport from "./transport.js";

/** @typedef {[row: number, col: number, amount: number]} Offset */
/** @typedef {(number | null)[][]} Rows */
/** @typedef {[name: string, data: any]} Event */
/** @typedef {(name: string, data: any) => void} Listener */

/**
 * A value, or an item of a list, may be a File. It is sent along, and named as the key wants it: "NAME" under
 * `file` and `files`, and "@NAME" elsewhere.
 * @typedef {Record<string, unknown>} Job
 */

/**
 * What a transport gets.
 * @typedef {object} Call
 * @property {string} kind such as "solve"
 * @property {string} json the job
 * @property {File[]} files all that the job can open
 * @property {string[]} formats in which each result follows as a "file" event
 * @property {AbortSignal} [signal] abandons the job
 */

/**
 * @typedef {object} Options
 * @property {File[]} [sidecars] files that the engine finds by the name of another
 * @property {string[]} [formats]
 * @property {AbortSignal} [signal]
 * @property {Listener} [listen] gets each event
 */

export const { list, stop } = transport;

/**
 * @param {string} kind
 * @param {Job} job
 * @param {Options} options
 * @returns {Promise<any[]>} the results
 */
export async function run(kind, job, { sidecars = [], formats = [], signal, listen } = {}) {
  const files = [...new Set([...filesIn(job), ...sidecars])];
  await Promise.all(files.map(checkReadable));
  const sent = files.map((file) => new File([file], sentName(file)));
  const results = [];
  for await (const [name, data] of transport.events({ kind, json: jobText(job), files: sent, formats, signal })) {
    signal?.throwIfAborted();
    if (name === "error") throw new Failure(data);
    if (name === "done") return results;
    if (name === "result") results.push(data);
    listen?.(name, data);
  }
  throw new Failure({ error: "the engine stopped before it had answered", code: 503 });
}

/**
 * Returns the command line of a job, which is abandoned as soon as it has said that.
 * @param {string} kind
 * @param {Job} job
 */
export async function commandOf(kind, job) {
  const abandon = new AbortController();
  let text = "";
  /** @type {Listener} */
  const listen = (_, started) => {
    text = started.command;
    abandon.abort();
  };
  await run(kind, job, { signal: abandon.signal, listen }).catch(() => null);
  return text ? { text, files: filesIn(job) } : null;
}

/** @param {Job} job */
export function filesIn(job) {
  return Object.values(job)
    .flat()
    .filter((value) => value instanceof File);
}

/** @param {Job} job */
function jobText(job) {
  const entries = Object.entries(job).map(([key, value]) => {
    const prefix = key === "file" || key === "files" ? "" : "@";
    const named = (/** @type {unknown} */ item) => (item instanceof File ? prefix + sentName(item) : item);
    return [key, Array.isArray(value) ? value.map(named) : named(value)];
  });
  return JSON.stringify(Object.fromEntries(entries));
}

/**
 * A form can't carry some characters of a file's name.
 * @param {{name: string}} file
 */
export const sentName = (file) => file.name.replace(/["\\/\r\n]/g, "_");

/**
 * A browser won't read a file that has changed since it was chosen, and would blame the connection.
 * @param {File} file
 */
async function checkReadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw new Failure({ error: `${file.name} has changed or moved since you chose it; choose it again` });
  }
}
