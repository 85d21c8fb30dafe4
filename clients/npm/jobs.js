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

/** @type {(key: string, value: any) => unknown} JSON would write a typed array as an object. */
const withArrays = (_, value) => (ArrayBuffer.isView(value) ? Array.from(/** @type {any} */ (value)) : value);

/**
 * @param {Engine} engine
 * @param {string} kind
 * @param {object} job
 * @param {Options} options
 */
async function run(engine, kind, job, { files = {}, formats = [], signal, stop, onProgress, onNotice, onFile }) {
  const blobs = Object.entries(files).map(([name, content]) => {
    const blob = content instanceof Blob ? content : new Blob([/** @type {BlobPart} */ (content)]);
    return /** @type {const} */ ([name, blob]);
  });
  /** @type {unknown[]} */
  const results = [];
  let id = "";
  const stopJob = () => engine.stop(id);
  stop?.addEventListener("abort", stopJob);
  try {
    const call = { kind, json: JSON.stringify(job, withArrays), files: new Map(blobs), formats, signal };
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
