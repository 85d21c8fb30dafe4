// How the engine gets its worker in a browser, from files beside this one.

import { threadOf } from "./web-worker.js";

/** @type {import("./engine.js").StartThread} */
export function startThread(receive) {
  return threadOf(new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" }), receive);
}
