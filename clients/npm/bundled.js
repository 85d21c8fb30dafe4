// The package under a bundler. Bundlers don't agree on how to carry a worker's script or WebAssembly along, but
// all follow an import. So the worker comes as one string, with the engine inside it.

import { threadOf } from "../js/web-worker.js";
import { jobsOn } from "./jobs.js";

/** @type {import("../js/engine.js").StartThread} */
function startThread(receive) {
  const started = import("./worker-source.js")
    .then(({ source }) => {
      const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      return threadOf(new Worker(script, { type: "module" }), receive);
    })
    .catch((thrown) => receive({ type: "unloaded", cause: String(thrown) }));
  return {
    post: (message) => started.then((thread) => thread?.post(message)),
    end: () => started.then((thread) => thread?.end()),
    setBusy() {},
  };
}

export { GridstampError } from "./jobs.js";
export const { solve, apply, classify, analyze, generate, place } = jobsOn(startThread);
