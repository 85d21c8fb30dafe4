// The client of /api/v1/.

/** @typedef {[row: number, col: number, amount: number]} Offset */
/** @typedef {(number | null)[][]} Rows */
/** @typedef {Record<string, unknown>} Job a value may be a File, which is sent along and named as "@NAME" */
/** @typedef {(name: string, data: any) => void} Listener */

const ROOT = "api/v1/";

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function send(path, options) {
  const reply = await fetch(ROOT + path, options).catch(() => {
    throw new Error("the server doesn't answer: is gridstamp serve still running?");
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}

/**
 * @param {string} path
 * @returns {Promise<any[]>} the reply's lines
 */
export async function get(path) {
  const text = await (await send(path)).text();
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Ends a search early, so that its stream closes with the best so far.
 * @param {string} id from the stream's "start" event
 */
export async function stop(id) {
  await send(`stop/${id}`, { method: "POST" });
}

/**
 * Runs a job, and passes on each event of its stream.
 * @param {string} path
 * @param {Job} job
 * @param {{files?: File[], signal?: AbortSignal, listen?: Listener}} options
 * @returns {Promise<any[]>} the results
 */
export async function run(path, job, { files = [], signal, listen } = {}) {
  if (files.length > 0) await checkSize(files);
  const json = JSON.stringify(job, (_, value) => (value instanceof File ? `@${value.name}` : value));
  const body = new FormData();
  body.append("job", new Blob([json]));
  for (const file of [...files, ...filesIn(job)]) body.append("file", file);
  const reply = await send(path, { method: "POST", body, signal, headers: { Accept: "text/event-stream" } });
  const results = [];
  for await (const [name, data] of events(reply)) {
    signal?.throwIfAborted();
    if (name === "error") throw new Error(data.error);
    if (name === "done") return results;
    if (name === "result") results.push(data);
    listen?.(name, data);
  }
  throw new Error("the server stopped before it had answered");
}

/** @param {Job} job */
export const filesIn = (job) => Object.values(job).filter((value) => value instanceof File);

/**
 * A browser reports a refusal in the middle of an upload as a broken connection, so this refuses first.
 * @param {File[]} files
 */
async function checkSize(files) {
  const [{ upload_bytes: limit }] = await get("limits");
  if (files.reduce((bytes, file) => bytes + file.size, 0) < limit) return;
  throw new Error(`the page takes files of up to ${Math.floor(limit / 2 ** 20)} MiB; the command takes any size`);
}

/**
 * @param {Response} reply
 * @returns {AsyncGenerator<[string, any]>}
 */
async function* events(reply) {
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  let name = "";
  let partial = "";
  // A broken connection ends the events, and the caller misses their last.
  for (let chunk; (chunk = (await reader?.read().catch(() => null))?.value);) {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event: ")) name = line.slice("event: ".length);
      if (line.startsWith("data: ")) yield [name, JSON.parse(line.slice("data: ".length))];
    }
  }
}
