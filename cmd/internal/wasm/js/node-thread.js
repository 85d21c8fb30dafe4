// How the engine gets its worker in Node.

import { Worker } from "node:worker_threads";

/** @type {import("./engine.js").StartThread} */
export function startThread(receive) {
  // The program's own flags, such as --input-type, aren't for the worker.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", receive);
  worker.on("error", () => receive({ type: "ended" }));
  return {
    post: (message) => worker.postMessage(message),
    end: () => worker.terminate(),
    // An idle worker must not keep the program from ending.
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
  };
}
