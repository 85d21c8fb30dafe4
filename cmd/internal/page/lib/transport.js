// The way to the engine: the HTTP API of `gridstamp serve`. Only api.js imports this module, so a site with
// another engine needs only another module with these three exports.

import { Failure } from "./failure.js";

/** @import { Call, Event } from "./api.js" */

const ROOT = "api/v1/";

/**
 * @param {"games" | "limits"} name
 * @returns {Promise<any[]>} the reply's lines
 */
export async function list(name) {
  const text = await (await send(name)).text();
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/**
 * Runs a job, and yields the events of its stream.
 * @param {Call} call
 * @returns {AsyncGenerator<Event>}
 */
export async function* events({ kind, json, files, formats, signal }) {
  if (files.length > 0) await checkSize(files);
  const body = new FormData();
  body.append("job", new Blob([json]));
  for (const file of files) body.append("file", file);
  const query = new URLSearchParams(formats.map((format) => ["format", format]));
  const reply = await send(`${kind}?${query}`, {
    method: "POST",
    body,
    signal,
    headers: { Accept: "text/event-stream" },
  });
  let name = "";
  for await (const line of lines(reply)) {
    if (line.startsWith("event: ")) name = line.slice("event: ".length);
    if (line.startsWith("data: ")) yield [name, JSON.parse(line.slice("data: ".length))];
  }
}

/**
 * Ends a search early, so that its stream closes with the best so far.
 * @param {string} id from the stream's "start" event
 */
export async function stop(id) {
  await send(`stop/${id}`, { method: "POST" });
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function send(path, options) {
  const reply = await fetch(ROOT + path, options).catch(() => {
    throw new Failure({ error: "the server doesn't answer: is gridstamp serve still running?", code: 503 });
  });
  if (!reply.ok) throw new Failure(await reply.json());
  return reply;
}

/**
 * A browser reports a refusal in the middle of an upload as a broken connection, so this refuses first.
 * @param {File[]} files
 */
async function checkSize(files) {
  const [{ upload_bytes: limit }] = await list("limits");
  if (files.reduce((bytes, file) => bytes + file.size, 0) < limit) return;
  const error = `the page takes files of up to ${Math.floor(limit / 2 ** 20)} MiB; the command takes any size`;
  throw new Failure({ error, code: 413 });
}

/**
 * A broken connection just ends the lines, and the caller misses the last event.
 * @param {Response} reply
 */
async function* lines(reply) {
  const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) return;
    const parts = chunk.value.split("\n");
    parts[0] = partial + parts[0];
    partial = parts.pop() ?? "";
    yield* parts;
  }
}
