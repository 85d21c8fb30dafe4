// The package's functions, for any way of starting a worker. index.d.ts describes them.

import { Engine } from "../js/engine.js";

/** @import { Options } from "./index.js" */

export class GridstampError extends Error {
  /** @param {{error: string, code: number, option?: string, line?: number, column?: number}} refusal */
  constructor({ error, code, option, line, column }) {
    super(error);
    this.name = "GridstampError";
    this.code = code;
    this.option = option;
    this.line = line;
    this.column = column;
    /** @type {unknown[]} */
    this.results = [];
  }
}

/** @param {import("../js/engine.js").StartThread} startThread */
export function jobsOn(startThread) {
  const engine = new Engine(startThread);
  /**
   * @param {string} kind
   * @param {(job: any) => unknown} hasMany whether the job answers with a list
   */
  const jobOf =
    (kind, hasMany) =>
    async (/** @type {object} */ job, /** @type {Options} */ options = {}) => {
      const results = await run(engine, kind, job, options);
      if (hasMany(job)) return results;
      if (results.length === 0)
        throw new GridstampError({ error: "the job was stopped before it had an answer", code: 499 });
      if (results.length > 1) {
        const error = "graph holds several graphs; this error's results have the answer for each";
        throw Object.assign(new GridstampError({ error, code: 400, option: "graph" }), { results });
      }
      return results[0];
    };
  return {
    solve: jobOf("solve", ({ batch, all }) => batch || all),
    apply: jobOf("apply", () => false),
    classify: jobOf("classify", () => false),
    analyze: jobOf("analyze", () => false),
    generate: jobOf("generate", () => true),
    place: jobOf("place", ({ each }) => each),
  };
}

/**
 * JSON would write a typed array as an object. It would also write null, which is a hole or an option that isn't
 * given, for a missing cell and for an option of NaN. As words, the engine refuses those two.
 * @param {object} job
 */
function jsonOf(job) {
  return JSON.stringify(job, function (key, value) {
    if (ArrayBuffer.isView(this[key])) return Array.from(/** @type {any} */ (this[key]));
    if (Array.isArray(this) && value === undefined) return "undefined";
    return this === job && typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  });
}

/**
 * Strings in a list are the rows of a board, but under these keys the engine takes each for a picture.
 * @param {Record<string, any>} job
 */
function refuseRowsOfText(job) {
  for (const option of ["stamp", "piece"]) {
    const rows = job?.[option];
    if (!Array.isArray(rows) || rows.length < 2) continue;
    if (!rows.every((row) => typeof row === "string" && /^[.#\d]+$/.test(row) && row.length === rows[0].length)) continue;
    const error = `"${option}" could be one picture or several; give "${rows.join("/")}" for one, or end each with / for several`;
    throw new GridstampError({ error, code: 400, option });
  }
}

/** @param {[string, unknown]} file */
function namedBlob([name, content]) {
  if (content instanceof Blob) return /** @type {const} */ ([name, content]);
  if (typeof content !== "string" && !(content instanceof ArrayBuffer) && !ArrayBuffer.isView(content))
    throw new GridstampError({ error: `the file "${name}" must be a Blob, bytes or text`, code: 400 });
  return /** @type {const} */ ([name, new Blob([/** @type {BlobPart} */ (content)])]);
}

/**
 * @param {Engine} engine
 * @param {string} kind
 * @param {object} job
 * @param {Options} options
 */
async function run(engine, kind, job, { files = {}, formats = [], signal, stop, onProgress, onNotice, onFile }) {
  refuseRowsOfText(job);
  /** @type {unknown[]} */
  const results = [];
  let id = "";
  const stopJob = () => engine.stop(id);
  stop?.addEventListener("abort", stopJob);
  try {
    const call = { kind, json: jsonOf(job), files: new Map(Object.entries(files).map(namedBlob)), formats, signal };
    for await (const [name, data] of engine.events(call)) {
      if (name === "start") id = data.id;
      if (name === "start" && stop?.aborted) stopJob();
      if (name === "error") throw Object.assign(new GridstampError(data), { results });
      if (name === "result") results.push(data);
      if (name === "progress") onProgress?.(data);
      if (name === "notice") onNotice?.(data);
      if (name === "file") onFile?.(data);
    }
  } finally {
    stop?.removeEventListener("abort", stopJob);
  }
  return results;
}
