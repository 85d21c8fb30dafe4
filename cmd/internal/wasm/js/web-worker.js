// A browser's worker as a thread of the engine.

/**
 * @param {Worker} worker
 * @param {(message: any) => void} receive
 * @returns {import("./engine.js").Thread}
 */
export function threadOf(worker, receive) {
  worker.onmessage = ({ data }) => receive(data);
  // A script that can't be fetched gives an event with no message.
  const cause = "its worker's script is missing or blocked";
  worker.onerror = ({ message }) => receive(message ? { type: "ended" } : { type: "unloaded", cause });
  return { post: (message) => worker.postMessage(message), end: () => worker.terminate(), setBusy() {} };
}
