// The engine's worker in Node.

import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { startHost } from "./host.js";

const load = async () => new Uint8Array(await readFile(new URL("./engine.wasm", import.meta.url)));

parentPort?.on(
  "message",
  startHost(load, (message) => parentPort?.postMessage(message)),
);
