// The static site's way to the engine, which takes the place of the page's lib/transport.js.

import { startThread } from "../js/browser-thread.js";
import { Engine } from "../js/engine.js";

const engine = new Engine(startThread);

/**
 * The build writes each list as a file, so that the page has them before the engine has loaded.
 * @param {string} name
 * @returns {Promise<any[]>}
 */
export async function list(name) {
  return (await fetch(`${name}.json`)).json();
}

/** @param {Omit<import("../js/engine.js").Call, "files"> & {files: File[]}} call */
export function events(call) {
  return engine.events({ ...call, files: new Map(call.files.map((file) => [file.name, file])) });
}

/** @param {string} id */
export async function stop(id) {
  engine.stop(id);
}

// The first worker only makes the page work offline. A later one has brought a new version.
let hasWorker = Boolean(navigator.serviceWorker?.controller);
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (hasWorker) dispatchEvent(new Event("newversion"));
  hasWorker = true;
});
document.addEventListener("visibilitychange", async () => {
  const registration = await navigator.serviceWorker?.getRegistration();
  if (!document.hidden) registration?.update().catch(() => {});
});

// Without a service worker, as on a host without HTTPS, the page works for as long as it is online.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
