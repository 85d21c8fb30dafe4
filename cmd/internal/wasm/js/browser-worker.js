// The engine's worker in a browser.

import { startHost } from "./host.js";

async function load() {
  const reply = await fetch(new URL("./engine.wasm", import.meta.url));
  if (!reply.ok) throw new Error(`status ${reply.status}`);
  return reply.arrayBuffer();
}

const receive = startHost(load, (message) => postMessage(message));
addEventListener("message", ({ data }) => receive(data));
