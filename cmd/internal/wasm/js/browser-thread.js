// How the engine gets its worker in a browser.

/** @type {import("./engine.js").StartThread} */
export function startThread(receive) {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  // A script that can't be fetched gives an event with no message.
  worker.onerror = ({ message }) => receive(message ? { type: "ended" } : { type: "unloaded", cause: "no script" });
  return { post: (message) => worker.postMessage(message), end: () => worker.terminate(), setBusy() {} };
}
